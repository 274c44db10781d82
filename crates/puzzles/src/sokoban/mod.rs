//! Sokoban: a keeper pushes boxes, one at a time, until each is on a goal. The answer is the fewest pushes.
//!
//! Its state is a plain struct with `#[derive(State)]`, so [`packed`](search_core::packed) stores it compactly.
//!
//! ```
//! use puzzles::sokoban::Sokoban;
//! use search_core::prelude::*;
//!
//! let puzzle: Sokoban = "######|#  . #|#@$  #|#    #|######".parse()?;
//! let report = Search::new(&packed(&puzzle), puzzle.start()).run(AStar::new());
//! assert_eq!(puzzle.lurd(report.path().unwrap()).concat(), "RdrU");
//! # Ok::<(), puzzles::sokoban::Error>(())
//! ```

mod matching;
mod picture;
mod read;
mod rules;

pub use read::{Level, levels};
pub use rules::{Position, Push, Sokoban};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 100;

/// The most boxes.
pub const MAX_BOXES: usize = 255;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] crate::TextFault),
    #[error("there is no level in it: draw one with # $ . * @ + and space, - or _")]
    NoLevel,
    #[error("there are {0} levels, where one was expected")]
    SeveralLevels(usize),
    #[error("{0:?} is not a square: use # $ . * @ + and space, - or _")]
    UnknownMark(char),
    #[error("the level has no keeper: mark one with @, or with + on a goal")]
    NoKeeper,
    #[error("this is a second keeper; a blank line or a title parts two levels")]
    SecondKeeper,
    #[error("the walls do not close the level: the keeper can walk out here")]
    Open,
    #[error("the numbers of boxes and goals differ: {boxes} and {goals}")]
    Unequal { boxes: usize, goals: usize },
    #[error("a level has at most {MAX_SIDE} rows, {MAX_SIDE} columns and {MAX_BOXES} boxes")]
    TooLarge,
}
