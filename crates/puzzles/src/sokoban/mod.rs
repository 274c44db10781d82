//! Sokoban. A keeper pushes boxes, one at a time, until every box is on a goal. The answer is the fewest pushes.
//!
//! A state is a plain struct with `#[derive(State)]`, so [`packed`](search_core::packed) can store it compactly.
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

mod level;
mod matching;
mod picture;
mod read;
mod rules;
mod slc;
mod sok;

pub use level::{Error, Fault, Level, MAX_BOXES, MAX_SIDE};
pub use read::levels;
pub use rules::{Position, Push, Sokoban};
