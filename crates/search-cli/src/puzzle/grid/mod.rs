mod route;
mod scenarios;

use std::path::PathBuf;

use puzzles::grid::{Cell, EightWay, Format, FourWay, Heading, Map, Marks, Terrain};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::{
    Hashed, Limits, Observer, Ranked, Search, WithGoal, checker, unweighted, with_goal,
};
use search_trace::{Recorder, Tone};

use super::{Puzzle, end};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Reading};
use crate::instance::{Instance, Instances, just};
use crate::model::{Model, Setup, ranked_lineup};
use crate::number::Number;
use crate::scale;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Moving AI map, or a maze of # . S and E; - for standard input
    #[arg(value_name = "MAPFILE")]
    source: PathBuf,

    /// The column and the row to start from, counted from 0 [default: the maze's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Cell>,

    /// The cell to reach [default: the maze's E]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Cell>,

    /// Answer each query of this Moving AI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,

    /// With 8, steps may be diagonal [default: 8 on a Moving AI map, 4 in a maze]
    #[arg(long, value_parser = ["4", "8"])]
    moves: Option<String>,

    /// moving-ai or maze [default: what the file shows]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,

    /// More marks for walls, such as '*'
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    walls: Option<String>,

    /// More marks for free cells
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    free: Option<String>,

    /// The mark for the start [default: S]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    start_mark: Option<String>,

    /// The mark for the goal [default: E or G]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    goal_mark: Option<String>,

    #[command(flatten)]
    text: input::Text,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "grid";
    const ABOUT: &'static str = "Find the shortest route across a map or a maze";
    const EXAMPLE: &'static [&'static str] = &["arena.map", "--from", "1,11", "--to", "20,30"];
    const HEURISTICS: &'static [Guide] = &[Guide::computed("distance")];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure> {
        let (mut marks, dialect) = (Marks::default(), self.text.dialect());
        [marks.walls, marks.free, marks.start, marks.goal] =
            [self.walls, self.free, self.start_mark, self.goal_mark].map(Option::unwrap_or_default);
        let map =
            input::whole(&self.source, |bytes| Map::read_as(bytes, self.format, &dialect, &marks))?;
        let has_diagonals = self.moves.map_or(!map.is_maze(), |moves| moves == "8");
        reading.say(format!("{}, {} moves", map.summary(), if has_diagonals { 8 } else { 4 }));
        if let Some(path) = self.scen {
            return scenarios::read(path, &dialect, map, self.source, has_diagonals);
        }
        let open = |option, cell| {
            map.open(cell).map_err(|error| input::lacks(option, &self.source, error))
        };
        let start = self
            .from
            .or(map.start())
            .ok_or(Failure::BadInput("give --from and --to, or --scen".into()))?;
        let start = open("--from", start)?;
        let goal = end(
            self.to.or(map.goal()).map(|cell| open("--to", cell)),
            reading.whole_space.then_some(start),
        )?;
        Ok(just(instance(&map, has_diagonals, [start, goal])))
    }

    fn specimen() -> Option<Instances> {
        let map = Map::from_fn(1, 1, |_| Terrain::Ground).ok()?;
        Some(just(instance(&map, false, [Cell { x: 0, y: 0 }; 2])))
    }
}

fn instance(map: &Map, has_diagonals: bool, ends: [Cell; 2]) -> Box<dyn Instance> {
    let map = map.clone();
    if has_diagonals {
        Box::new(Trip { problem: with_goal(EightWay::new(&map), ends[1]), map, ends })
    } else {
        Box::new(Trip { problem: with_goal(FourWay::new(&map), ends[1]), map, ends })
    }
}

struct Trip<P> {
    map: Map,
    problem: P,
    ends: [Cell; 2],
}

fn tone(terrain: Terrain) -> Tone {
    match terrain {
        Terrain::Wall => Tone::Wall,
        Terrain::Water => Tone::Empty,
        Terrain::Swamp => Tone::Marked,
        _ => Tone::Plain,
    }
}

/// To the eight places of the published lengths.
fn length(cost: u64) -> Number {
    Number::rounded(EightWay::length(cost), 8)
}

/// `lineup!` and `checker!` need the concrete type, so this cannot be generic.
macro_rules! models {
    ($($space:ty: $number:expr, $unit:expr;)*) => {$(
        impl Model for Trip<$space> {
            type Space = $space;

            fn space(&self) -> &$space {
                &self.problem
            }

            fn start(&self) -> Option<Cell> {
                Some(self.ends[0])
            }

            fn title(&self) -> String {
                format!("{} to {}", self.ends[0], self.ends[1])
            }

            fn ranks(&self) -> Option<u64> {
                Some(self.problem.rank_count())
            }

            fn reaches_every_rank(&self) -> bool {
                false
            }

            fn is_dense_by_nature(&self) -> bool {
                true
            }

            fn dense_census(&self, limits: Limits) -> Option<Census> {
                Some(Search::new(&unweighted(&self.problem), self.ends[0]).limits(limits).dense_census())
            }

            fn lineup<O: Observer<$space>>(&self, setup: &Setup) -> Lineup<'_, $space, O> {
                ranked_lineup!(&self.problem, setup, Own, Hashed::new()).name_heuristic(Arguments::HEURISTICS[0].name)
            }

            fn identity(&self) -> String {
                format!("grid {} to {}, {}", self.ends[0], self.ends[1], scale::digest(&self.problem))
            }

            fn checker(&self) -> Checker<'_, $space> {
                checker!(&self.problem, self.start())
            }

            fn best_algorithm(&self, _: bool) -> &'static str {
                "astar"
            }

            fn state_text(&self, cell: &Cell) -> String {
                cell.to_string()
            }

            fn action_text(&self, heading: &Heading) -> String {
                heading.to_string()
            }

            fn illustrate<'a>(&'a self, recorder: Recorder<'a, $space>) -> Recorder<'a, $space> {
                let ground = |[x, y]: [usize; 2]| tone(self.map.terrain(Cell { x: x as u16, y: y as u16 }));
                recorder.on_map([self.map.width(), self.map.height()], ground, |cell| [cell.x.into(), cell.y.into()])
            }

            fn path_drawing(&self, route: &[Cell]) -> Option<Vec<String>> {
                Some(route::draw(&self.map, route))
            }

            fn number(&self, cost: u64) -> Number {
                $number(cost)
            }

            fn unit(&self) -> Option<&'static str> {
                $unit
            }
        }
    )*};
}
models! {
    WithGoal<FourWay>: Number::from, Some("move");
    WithGoal<EightWay>: length, None;
}
