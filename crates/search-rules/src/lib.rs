//! Puzzles from text, in the PSVN notation. `docs/psvn.md` teaches it.
//!
//! Rules that are data can be analysed. From them follow a [`Psvn`] puzzle's predecessors, packed states, ranks,
//! proofs that it is unsolvable and move pruning, and a heuristic for it: [`Tables`].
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
mod lanes;
mod machine;
mod notation;
mod puzzle;
mod rule;
mod rules;
mod scramble;
mod tables;

pub use error::Error;
pub use machine::{Shape, State};
pub use puzzle::{Action, Psvn, RuleCost};
pub use rules::Rules;
pub use tables::{TableSize, Tables};
