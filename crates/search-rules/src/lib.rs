//! Reads puzzles that are written as rules in the PSVN notation. `docs/psvn.md` teaches the notation.
//!
//! Because the rules are data, this crate can analyse them. It derives a [`Psvn`] puzzle's predecessors, packed states,
//! ranks, symmetries and move pruning, and can often prove that a start has no solution. [`Tables`] is a heuristic that is built
//! from the rules alone.
//!
//! ```
//! use search_core::pattern::Builder;
//! use search_core::prelude::*;
//! use search_rules::{Psvn, Rules, TableSize, Tables};
//!
//! let rules: Rules = "
//!     4  4N 4N 4N 4N
//!     A B - -  =>  B A - -  LABEL two
//!     A B C -  =>  C B A -  LABEL three
//!     A B C D  =>  D C B A  LABEL four
//!     GOAL 1 2 3 4"
//!     .parse()?;
//! let pancakes: Psvn = Psvn::new(&rules, "3 4 2 1")?;
//! let search = Search::new(&pancakes, pancakes.start());
//!
//! let report = search.clone().run(BidirectionalBfs::new());
//! let labels = report.path().unwrap().actions().iter().map(|&action| pancakes.label(action));
//! assert!(labels.eq(["two", "four"]));
//!
//! let tables = Tables::new(&pancakes, TableSize::Small, &Builder::new())?;
//! assert_eq!(search.run(IdaStar::new().heuristic(tables).in_place()).cost(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations)]

mod analysis;
mod bits;
mod board;
mod error;
mod expansion;
mod findings;
mod lanes;
mod machine;
mod notation;
mod puzzle;
mod radix;
mod rule;
mod rules;
mod scramble;
mod tables;

pub use error::Error;
pub use machine::{Shape, State};
pub use puzzle::{Action, Psvn, RuleCost};
pub use rules::Rules;
pub use tables::{TableSize, Tables};
