//! The search algorithms.
//!
//! An engine is a small value that holds its settings. Running it makes a [`Run`]: a state machine
//! that [`Search`](crate::Search) drives. The limits, the outcome and the replay of the path are
//! the driver's, so an engine's file holds the algorithm and little else.

mod best_first;
mod bfs;
mod bidirectional_bfs;
mod depth_first;
mod parallel_bfs;

pub use best_first::{
    AStar, Beam, BidirectionalAStar, BidirectionalDijkstra, Dijkstra, Greedy, WeightedAStar,
};
pub(crate) use best_first::{BestFirst, Cheapest, Start};
pub use bfs::Bfs;
pub(crate) use bfs::BreadthFirst;
pub use bidirectional_bfs::BidirectionalBfs;
pub use depth_first::{BranchAndBound, Dfs, IdaStar, Iddfs, InPlaceIdaStar};
pub use parallel_bfs::Parallel;

use crate::observer::Observer;
use crate::report::Guarantee;
use crate::runtime::{Context, Step};
use crate::space::{CostOf, Goals, Problem, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::workspace::Workspace;

/// An algorithm that can solve the problem `S`. This trait is sealed.
///
/// To compare an algorithm of your own with these, see [`Lineup`](crate::compare::Lineup).
pub trait Engine<S: Problem>: Named {
    /// The algorithm's name in tables and on the command line, such as `astar`.
    fn name(&self) -> &'static str {
        Self::NAME
    }

    #[doc(hidden)]
    type Run: Run<S>;

    #[doc(hidden)]
    fn into_run(self) -> Self::Run;

    /// Whether it consults a heuristic.
    #[doc(hidden)]
    fn is_informed(&self) -> bool {
        Self::NEEDS_HEURISTIC
    }
}

pub(crate) use sealed::{Named, Run};

mod sealed {
    use super::*;

    pub trait Named {
        /// The engine's name in tables and on the command line.
        const NAME: &'static str;
        /// The expansions that it gets in a comparison with no limits.
        const BUDGET: u64 = 10_000_000;
        const NEEDS_HEURISTIC: bool = false;
    }

    /// A search in progress.
    pub trait Run<S: StateSpace> {
        /// Puts the starts in the frontier. `single` says that there is at most one.
        fn seed<O: Observer<S>>(
            &mut self,
            space: &S,
            starts: impl Iterator<Item = S::State>,
            single: bool,
            context: &mut Context<S, O>,
        ) -> Step;

        /// Searches on, to the states of a solution or to `None` when nothing is left to expand.
        fn advance<O: Observer<S>>(
            &mut self,
            space: &S,
            context: &mut Context<S, O>,
        ) -> Step<Option<Vec<S::State>>>;

        fn guarantee(&self) -> Guarantee;

        /// No solution that the search has yet to find, or has kept, costs less.
        fn lower_bound(&self) -> CostOf<S>;

        /// The states of the most promising path so far.
        fn best_trail(&self) -> Option<Vec<S::State>>;

        /// The states that wait to be looked at, the next one first.
        fn frontier(&self) -> Vec<&S::State>;

        /// Swaps its tables with the workspace's: once before the search, and once after.
        fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>);
    }
}

/// The listed goals, as a backward search stores them.
fn checked_goals<S: Goals, O: Observer<S>>(
    space: &S,
    context: &mut Context<S, O>,
) -> Step<Vec<S::State>> {
    let mut goals = Vec::new();
    for mut goal in space.goals() {
        if !space.is_goal(&goal) {
            let broken = StopReason::BrokenContract(Contract::ListedGoalIsNotAGoal);
            return Err(context.meter.stop(broken));
        }
        space.canonicalize(&mut goal);
        context.meter.tick(goals.len())?;
        context.meter.push(&mut goals, goal)?;
    }
    // They move into the store at once, and are counted there.
    context.meter.release(goals.capacity() * size_of::<S::State>());
    Ok(goals)
}

/// Gives an engine the `store` method. Its other fields and type parameters are listed so that
/// they can be carried over.
macro_rules! store_method {
    ($engine:ident<$($parameter:ident,)* _> { $($field:ident),* }) => {
        impl<$($parameter,)* K> $engine<$($parameter,)* K> {
            /// Keeps the states in another [`Store`](crate::Store).
            pub fn store<Other>(self, store: Other) -> $engine<$($parameter,)* Other> {
                $engine { $($field: self.$field,)* store }
            }
        }
    };
}
use store_method;

/// Gives an engine the `heuristic` method.
macro_rules! heuristic_method {
    ($engine:ident { $($field:ident),* }) => {
        impl<H, K> $engine<H, K> {
            /// Guides the search with this [`Heuristic`](crate::Heuristic).
            pub fn heuristic<Other>(self, heuristic: Other) -> $engine<Other, K> {
                $engine { $($field: self.$field,)* heuristic }
            }
        }
    };
}
use heuristic_method;
