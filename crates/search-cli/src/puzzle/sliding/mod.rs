mod methods;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;

use puzzles::sliding::{
    Board, Direction, Error, LinearConflict, Manhattan, Misplaced, Packed, Size, Sliding, Tiles,
    Wide,
};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::{Hashed, IdaStar, Limits, Observer, Problem, Ranked, Search, Store, checker};
use search_trace::{Picture, Tone};

use super::{Generator, Puzzle};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Batch, Layout, Reading};
use crate::instance::{Instance, Instances, each};
use crate::model::{Model, Setup, ranked_lineup};
use crate::random::shuffle;
use crate::stage::Stage;
use crate::tables::{PDB, Unready};
use methods::{Chosen, LINEAR_CONFLICT, MANHATTAN, MISPLACED, Methods, PDB_LARGE};
use search_core::pattern::Builder;

#[derive(clap::Args)]
pub struct Arguments {
    /// The tiles, row by row, with 0 or _ for the blank: 412503, "4 1 2/5 0 3", [[4,1,2],[5,0,3]]
    board: Vec<String>,
    /// Read one board a line from this file, or from standard input with -
    #[arg(long, conflicts_with = "board")]
    file: Option<PathBuf>,
    /// Rows x columns, if the board does not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// blank-last, blank-first, snail or a board
    #[arg(long, default_value = "blank-last")]
    goal: String,
    #[command(flatten)]
    table: input::Table,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "sliding";
    const ABOUT: &'static str = "Slide tiles into the blank until they are in order";
    const EXAMPLE: &'static [&'static str] = &["412503"];
    const HEURISTICS: &'static [Guide] = &[MANHATTAN, MISPLACED, LINEAR_CONFLICT, PDB, PDB_LARGE];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure> {
        let Self { mut board, file, size, goal, table } = self;
        let goal_for = move |size| goal_board(&goal, size);
        if let Some(size) =
            size.filter(|_| reading.whole_space && board.is_empty() && file.is_none())
        {
            board.push(goal_for(size)?.to_string());
        }
        let mut by_size = HashMap::new();
        let instance = move |board: Board| {
            let rules = match by_size.entry(board.size()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Rules::new(&goal_for(board.size())?)),
            };
            rules.instance(&board).map_err(|error| Failure::input("board", error))
        };
        let batch = Batch {
            name: "board",
            words: &board,
            file: file.as_deref(),
            table: &table,
            layout: Layout::Numbers,
        };
        let boards = batch.read(reading, move |text| Board::parse(text, size))?;
        Ok(each(boards, instance))
    }

    fn generator(self) -> Result<Generator, Failure> {
        if !self.board.is_empty() || self.file.is_some() {
            return Err(Failure::BadInput("generate reads no boards: it prints them".into()));
        }
        let goal = goal_board(&self.goal, super::required_size(self.size)?)?;
        let puzzle = Sliding::wide(&goal);
        Ok(Box::new(move |random| {
            loop {
                let mut tiles = goal.tiles().to_vec();
                shuffle(random, &mut tiles);
                let board =
                    Board::from_rows(&tiles.chunks(goal.size().columns()).collect::<Vec<_>>());
                if let Some(board) = board.ok().filter(|board| {
                    puzzle.state(board).is_ok_and(|state| !puzzle.is_unsolvable(&state))
                }) {
                    return Ok(board.to_string());
                }
            }
        }))
    }
}

type GoalOfSize = fn(Size) -> Board;

const USUAL_GOALS: [(&str, GoalOfSize); 3] = [
    ("blank-last", Board::blank_last),
    ("blank-first", Board::blank_first),
    ("snail", Board::snail),
];

fn goal_board(goal: &str, size: Size) -> Result<Board, Failure> {
    match USUAL_GOALS.iter().find(|usual| usual.0 == goal) {
        Some((_, board)) => Ok(board(size)),
        None => Board::parse(goal, Some(size)).map_err(|error| Failure::input("--goal", error)),
    }
}

enum Rules {
    Packed(Arc<Methods<Packed>>),
    Wide(Arc<Methods<Wide>>),
}

impl Rules {
    fn new(goal: &Board) -> Self {
        Sliding::new(goal).map_or_else(
            |_| Self::Wide(Methods::new(Sliding::wide(goal)).into()),
            |puzzle| Self::Packed(Methods::new(puzzle).into()),
        )
    }

    fn instance(&self, board: &Board) -> Result<Box<dyn Instance>, Error> {
        Ok(match self {
            Self::Packed(methods) => Box::new(Scramble {
                start: methods.puzzle.state(board)?,
                methods: methods.clone(),
                store: Hashed::new(),
            }),
            Self::Wide(methods) => {
                let store = Hashed::with_hasher(ahash::RandomState::new());
                Box::new(Scramble {
                    start: methods.puzzle.state(board)?,
                    methods: methods.clone(),
                    store,
                })
            }
        })
    }
}

struct Scramble<T, K> {
    methods: Arc<Methods<T>>,
    start: T,
    store: K,
}

impl<T: Tiles, K: Store<Sliding<T>> + Send + Sync> Model for Scramble<T, K> {
    type Space = Sliding<T>;

