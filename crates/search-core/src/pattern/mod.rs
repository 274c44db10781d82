//! Pattern databases (Culberson and Schaeffer 1998): the exact costs of a smaller problem, kept in
//! a table, as a heuristic for a larger one.
//!
//! The easiest way to get one is to pass a [`Blur`] to [`Builder::build_blurred`]. The following steps give smaller and
//! faster tables.
//!
//! 1. Describe the smaller problem, an *abstraction*. It needs [`Ranked`], [`Predecessors`] and
//!    [`Goals`], and whole-number costs. Each real move must be a move there that costs no more, or
//!    leave the abstract state as it is. [`with_goal`](crate::with_goal) is the short way to `Goals`.
//! 2. Have a [`Builder`] make its [`PatternDatabase`].
//! 3. Give [`lookup`](PatternDatabase::lookup) the map from real states to abstract ones.
//!
//! ```
//! # use search_core::{doctest::Reach, prelude::*};
//! use search_core::pattern::Builder;
//!
//! // Reach 100 in each of two counters. A move changes one, so the two look-ups add up.
//! let moves = |&[a, b]: &[u64; 2]| [[a + 1, b], [a * 2, b], [a, b + 1], [a, b * 2]];
//! let counters = Space::new(moves).goal([100, 100]);
//!
//! let table = Builder::new().build("one counter to 100", Reach(100))?;
//! let both = [0, 1].map(|at| table.lookup(move |pair: &[u64; 2]| pair[at].min(100)));
//! let report = Search::new(&counters, [1, 1]).run(AStar::new().heuristic(heuristic::sum(both)));
//! assert_eq!(report.cost(), Some(16));
//! # Ok::<(), StopReason>(())
//! ```
//!
//! A [`Perimeter`] is another kind of table. It lists the real states near the goals, and needs no abstraction.
//!
//! [`Ranked`]: crate::Ranked
//! [`Predecessors`]: crate::Predecessors
//! [`Goals`]: crate::Goals

mod blur;
mod blurred;
mod builder;
mod cache;
mod costs;
mod file;
mod filter;
mod fingerprint;
mod footprints;
mod graph;
mod lookup;
mod near_goals;
mod numbering;
mod perimeter;
mod source;
mod stable_hash;

pub use blur::Blur;
pub use blurred::BlurredTable;
pub use builder::{Builder, Notice};
pub use cache::{Cache, CacheUsage};
pub use file::Damage;
pub use fingerprint::{CanonicalHash, Fingerprint};
pub use footprints::Footprints;
pub use lookup::{IncrementalProjection, Lookup, PatternDatabase, Projection};
pub use near_goals::NearGoals;
pub use numbering::{Numbered, NumberedEntries, Numbering};
pub use perimeter::Perimeter;
pub use source::{Entries, TableSource};
