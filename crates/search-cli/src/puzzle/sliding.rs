use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use puzzles::sliding::{
    Board, Direction, Error, LinearConflict, Manhattan, Misplaced, Packed, Size, Sliding, Tiles,
    Wide,
};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::{
    Hashed, Heuristic, IdaStar, Limits, Observer, Problem, Ranked, Search, Store, checker,
};
use search_trace::{Picture, Tone};

use super::{Generator, Puzzle};
use crate::failure::Failure;
use crate::input;
use crate::instance::{Instance, Instances};
use crate::model::{Model, Setup, ranked_lineup};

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
    /// blank-last, blank-first or a board
    #[arg(long, default_value = "blank-last")]
    goal: String,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "sliding";
    const ABOUT: &'static str = "Slide tiles into the blank until they are in order";
    const EXAMPLE: &'static [&'static str] = &["412503"];
    const HEURISTICS: &'static [&'static str] = &["manhattan", "misplaced", "linear-conflict"];

    fn instances(self, whole_space: bool) -> Result<Instances, Failure> {
        let Self { mut board, file, size, goal } = self;
        let goal_for = move |size| goal_board(&goal, size);
        if let Some(size) = size.filter(|_| whole_space && board.is_empty() && file.is_none()) {
            board.push(goal_for(size)?.to_string());
        }
        // A batch nearly always has one size, so its boards share the last puzzle that was built.
        let last: RefCell<Option<(Size, Rules)>> = RefCell::new(None);
        let pose = move |board: Board| {
            let mut last = last.borrow_mut();
            let (_, rules) = match &mut *last {
                Some(known) if known.0 == board.size() => known,
                stale => stale.insert((board.size(), Rules::new(&goal_for(board.size())?))),
            };
            rules.pose(&board).map_err(|error| Failure::input("board", error))
        };
        let boards =
            input::read("board", &board, file.as_deref(), input::Layout::Drawn, move |text| {
                Board::parse(text, size)
            })?;
        Ok(Box::new(boards.map(move |board| pose(board?))))
    }

    fn generator(self) -> Result<Generator, Failure> {
        let goal = goal_board(&self.goal, super::required_size(self.size)?)?;
        let puzzle = Sliding::wide(&goal);
        Ok(Box::new(move |random| {
            loop {
                let mut tiles = goal.tiles().to_vec();
                random.shuffle(&mut tiles);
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

fn goal_board(goal: &str, size: Size) -> Result<Board, Failure> {
    match goal {
        "blank-last" => Ok(Board::blank_last(size)),
        "blank-first" => Ok(Board::blank_first(size)),
        text => Board::parse(text, Some(size)).map_err(|error| Failure::input("--goal", error)),
    }
}

enum Rules {
    Packed(Rc<Sliding<Packed>>),
    Wide(Rc<Sliding<Wide>>),
}

impl Rules {
    fn new(goal: &Board) -> Self {
        Sliding::new(goal).map_or_else(
            |_| Self::Wide(Sliding::wide(goal).into()),
            |puzzle| Self::Packed(puzzle.into()),
        )
    }

    fn pose(&self, board: &Board) -> Result<Box<dyn Instance>, Error> {
        Ok(match self {
            Self::Packed(puzzle) => Box::new(Posed {
                start: puzzle.state(board)?,
                puzzle: puzzle.clone(),
                store: Hashed::new(),
            }),
            Self::Wide(puzzle) => {
                let store = Hashed::with_hasher(ahash::RandomState::new());
                Box::new(Posed { start: puzzle.state(board)?, puzzle: puzzle.clone(), store })
            }
        })
    }
}

struct Posed<T, K> {
    puzzle: Rc<Sliding<T>>,
    start: T,
    store: K,
}

/// The heuristics as one type, so that each engine is compiled once.
#[derive(Clone, Copy)]
enum Chosen {
    Misplaced,
    Manhattan,
    LinearConflict,
}

impl<T: Tiles> Heuristic<Sliding<T>> for Chosen {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        match self {
            Self::Misplaced => Misplaced.estimate(puzzle, state),
            Self::Manhattan => Manhattan.estimate(puzzle, state),
            Self::LinearConflict => LinearConflict.estimate(puzzle, state),
        }
    }

    #[inline]
    fn update(&self, puzzle: &Sliding<T>, parent: &T, estimate: u32, successor: &T) -> u32 {
        match self {
            Self::Manhattan => Manhattan.update(puzzle, parent, estimate, successor),
            _ => self.estimate(puzzle, successor),
        }
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

impl<T: Tiles, K: Store<Sliding<T>> + Sync> Model for Posed<T, K> {
    type Space = Sliding<T>;

    fn space(&self) -> &Sliding<T> {
        &self.puzzle
    }

    fn start(&self) -> Option<T> {
        Some(self.start.clone())
    }

    fn lineup<O: Observer<Sliding<T>>>(&self, setup: &Setup<'_>) -> Lineup<'_, Sliding<T>, O> {
        let name = setup.heuristic.unwrap_or(Arguments::HEURISTICS[0]);
        let chosen = match name {
            "misplaced" => Chosen::Misplaced,
            "linear-conflict" => Chosen::LinearConflict,
            _ => Chosen::Manhattan,
        };
        let lineup = ranked_lineup!(self.space(), setup, chosen, self.store.clone());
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
        };
        lineup.name_heuristic(name)
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.puzzle.rank_count())
    }

    /// Ranks cover the boards that reach the goal, and the start may not be one.
    fn dense_census(&self, limits: Limits) -> Option<Census> {
        Some(
            Search::new(&self.puzzle.toward(&self.start), self.start.clone())
                .limits(limits)
                .dense_census(),
        )
    }

    fn checker(&self) -> Checker<'_, Sliding<T>> {
        checker!(self.space(), self.start())
            .heuristic("misplaced", Misplaced)
            .heuristic("linear-conflict", LinearConflict)
            .in_place(Misplaced)
            .in_place(Manhattan)
            .in_place(LinearConflict)
    }

    fn best_method(&self) -> (&'static str, Option<&'static str>) {
        match self.puzzle.size() {
            size if size.cells() <= 6 => ("bfs", None),
            // Narrow boards have many short cycles, which only a visited set avoids.
            size if size.rows().min(size.columns()) < 4 => ("astar", Some("linear-conflict")),
            _ => ("idastar", Some("linear-conflict")),
        }
    }

    fn state_text(&self, state: &T) -> String {
        self.puzzle.board(state).to_string()
    }

    fn brief_text(&self, state: &T) -> String {
        match self.puzzle.size() {
            size if size.cells() > 10 => self.state_text(state),
            size if size.rows() == size.columns() || (size.rows(), size.columns()) == (2, 3) => {
                self.state_text(state).replace([' ', '/'], "")
            }
            _ => self.state_text(state).replace(' ', ""),
        }
    }

    /// The tiles that are home are marked.
    fn picture(&self, state: &T) -> Picture {
        let (board, goal) = (self.puzzle.board(state), self.puzzle.board(self.puzzle.goal()));
        let cell = |(&tile, &wanted): (&u8, &u8)| match tile {
            0 => (String::new(), Tone::Empty),
            _ => (tile.to_string(), if tile == wanted { Tone::Marked } else { Tone::Plain }),
        };
        Picture::grid(board.size().columns(), board.tiles().iter().zip(goal.tiles()).map(cell))
    }

    fn action_text(&self, direction: &Direction) -> String {
        direction.to_string()
    }

    fn drawing(&self, state: &T) -> Vec<String> {
        let board = self.puzzle.board(state);
        let width = (board.tiles().len() - 1).to_string().len();
        let cell = |&tile: &u8| {
            format!("{:>width$}", if tile == 0 { "_".into() } else { tile.to_string() })
        };
        let rows = board.tiles().chunks(board.size().columns());
        rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect()
    }
}
