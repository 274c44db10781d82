//! Heuristics as values, so that one problem can be searched with several.

mod closure;
mod combine;
mod pointers;

pub use closure::{Closure, FromFn, Given, Value, from_fn};
pub use combine::{Max, Mirrored, Sum, max, mirrored, sum};

use crate::cost::Cost;
use crate::debug::opaque_debug;
use crate::report::Guarantee;
use crate::space::{CostOf, InPlace, Informed, StateSpace};

/// An estimate of the cost from a state to the nearest goal.
///
/// Pass a heuristic, or a reference to one, to an engine's `heuristic` method. A closure from a state to a cost is accepted
/// in the same places:
///
/// ```
/// # use search_core::prelude::*;
/// let line = Space::new(|&n: &u32| [n + 1, n + 3]).goal(30);
/// let engine = AStar::new().heuristic(|&n: &u32| 30_u32.saturating_sub(n) / 3);
/// assert_eq!(Search::new(&line, 0).run(engine).cost(), Some(10));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{S}`",
    note = "a closure must take a reference to the state, with its type written out, and return the cost type",
    note = "to use a `PatternDatabase`, call `.lookup(…)` on it"
)]
pub trait Heuristic<S: StateSpace> {
    /// Returns the estimate. For optimal paths it must be admissible: never more than the true cost.
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S>;

    /// Returns the estimate for `successor`, given the estimate of its `parent`. Override this if updating an estimate
    /// is faster than computing it from scratch. The result must be the same. Both states are
    /// [canonical](StateSpace::canonicalize), so under a symmetry they may be more than one move apart.
    #[inline]
    fn estimate_successor(
        &self,
        space: &S,
        _parent: &S::State,
        _estimate: CostOf<S>,
        successor: &S::State,
    ) -> CostOf<S> {
        self.estimate(space, successor)
    }

    /// Returns whether no move lowers the estimate by more than the move costs.
    fn is_consistent(&self, _space: &S) -> bool {
        false
    }

    /// Returns the guarantee that an engine such as A* gives when it uses this heuristic.
    fn guarantee(&self) -> Guarantee {
        Guarantee::OptimalIfAdmissible
    }
}

/// The problem's own heuristic, from [`Informed`]. Informed engines use this by default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Own;

impl<S: Informed> Heuristic<S> for Own {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        space.estimate(state)
    }

    #[inline]
    fn estimate_successor(
        &self,
        space: &S,
        parent: &S::State,
        estimate: CostOf<S>,
        successor: &S::State,
    ) -> CostOf<S> {
        space.estimate_successor(parent, estimate, successor)
    }

    fn is_consistent(&self, space: &S) -> bool {
        space.is_consistent()
    }
}

/// The heuristic that estimates zero for every state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S: StateSpace> Heuristic<S> for Zero {
    #[inline]
    fn estimate(&self, _: &S, _: &S::State) -> CostOf<S> {
        Cost::ZERO
    }

    fn is_consistent(&self, _: &S) -> bool {
        true
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

/// A heuristic that can be updated after each move of an [`InPlace`] problem. It must be zero at a goal, because a
/// search in place tests for a goal only where the estimate is zero.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot follow moves made in place",
    note = "implement `Incremental` for it"
)]
pub trait Incremental<S: InPlace>: Heuristic<S> {
    /// The data that the heuristic keeps for each board besides the estimate, such as an index into a table. This is
    /// often `()`.
    type Memo: Copy;

    /// Returns the memo for `state`.
    fn memo(&self, space: &S, state: &S::State) -> Self::Memo;

    /// Returns the estimate after `step`, given the board and the estimate before it. It also updates `memo`.
    fn estimate_after(
        &self,
        space: &S,
        board: &S::Board,
        estimate: CostOf<S>,
        memo: &mut Self::Memo,
        step: S::Move,
    ) -> CostOf<S>;

    /// Returns `false` if `step` certainly leaves the estimate and the memo unchanged. A [`sum`] then skips this part.
    #[inline]
    fn may_change(&self, _space: &S, _board: &S::Board, _step: S::Move) -> bool {
        true
    }

    /// Returns whether a search should call [`estimate_batch`](Self::estimate_batch) in place of
    /// [`estimate_after`](Self::estimate_after).
    #[inline]
    fn is_batched(&self) -> bool {
        false
    }

    /// Returns whether this is the blind heuristic, which knows only that a state that is not a goal needs at least one
    /// more move.
    #[doc(hidden)]
    #[inline]
    fn is_blind(&self) -> bool {
        false
    }

    /// Estimates all the moves of a board together, so that look-ups in large tables can overlap. On entry, each
    /// candidate holds the estimate and the memo of the board itself.
    ///
    /// Once a move is known to exceed `bound`, any admissible estimate that shows this is enough. A move that cannot
    /// lead to a goal may be removed from the batch.
    #[inline]
    fn estimate_batch(
        &self,
        space: &S,
        board: &S::Board,
        _bound: CostOf<S>,
        batch: &mut Vec<Candidate<S, Self::Memo>>,
    ) {
        for Candidate { step, estimate, memo, .. } in batch {
            *estimate = self.estimate_after(space, board, *estimate, memo, *step);
        }
    }
}

/// A move that a search in place may make next.
#[non_exhaustive]
pub struct Candidate<S: InPlace, Memo> {
    /// The move.
    pub step: S::Move,
    /// The cost of the path that ends with it.
    pub cost: CostOf<S>,
    /// The estimate after it.
    pub estimate: CostOf<S>,
    /// The heuristic's memo after it.
    pub memo: Memo,
}

impl<S: InPlace, Memo> Candidate<S, Memo> {
    /// Creates a candidate for the move `step`, which ends a path of this `cost`. The `estimate` and the `memo` are
    /// those from before the move.
    pub fn new(step: S::Move, cost: CostOf<S>, estimate: CostOf<S>, memo: Memo) -> Self {
        Self { step, cost, estimate, memo }
    }
}

opaque_debug!(Candidate<S: InPlace, Memo>);

impl<S: InPlace> Incremental<S> for Zero {
    type Memo = ();

    fn memo(&self, _: &S, _: &S::State) {}

    #[inline]
    fn estimate_after(
        &self,
        _: &S,
        _: &S::Board,
        _: CostOf<S>,
        _: &mut (),
        _: S::Move,
    ) -> CostOf<S> {
        Cost::ZERO
    }
}
