//! Routes on a grid: the maps and scenarios of the Moving AI benchmarks, and mazes drawn in text.
//!
//! A [`Map`] has no goal, so one serves any number of queries.
//!
//! ```
//! use puzzles::grid::{Cell, EightWay, FourWay, Map};
//! use search_core::prelude::*;
//!
//! let map = Map::read("S..\n.#.\n...\n..E".as_bytes())?;
//! let (start, end) = (map.start().unwrap(), map.goal().unwrap());
//! assert_eq!(end, Cell { x: 2, y: 3 });
//!
//! let steps = Search::new(&with_goal(FourWay::new(&map), end), start).run(Bfs::new());
//! assert_eq!(steps.cost(), Some(5));
//! let route = Search::new(&with_goal(EightWay::new(&map), end), start).run(AStar::new());
//! assert_eq!(route.cost(), Some(3 * EightWay::STRAIGHT + EightWay::DIAGONAL));
//! # Ok::<(), puzzles::grid::Error>(())
//! ```

mod costly;
mod jumps;
mod map;
mod marks;
mod maze;
mod moves;
mod moving_ai;
mod picture;
mod read;
mod regions;
mod scenario;
mod stops;

pub use costly::Costly;
pub use jumps::{Uniform, jump_point_search};
pub use map::{Cell, MAX_SIDE, Map, Terrain};
pub use marks::Marks;
pub use moves::{EightWay, FourWay, Heading};
pub use read::Format;
pub use scenario::Scenario;

use crate::TextFault;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a map, a cell or a scenario.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there is no map in it")]
    Empty,
    #[error("a map is from 1 to {MAX_SIDE} cells wide and high, not {0}")]
    UnsupportedSide(String),
    #[error("expected `height H`, `width W` and then `map`, but found {0:?}")]
    BadHeader(String),
    #[error(
        "{0:?} is not a terrain: a Moving AI map has . G S W @ O T; name other marks with --walls or --free"
    )]
    UnknownTerrain(char),
    #[error(
        "{0:?} is not part of a maze, which has # for a wall, . or a space, a cost from 1 to 9, S, and E or G; name other marks with --walls, --free, --start-mark or --goal-mark"
    )]
    UnknownMark(char),
    #[error("the map is ragged: this row has {found} cells, not {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("the header says {expected} rows, but the map has {found}")]
    TooFewRows { found: usize, expected: usize },
    #[error("the header says {0} rows, but the map goes on")]
    TooManyRows(usize),
    #[error(
        "the spaces at the left may be an indent or free cells: remove them, or give --free ' '"
    )]
    AmbiguousMargin,
    #[error("the maze has a second {0}")]
    Repeated(&'static str),
    #[error("{0:?} is not a cell: write its column and its row, from 0, as in 3,7")]
    NotACell(String),
    #[error("{cell} is off the map, whose last cell is {last}")]
    OffTheMap { cell: Cell, last: Cell },
    #[error("{0} is a wall")]
    OnAWall(Cell),
    #[error("a scenario is a bucket, a map, its width and height, a start, a goal and a length")]
    BadScenario,
    #[error("the scenario is for a map of {}x{}, but this one is {}x{}", wanted.0, wanted.1, found.0, found.1)]
    OtherMap { wanted: (usize, usize), found: (usize, usize) },
    #[error("this is not the size of the maze, which has {rows} rows and {columns} columns")]
    WrongSize { rows: usize, columns: usize },
    #[error("a cell of a maze is one mark, not {0:?}")]
    NotAMark(String),
    #[error("{0:?} is given two meanings")]
    MarkedTwice(char),
}
