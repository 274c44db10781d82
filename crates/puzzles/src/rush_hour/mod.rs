//! Rush Hour. Cars slide along their rows or columns on a 6x6 board, until the red car touches the right edge.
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

pub use parse::{Error, Fault};
pub use rules::{Cars, RushHour, SIDE, Slide};
