//! The Towers of Hanoi, with any number of pegs. The goal is to move every disc from the first peg to the last. A disc
//! may never be put on a smaller one.
//!
//! ```
//! use puzzles::hanoi::Hanoi;
//! use search_core::prelude::*;
//!
//! let hanoi = Hanoi::new(6, 4)?;
//! assert_eq!(Search::new(&hanoi, hanoi.start()).run(BidirectionalBfs::new()).cost(), Some(17));
//! # Ok::<(), puzzles::hanoi::Error>(())
//! ```

mod patterns;
mod picture;
mod rules;

pub use patterns::Patterns;
pub use rules::{Discs, Error, Fault, Hanoi, MAX_PEGS, Transfer};
