//! Classic puzzles, written against the public API of [`search_core`].
//!
//! Each module holds one puzzle's rules, notation, picture and heuristics. The search algorithms are all in
//! [`search_core`].
//!
//! ```
//! use puzzles::{lock, sliding, tree};
//!
//! assert_eq!(sliding::fewest_moves(&[[4, 1, 2], [5, 0, 3]])?, Some(5));
//! assert_eq!(lock::fewest_turns(&["0201", "0101", "0102", "1212", "2002"], "0202")?, Some(6));
//! assert_eq!(tree::minimum_depth("[3,9,20,null,null,15,7]")?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations)]

mod bytes;
pub mod graph;
pub mod grid;
pub mod hanoi;
pub mod lock;
mod notation;
pub mod pancake;
mod random;
pub mod rush_hour;
pub mod sliding;
pub mod sokoban;
mod sort;
pub mod tree;
pub mod words;

pub use notation::SyntaxFault;
use search_formats::ReaderFault;
pub use search_formats::{Column, Delimiter, Dialect, Encoding, Error, Place, TextFault};

impl ReaderFault for sokoban::Fault {}

/// Returns a builder whose cached tables stay valid when the program is rebuilt. The rules of these puzzles never
/// change, so a table's name is enough to identify it.
fn with_fixed_rules(builder: &search_core::pattern::Builder) -> search_core::pattern::Builder {
    builder.clone().rules_version("")
}
