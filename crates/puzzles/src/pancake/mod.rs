//! Pancake sorting. Each move flips over some pancakes at the top of a stack. The goal is a sorted stack with the
//! smallest pancake on top.
//!
//! ```
//! use puzzles::pancake::{Gap, Pancakes, Stack};
//! use search_core::prelude::*;
//!
//! let stack: Stack = "3 1 4 2".parse()?;
//! let engine = IdaStar::new().heuristic(Gap).in_place();
//! assert_eq!(Search::new(&Pancakes::for_stack(&stack), stack).run(engine).cost(), Some(4));
//! # Ok::<(), puzzles::pancake::Error>(())
//! ```

mod patterns;
mod picture;
mod rules;
mod stack;

pub use patterns::Patterns;
pub use rules::{Gap, Pancakes};
pub use stack::{Error, Fault, MAX_PANCAKES, Stack};
