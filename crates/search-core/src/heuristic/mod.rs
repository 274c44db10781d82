//! Heuristics as values, so that one problem can be searched with several.

mod combine;

use std::sync::Arc;

pub use combine::{Max, Mirrored, Sum, max, mirrored, sum};

use crate::cost::Cost;
use crate::report::Guarantee;
use crate::space::{CostOf, InPlace, Informed, StateSpace};

/// An estimate of the cost from a state to the nearest goal.
///
/// Pass one, or a reference to one, to an engine's `heuristic` method. For a closure, use
/// [`from_fn`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{S}`",
    note = "wrap a closure in `heuristic::from_fn(…)`, or call `.lookup(…)` on a `PatternDatabase`"
)]
pub trait Heuristic<S: StateSpace> {
    /// The estimate. For optimal paths it must be admissible: never more than the true cost.
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S>;

    /// The estimate for `successor`, given that of its `parent`. Override it if that is quicker
    /// than starting afresh; it must give the same value.
    #[inline]
    fn update(
        &self,
        space: &S,
        _parent: &S::State,
        _estimate: CostOf<S>,
        successor: &S::State,
    ) -> CostOf<S> {
        self.estimate(space, successor)
    }

    /// Whether no move lowers the estimate by more than the move costs.
    fn is_consistent(&self, _space: &S) -> bool {
        false
    }

    /// What an optimal engine can promise when guided by this.
    #[doc(hidden)]
    fn guarantee(&self) -> Guarantee {
        Guarantee::OptimalIfAdmissible
    }
}

/// The problem's own heuristic, from [`Informed`]. Informed engines start with this.
#[derive(Clone, Copy, Debug, Default)]
pub struct Own;

impl<S: Informed> Heuristic<S> for Own {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        space.estimate(state)
    }

    #[inline]
    fn update(
        &self,
        space: &S,
        parent: &S::State,
        estimate: CostOf<S>,
        successor: &S::State,
    ) -> CostOf<S> {
        space.update(parent, estimate, successor)
    }

    fn is_consistent(&self, space: &S) -> bool {
        space.is_consistent()
    }
}

/// The heuristic that knows nothing.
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

/// A heuristic from a closure over states.
pub fn from_fn<State, C, F: Fn(&State) -> C>(estimate: F) -> FromFn<F> {
    FromFn { estimate, consistent: false }
}

/// The heuristic that [`from_fn`] makes.
#[derive(Clone, Copy, Debug)]
pub struct FromFn<F> {
    estimate: F,
    consistent: bool,
}

impl<F> FromFn<F> {
    /// Claims that no move lowers the estimate by more than the move costs.
    #[must_use]
    pub fn consistent(self) -> Self {
        Self { consistent: true, ..self }
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> CostOf<S>> Heuristic<S> for FromFn<F> {
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> CostOf<S> {
        (self.estimate)(state)
    }

    fn is_consistent(&self, _: &S) -> bool {
        self.consistent
    }
}

macro_rules! heuristic_pointers {
    ($($pointer:ty),*) => {$(
        impl<S: StateSpace, H: Heuristic<S> + ?Sized> Heuristic<S> for $pointer {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
                H::estimate(self, space, state)
            }

            #[inline]
            fn update(&self, space: &S, parent: &S::State, estimate: CostOf<S>, successor: &S::State) -> CostOf<S> {
                H::update(self, space, parent, estimate, successor)
            }

            fn is_consistent(&self, space: &S) -> bool {
                H::is_consistent(self, space)
            }

            fn guarantee(&self) -> Guarantee {
                H::guarantee(self)
            }
        }
    )*};
}
heuristic_pointers!(&H, Box<H>, Arc<H>);

/// A heuristic that can follow the moves of an [`InPlace`] problem. It must be zero at a goal: the
/// goal is looked for nowhere else.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot follow moves made in place",
    note = "implement `Incremental` for it"
)]
pub trait Incremental<S: InPlace>: Heuristic<S> {
    /// What it keeps for each board beside the estimate, such as an index into a table. Often `()`.
    type Memo: Copy;

    /// The memo for `state`.
    fn memo(&self, space: &S, state: &S::State) -> Self::Memo;

    /// What the estimate would be after `step`, given the board and its estimate before. It brings
    /// `memo` forward likewise.
    fn after(
        &self,
        space: &S,
        board: &S::Board,
        estimate: CostOf<S>,
        memo: &mut Self::Memo,
        step: S::Move,
    ) -> CostOf<S>;

    /// `false` if `step` is sure to leave the estimate and the memo as they are. A [`sum`] then
    /// skips this part.
    #[inline]
    fn may_change(&self, _space: &S, _board: &S::Board, _step: S::Move) -> bool {
        true
    }
}

impl<S: InPlace, H: Incremental<S>> Incremental<S> for &H {
    type Memo = H::Memo;

    fn memo(&self, space: &S, state: &S::State) -> H::Memo {
        H::memo(self, space, state)
    }

    #[inline(always)]
    fn after(
        &self,
        space: &S,
        board: &S::Board,
        estimate: CostOf<S>,
        memo: &mut H::Memo,
        step: S::Move,
    ) -> CostOf<S> {
        H::after(self, space, board, estimate, memo, step)
    }

    #[inline]
    fn may_change(&self, space: &S, board: &S::Board, step: S::Move) -> bool {
        H::may_change(self, space, board, step)
    }
}

impl<S: InPlace> Incremental<S> for Zero {
    type Memo = ();

    fn memo(&self, _: &S, _: &S::State) {}

    #[inline]
    fn after(&self, _: &S, _: &S::Board, _: CostOf<S>, _: &mut (), _: S::Move) -> CostOf<S> {
        Cost::ZERO
    }
}
