//! State-space search: describe a problem once, and run every algorithm that fits it.
//!
//! 1. Describe the moves with [`StateSpace`] and the goal with [`Problem`], or both with
//!    closures in a [`Space`].
//! 2. Ask a question with [`Search`], and answer it with an [`Engine`].
//! 3. Read the [`Report`]: a path, a proof that there is none, or the reason for neither.
//!
//! The engines' examples solve `Reach`, the problem that is shown under [`StateSpace`]. The [`lineup!`] macro runs
//! engines side by side. The [`analysis`] module answers questions about whole spaces, and [`check`] tests a problem
//! for mistakes. The [`pattern`] module builds heuristics for hard problems. To write an algorithm of your own, see
//! [`kernel`].
//!
//! The `derive` feature adds `#[derive(State)]` for [`packed`], `petgraph` adds `GraphSpace`, `rayon` gives
//! the parallel engines their threads, and `serde` lets reports be saved and read back.

mod adapt;
pub mod analysis;
pub mod check;
pub mod compare;
mod cost;
mod debug;
mod declarations;
mod describe;
#[doc(hidden)]
pub mod doctest;
mod engine;
mod event;
pub mod frontier;
#[cfg(feature = "petgraph")]
mod graph;
pub mod heuristic;
mod hints;
pub mod kernel;
mod limits;
mod observer;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod pack;
mod path;
pub mod pattern;
mod profile;
pub mod rank;
mod report;
mod runtime;
mod search;
mod space;
#[doc(hidden)]
pub mod stamp;
mod stop;
mod store;
mod sweep;
mod workspace;

pub use adapt::{
    Filtered, Packed, Reversed, Reversible, Space, Symmetric, Unweighted, WithGoal, borrowing,
    fallible, filtered, packed, reversed, reversible, stateful, symmetric, unweighted, with_goal,
};
pub use cost::{Cost, EdgeCost, Scalar, Unit, UnitCost};
pub use engine::{
    AStar, AnytimeAStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs, BidirectionalDijkstra,
    BranchAndBound, Dfs, Dijkstra, Engine, Fringe, Greedy, IdaStar, Iddfs, InPlaceBranchAndBound,
    InPlaceIdaStar, InPlaceIddfs, Parallel, WeightedAStar,
};
pub use event::{Event, EventKind, EventOf, Side};
#[cfg(feature = "petgraph")]
pub use graph::GraphSpace;
pub use heuristic::Heuristic;
pub use limits::{Cancel, Limits, Progress};
pub use observer::{Observer, OnBetterPath, OnEvent};
#[doc(inline)]
pub use pack::Pack;
pub use path::{Path, PathOf};
pub use report::{Guarantee, Outcome, Report, ReportOf, Stats};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use runtime::clock::set_clock;
pub use search::{Paused, Search};
#[cfg(feature = "derive")]
pub use search_derive::State;
pub use space::{
    CostOf, Distance, Encoded, Goals, InPlace, Informed, Predecessors, Problem, Ranked, Refusal,
    Sink, StateSpace, Successors,
};
pub use stop::{Contract, Declaration, SpaceError, StopReason};
pub use store::{Dense, Hashed, Store};
pub use workspace::Workspace;
// For the project's other crates.
#[doc(hidden)]
pub use {
    declarations::check_declarations, declarations::ending_in_goal, runtime::SharedMeter,
    runtime::clock::Instant, runtime::map_on_all_threads, store::DenseIf,
};

/// The names that are needed to describe a problem and search it.
pub mod prelude {
    #[cfg(feature = "derive")]
    pub use crate::State;
    pub use crate::kernel::Algorithm as _;
    pub use crate::pattern::Blur;
    pub use crate::{
        AStar, AnytimeAStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
        BidirectionalDijkstra, BranchAndBound, CostOf, Dense, Dfs, Dijkstra, Distance, Encoded,
        Fringe, Goals, Greedy, Guarantee, Hashed, Heuristic, IdaStar, Iddfs, InPlace, Informed,
        Limits, Outcome, Predecessors, Problem, Ranked, Search, Sink, Space, StateSpace,
        StopReason, Unit, WeightedAStar, Workspace, checker, fallible, filtered, heuristic, lineup,
        packed, reversible, stateful, symmetric, unweighted, with_goal,
    };

    /// The further names that are needed to write an algorithm. They are kept apart because names such as `Node` and `Order`
    /// are common in puzzles.
    pub mod algorithm {
        pub use crate::frontier::{Bound, Frontier, OpenList, Queue, Stack};
        pub use crate::heuristic::Own;
        pub use crate::kernel::{
            Algorithm, Found, Keeps, Kernel, Marking, Mode, Node, NodeId, NodeOf, Order, Profile,
            Sides,
        };
        pub use crate::{Cost, EdgeCost, Engine, UnitCost};
    }
}
