//! The search algorithms. Each file has one engine: its settings, its search loop, and the profile
//! that describes it in traces and comparisons. `bfs.rs` is the simplest, so read it first.

mod anytime_astar;
mod astar;
mod beam;
mod bfs;
mod bidirectional_astar;
mod bidirectional_bfs;
mod bidirectional_dijkstra;
mod branch_and_bound;
mod dfs;
mod dijkstra;
mod fringe;
mod greedy;
mod idastar;
mod iddfs;
mod in_place;
mod parallel_astar;
mod parallel_bfs;
mod shards;
mod weighted_astar;

pub use in_place::{InPlaceBranchAndBound, InPlaceIdaStar, InPlaceIddfs};
pub use parallel_bfs::Parallel;

pub use self::{
    anytime_astar::AnytimeAStar, astar::AStar, beam::Beam, bfs::Bfs,
    bidirectional_astar::BidirectionalAStar, bidirectional_bfs::BidirectionalBfs,
    bidirectional_dijkstra::BidirectionalDijkstra, branch_and_bound::BranchAndBound, dfs::Dfs,
    dijkstra::Dijkstra, fringe::Fringe, greedy::Greedy, idastar::IdaStar, iddfs::Iddfs,
    weighted_astar::WeightedAStar,
};
use prelude::*;

/// An algorithm that can solve the problem `S`. The [`kernel`](crate::kernel) module explains how
/// to write one.
pub trait Engine<S: Problem>: Algorithm {
    /// The data that the algorithm keeps between expansions, such as a queue. The kernel stores the
    /// states themselves.
    type Frontier: Frontier<S>;

    /// Runs the search loop. Returns a goal, or a state that both sides of a bidirectional search
    /// have reached. Returns `None` when nothing is left to try.
    ///
    /// A search can pause at any call to [`expand`](Kernel::expand). To resume, the kernel calls
    /// this method again with the same frontier. So all data that must survive an expansion belongs
    /// in the frontier, and not in local variables.
    fn search(
        &self,
        frontier: &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S>;

    /// Returns what the engine guarantees about the cost of its paths. The default guarantees
    /// nothing.
    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    /// Returns a lower bound on the cost of any solution that has not been found yet. The bound is
    /// used only after the engine has taken every start.
    fn lower_bound(&self, _frontier: &Self::Frontier) -> CostOf<S> {
        Cost::ZERO
    }

    /// Returns the store that the engine uses to detect duplicate states. Use [`Algorithm::store`]
    /// to choose a store.
    #[doc(hidden)]
    fn chosen_store(&self) -> impl Store<S> {
        Hashed::new()
    }
}

impl<E, K> Stored<E, K> {
    /// Runs the engine on all threads. See [`Parallel`].
    pub fn parallel(self) -> Stored<Parallel<E>, K> {
        Stored { engine: Parallel(self.engine), store: self.store }
    }
}

impl<S: Problem, E: Engine<S>, K: Store<S>> Engine<S> for Stored<E, K> {
    type Frontier = E::Frontier;

    #[inline]
    fn search(&self, frontier: &mut E::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        self.engine.search(frontier, search)
    }

    fn guarantee(&self) -> Guarantee {
        self.engine.guarantee()
    }

    fn lower_bound(&self, frontier: &E::Frontier) -> CostOf<S> {
        self.engine.lower_bound(frontier)
    }

    fn chosen_store(&self) -> impl Store<S> {
        self.store.clone()
    }
}

/// The names that the engines' files import. All of them are public except `heuristic_setter!`, so
/// an engine in another crate can be written in the same way.
mod prelude {
    pub(super) use super::{Engine, heuristic_setter};
    pub(super) use crate::cost::{Cost, EdgeCost, Scalar, UnitCost};
    pub(super) use crate::event::EventKind::{self, *};
    pub(super) use crate::event::Side::{self, *};
    pub(super) use crate::frontier::{Bound, Frontier, OpenList, Queue, Stack};
    pub(super) use crate::heuristic::{Given, Heuristic, Own, Zero};
    pub(super) use crate::kernel::{
        Algorithm, Context, Found, Keeps, Kernel, Mode, Node, Order, Profile, Setting, Sides,
        Stored,
    };
    pub(super) use crate::report::Guarantee;
    pub(super) use crate::space::{CostOf, Distance, Goals, Predecessors, Problem, StateSpace};
    pub(super) use crate::stop::StopReason;
    pub(super) use crate::store::{Hashed, Store};
}

/// Gives an engine the method `heuristic`, both before and after a call to `store`. Its other fields are carried over.
macro_rules! heuristic_setter {
    ($engine:ident { $($field:ident),* }) => {
        impl<H> $engine<H> {
            /// Guides the search with a closure from a state to its estimate, or with any [`Heuristic`](crate::Heuristic).
            pub fn heuristic<Other, Kind>(self, heuristic: Other) -> $engine<Given<Other, Kind>> {
                $engine { $($field: self.$field,)* heuristic: Given::new(heuristic) }
            }
        }

        impl<H, K> Stored<$engine<H>, K> {
            /// Guides the search with a closure from a state to its estimate, or with any [`Heuristic`](crate::Heuristic).
            pub fn heuristic<Other, Kind>(self, heuristic: Other) -> Stored<$engine<Given<Other, Kind>>, K> {
                Stored { engine: self.engine.heuristic(heuristic), store: self.store }
            }
        }
    };
}
use heuristic_setter;
