//! How a problem is described: the graph, its goal, and what else it can do.

mod capability;
mod reverse;
mod sink;

use std::error::Error;
use std::hash::Hash;

pub use capability::{Distance, Encoded, Goals, InPlace, Informed, Predecessors, Ranked};
pub(crate) use sink::sealed::Sealed as SealedSink;
pub use sink::{Sink, Successors};

use crate::cost::EdgeCost;
use crate::pack::Packing;

/// The cost of a path in the space `S`: `u32` if moves cost [`Unit`](crate::Unit), else `S::Cost`.
pub type CostOf<S> = <<S as StateSpace>::Cost as EdgeCost>::Total;

/// Any error, as [`Sink::fail`] takes it.
pub(crate) type BoxedError = Box<dyn Error + Send + Sync>;

/// A graph given by its moves. Add [`Problem`] to search it for a goal.
///
/// ```
/// use search_core::prelude::*;
///
/// /// Reach a number by adding one or doubling.
/// struct Reach(u64);
///
/// impl StateSpace for Reach {
///     type State = u64;
///     type Action = &'static str;
///     type Cost = Unit;
///
///     fn successors(&self, &n: &u64, out: &mut impl Sink<Self>) {
///         out.push("add one", n + 1, Unit);
///         out.push("double", n * 2, Unit);
///     }
/// }
///
/// impl Problem for Reach {
///     fn is_goal(&self, &n: &u64) -> bool {
///         n == self.0
///     }
/// }
///
/// let report = Search::new(&Reach(10), 2).run(Bfs::new());
/// assert_eq!(report.path().unwrap().actions(), ["double", "add one", "double"]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state space",
    note = "implement `StateSpace` for it, or build a space from closures with `Space::new`"
)]
pub trait StateSpace: Sized {
    /// A position. Small `Copy` states are the fastest.
    ///
    /// It may carry a payload that `Eq` and `Hash` ignore, if the moves ignore it too. A search keeps the payload
    /// that came by the best path that it knows, unless the state is packed or owns memory.
    type State: Clone + Eq + Hash;

    /// The name of a move, or `()` if moves need none.
    type Action;

    /// The cost of a move: [`Unit`](crate::Unit), or any [`Cost`](crate::Cost).
    type Cost: EdgeCost;

    /// How [`packed`](crate::packed) has its states stored.
    #[doc(hidden)]
    const PACKING: Option<Packing<Self::State>> = None;

    /// Pushes every move from `state` into `out`: the same moves, in the same order, each time.
    fn successors(&self, state: &Self::State, out: &mut impl Sink<Self>);

    /// Replaces `state` by the representative of the states symmetric to it.
    ///
    /// Engines keep representatives only, and still return a path that plays from the real start.
    /// Symmetric states must have symmetric moves at equal costs, and be goals or not together.
    #[inline]
    fn canonicalize(&self, _state: &mut Self::State) {}

    /// The bytes that `state` owns on the heap, for memory limits and statistics. With 0, they are
    /// estimated from what the state feeds a hasher, which overcounts data that states share.
    #[inline]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Whether every move can be undone by a move. A census then keeps only its last layers.
    #[inline]
    fn is_reversible(&self) -> bool {
        false
    }

    /// Whether no state can be reached in two ways. Engines then keep no visited set.
    #[inline]
    fn is_tree(&self) -> bool {
        false
    }

    /// Whether it is known with no search that no moves lead from one state to the other. Under
    /// [`with_goal`](crate::with_goal), such a start [is unsolvable](Problem::is_unsolvable). `false` claims nothing.
    #[inline]
    fn separates(&self, _from: &Self::State, _to: &Self::State) -> bool {
        false
    }

    /// The moves from `state` that a person might try, and that the rules forbid. No search asks for them, but a trace
    /// shows them. For a space of closures, see [`Filtered::because`](crate::Filtered::because).
    fn refusals(&self, _state: &Self::State) -> Vec<Refusal<Self::State, Self::Action>> {
        Vec::new()
    }
}

/// A move that the rules forbid. A trace says "wheel 2 up gives 0101, a dead end".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal<State, Action> {
    /// The move.
    pub action: Action,
    /// What it would give, if anything.
    pub state: Option<State>,
    /// What is wrong with that state, such as `a dead end`, or else with the move.
    pub reason: String,
}

/// A state space with a goal. The starts belong to the [`Search`](crate::Search).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no goal",
    note = "implement `Problem` for it, or give it one: `with_goal(&space, goal)`, or `.goal(…)` on a `Space`"
)]
pub trait Problem: StateSpace {
    /// Whether `state` ends the search.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether an argument such as parity proves that no goal can be reached from `start`.
    ///
    /// Engines skip such starts. `false` claims nothing.
    fn is_unsolvable(&self, _start: &Self::State) -> bool {
        false
    }
}
