//! State-space search: describe a problem once, and run every algorithm that fits it.
//!
//! 1. Describe the moves with [`StateSpace`] and the goal with [`Problem`].
//! 2. Ask a question with [`Search`], and answer it with an [`Engine`].
//! 3. Read the [`Report`]: a path, a proof that there is none, or the reason for neither.
//!
//! The engines' examples solve `Reach`, the problem shown under [`StateSpace`].
//! [`lineup!`] runs them side by side.

pub mod analysis;
pub mod compare;
mod cost;
#[doc(hidden)]
pub mod doctest;
mod engine;
mod frontier;
pub mod heuristic;
mod hints;
mod limits;
mod observer;
mod path;
mod report;
mod runtime;
mod search;
mod space;
mod stop;
mod store;

pub use cost::{Cost, EdgeCost, Unit, UnitCost};
pub use engine::{AStar, Bfs, BidirectionalBfs, BranchAndBound, Dfs, Dijkstra, Engine};
pub use heuristic::Heuristic;
pub use limits::{Cancel, Limits};
pub use observer::{Event, EventKind, EventOf, Observer, OnEvent, Side};
pub use path::{Path, PathOf};
pub use report::{Guarantee, Outcome, Report, ReportOf, Stats};
pub use search::Search;
pub use space::{CostOf, Goals, Informed, Predecessors, Problem, Sink, StateSpace, Successors};
pub use stop::{Contract, SpaceError, StopReason};
pub use store::{Hashed, Store};

/// What it takes to describe a problem and search it.
pub mod prelude {
    pub use crate::{
        AStar, Bfs, BidirectionalBfs, BranchAndBound, Dfs, Dijkstra, Goals, Guarantee, Informed,
        Outcome, Predecessors, Problem, Search, Sink, StateSpace, StopReason, Unit, heuristic,
    };
}
