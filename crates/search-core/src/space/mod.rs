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

/// The cost of a path in the space `S`. It is `u32` if moves cost [`Unit`](crate::Unit), and `S::Cost` otherwise.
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
    /// A state of the problem, such as a position of a puzzle. Small `Copy` states are the fastest.
    ///
    /// A state may carry extra data that `Eq` and `Hash` ignore, if the moves ignore it too. A search keeps the extra
    /// data from the best known path to the state, unless the state is packed or owns heap memory.
    type State: Clone + Eq + Hash;

    /// The name of a move, or `()` if moves do not need names.
    type Action;

    /// The cost of a move: [`Unit`](crate::Unit), or any [`Cost`](crate::Cost).
    type Cost: EdgeCost;

    /// How the states are packed. [`packed`](crate::packed) sets this.
    #[doc(hidden)]
    const PACKING: Option<Packing<Self::State>> = None;

    /// Pushes every move from `state` into `out`. Each call for the same state must push the same moves in the same
    /// order.
    fn successors(&self, state: &Self::State, out: &mut impl Sink<Self>);

    /// Replaces `state` by the representative of the states symmetric to it.
    ///
    /// Engines store only representatives, but they still return a path from the real start. Symmetric states must have
    /// symmetric moves at equal costs. They must either all be goals or all not be goals.
    #[inline]
    fn canonicalize(&self, _state: &mut Self::State) {}

    /// Returns the number of bytes that `state` owns on the heap, for memory limits and statistics. If this returns 0,
    /// the size is estimated from the bytes that the state passes to a hasher. That estimate is too high for data that
    /// states share.
    #[inline]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Returns whether every move can be undone by a move. A census then keeps only its last layers.
    #[inline]
    fn is_reversible(&self) -> bool {
        false
    }

    /// Returns whether no state can be reached in two ways. Engines then keep no visited set.
    #[inline]
    fn is_tree(&self) -> bool {
        false
    }

    /// Returns `true` if it is known without a search that there is no path from one state to the other. Under
    /// [`with_goal`](crate::with_goal), such a start [is unsolvable](Problem::is_unsolvable). Returning `false` is
    /// always safe.
    #[inline]
    fn separates(&self, _from: &Self::State, _to: &Self::State) -> bool {
        false
    }

    /// Returns the moves from `state` that a person might try but that the rules forbid. Searches do not use them, but
    /// a trace shows them. For a space made from closures, see [`Filtered::because`](crate::Filtered::because).
    fn refusals(&self, _state: &Self::State) -> Vec<Refusal<Self::State, Self::Action>> {
        Vec::new()
    }
}

/// A move that the rules forbid. A trace says "wheel 2 up gives 0101, a dead end".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal<State, Action> {
    /// The move.
    pub action: Action,
    /// The state that the move would lead to, if there is one.
    pub state: Option<State>,
    /// Why the state is forbidden, such as `a dead end`. If there is no state, this says why the move is forbidden.
    pub reason: String,
}

/// A state space with a goal. The starts belong to the [`Search`](crate::Search).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no goal",
    note = "implement `Problem` for it, or give it one: `with_goal(&space, goal)`, or `.goal(…)` on a `Space`"
)]
pub trait Problem: StateSpace {
    /// Returns whether `state` is a goal.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Returns whether an argument such as parity proves that no goal can be reached from `start`.
    ///
    /// Engines skip such starts. Returning `false` is always safe.
    fn is_unsolvable(&self, _start: &Self::State) -> bool {
        false
    }
}