    fn space(&self) -> &Sliding<T> {
        &self.methods.puzzle
    }

    fn start(&self) -> Option<T> {
        Some(self.start.clone())
    }

    fn lineup<O: Observer<Sliding<T>>>(&self, setup: &Setup) -> Lineup<'_, Sliding<T>, O> {
        let guide = setup.heuristic.unwrap_or(MANHATTAN);
        let chosen = self.methods.chosen(guide);
        let setup = Setup { weight: setup.weight.or(Some(self.methods.weight())), ..*setup };
        let lineup = ranked_lineup!(self.space(), setup, chosen, self.store.clone());
        let lineup = setup.share_bfs(lineup, self.store.clone());
        let lineup = match chosen {
            Chosen::Misplaced => {
                setup.speed_up(lineup, IdaStar::new().heuristic(Misplaced).in_place())
            }
            Chosen::Manhattan => {
                setup.speed_up(lineup, IdaStar::new().heuristic(Manhattan).in_place())
            }
            Chosen::LinearConflict => {
                setup.speed_up(lineup, IdaStar::new().heuristic(LinearConflict).in_place())
            }
            Chosen::Patterns(patterns) => {
                setup.speed_up(lineup, IdaStar::new().heuristic(patterns).in_place())
            }
        };
        lineup.name_heuristic(guide.name)
    }

    fn hint(&self) -> Option<String> {
        let board =
            self.space().is_unsolvable(&self.start).then(|| self.space().board(&self.start))?;
        let reaches = |goal: GoalOfSize| {
            let puzzle = Sliding::wide(&goal(board.size()));
            puzzle.state(&board).is_ok_and(|state| !puzzle.is_unsolvable(&state))
        };
        let goals =
            Vec::from_iter(USUAL_GOALS.iter().filter(|goal| reaches(goal.1)).map(|goal| goal.0));
        (!goals.is_empty())
            .then(|| format!("it is solvable with --goal {}", goals.join(" or --goal ")))
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.space().rank_count())
    }

    /// Ranks cover the boards that reach the goal, and the start may not be one.
    fn dense_census(&self, limits: Limits) -> Option<Census> {
        Some(
            Search::new(&self.space().toward(&self.start), self.start.clone())
                .limits(limits)
                .dense_census(),
        )
    }

    fn identity(&self) -> String {
        format!(
            "sliding {} to {}",
            self.state_text(&self.start),
            self.state_text(self.space().goal())
        )
    }

    fn checker(&self) -> Checker<'_, Sliding<T>> {
        let checker = checker!(self.space(), self.start())
            .heuristic(MISPLACED.name, Misplaced)
            .heuristic(LINEAR_CONFLICT.name, LinearConflict)
            .in_place(Misplaced)
            .in_place(Manhattan)
            .in_place(LinearConflict);
        let patterns = self.methods.patterns();
        patterns.fold(checker, |checker, (guide, patterns)| {
            checker.heuristic(guide.name, patterns).in_place(patterns)
        })
    }

    fn best_algorithm(&self, _: bool) -> &'static str {
        self.methods.algorithm()
    }

    fn plan(&self, heuristic: Option<Guide>, tables: &Builder) -> Vec<Stage<'_>> {
        match heuristic {
            Some(_) => vec![Stage::new(self.best_algorithm(true), heuristic)],
            None => self.methods.plan(tables),
        }
    }

    /// Manhattan distance alone leads the quick engines into long dead ends.
    fn quick_heuristic(&self) -> Option<Guide> {
        Some(LINEAR_CONFLICT)
    }

    fn prepare(&self, heuristic: Guide, tables: &Builder) -> Result<(), Unready> {
        self.methods.prepare(heuristic, tables)
    }

    fn state_text(&self, state: &T) -> String {
        self.space().board(state).to_string()
    }

    fn brief_text(&self, state: &T) -> String {
        match self.space().size() {
            size if size.cells() > 10 => self.state_text(state),
            size if size.rows() == size.columns() || (size.rows(), size.columns()) == (2, 3) => {
                self.state_text(state).replace([' ', '/'], "")
            }
            _ => self.state_text(state).replace(' ', ""),
        }
    }

    /// The tiles that are home are marked.
    fn picture(&self, state: &T) -> Option<Picture> {
        let (board, goal) = (self.space().board(state), self.space().board(self.space().goal()));
        let cell = |(&tile, &wanted): (&u8, &u8)| match tile {
            0 => (String::new(), Tone::Empty),
            _ => (tile.to_string(), if tile == wanted { Tone::Marked } else { Tone::Plain }),
        };
        Some(Picture::grid(
            board.size().columns(),
            board.tiles().iter().zip(goal.tiles()).map(cell),
        ))
    }

    fn action_text(&self, direction: &Direction) -> String {
        direction.to_string()
    }

    fn drawing(&self, state: &T) -> Vec<String> {
        let board = self.space().board(state);
        let width = (board.tiles().len() - 1).to_string().len();
        let cell = |&tile: &u8| {
            format!("{:>width$}", if tile == 0 { "_".into() } else { tile.to_string() })
        };
        let rows = board.tiles().chunks(board.size().columns());
        rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect()
    }
}
