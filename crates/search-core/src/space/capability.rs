//! Opt-in abilities of a space. Each engine names the ones that it needs.

use super::{CostOf, Problem, Sink, StateSpace};

/// A problem with a heuristic of its own, which informed engines use unless given another.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic",
    note = "implement `Informed` for it, pass one with `.heuristic(…)`, or use `Dijkstra`"
)]
pub trait Informed: Problem {
    /// An estimate of the cost from `state` to the nearest goal.
    ///
    /// For optimal paths it must be admissible: never more than the true cost.
    fn estimate(&self, state: &Self::State) -> CostOf<Self>;

    /// The estimate for `successor`, given that of its `parent`. Override it if that is quicker
    /// than starting afresh; it must give the same value.
    #[inline]
    fn update(
        &self,
        _parent: &Self::State,
        _estimate: CostOf<Self>,
        successor: &Self::State,
    ) -> CostOf<Self> {
        self.estimate(successor)
    }

    /// Whether no move lowers the estimate by more than the move costs.
    fn is_consistent(&self) -> bool {
        false
    }
}

/// A space that can be searched backward.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backward",
    note = "implement `Predecessors` for it, or call `.predecessors(…)` on a `Space`"
)]
pub trait Predecessors: StateSpace {
    /// Pushes every state that has a move to `state`, with that move's action and cost.
    fn predecessors(&self, state: &Self::State, out: &mut impl Sink<Self>);
}

/// A problem that can list its goals, for a backward search to start from.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list its goals",
    note = "a backward search starts from them: implement `Goals`, or name the goal state in place of a test"
)]
pub trait Goals: Problem {
    /// Exactly the states that pass [`is_goal`](Problem::is_goal).
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;
}

/// A space that can bound the cost between any two states, as a straight line does on a map.
///
/// [`with_goal`](crate::with_goal) turns it into a heuristic for whichever goal is asked for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic for this goal",
    note = "implement `Distance` for it, call `.heuristic(…)` on the `Space`, or use `Dijkstra`"
)]
pub trait Distance: StateSpace {
    /// Zero from a state to itself, and lowered by no move by more than the move costs.
    fn distance(&self, from: &Self::State, to: &Self::State) -> CostOf<Self>;
}
