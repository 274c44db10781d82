//! Rush Hour: slide cars along their lanes on a 6x6 board, until the red car touches the right edge.
//!
//! ```
//! use puzzles::rush_hour::RushHour;
//! use search_core::prelude::*;
//!
//! let puzzle: RushHour = "...... / ....B. / AA..B. / ....B. / ...CC. / ......".parse()?;
//! let report = Search::new(&puzzle, puzzle.start()).run(AStar::new());
//! assert_eq!(report.cost(), Some(3));
//! # Ok::<(), puzzles::rush_hour::Error>(())
//! ```

mod parse;
mod picture;
mod random;
mod rules;

pub use rules::{Cars, RushHour, Slide};

/// The cells along each side of the board.
pub const SIDE: usize = 6;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error("{0:?} is not a cell: use o or . for an empty one, x for a wall, and letters for cars")]
    UnknownMark(char),
    #[error("a board has 36 cells, but this has {0}")]
    WrongCount(usize),
    #[error("a row has 6 cells, but this has {0}")]
    Ragged(usize),
    #[error("car {0} must fill two or more cells in one straight line")]
    BrokenCar(char),
    #[error("there is no red car: it is A or X, or else the one that --red names")]
    NoRedCar,
    #[error("the red car must lie along a row; --red names it")]
    UprightRedCar,
    #[error("the red car could be {0} or {1}: give --red")]
    AmbiguousRedCar(char, char),
}
