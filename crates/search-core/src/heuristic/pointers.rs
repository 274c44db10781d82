//! A pointer to a heuristic is a heuristic, so one table can serve many searches.

use std::sync::Arc;

use super::{Candidate, Heuristic, Incremental};
use crate::report::Guarantee;
use crate::space::{CostOf, InPlace, StateSpace};

/// Implements `Heuristic` and `Incremental` for a type that wraps a heuristic `H`.
macro_rules! forward {
    ($pointer:ty, [$($bound:tt)*], |$outer:ident| $inner:expr) => {
        impl<S: StateSpace, H: Heuristic<S> $($bound)*> Heuristic<S> for $pointer {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
                let $outer = self;
                H::estimate($inner, space, state)
            }

            #[inline]
            fn estimate_successor(
                &self,
                space: &S,
                parent: &S::State,
                estimate: CostOf<S>,
                successor: &S::State,
            ) -> CostOf<S> {
                let $outer = self;
                H::estimate_successor($inner, space, parent, estimate, successor)
            }

            fn is_consistent(&self, space: &S) -> bool {
                let $outer = self;
                H::is_consistent($inner, space)
            }

            fn guarantee(&self) -> Guarantee {
                let $outer = self;
                H::guarantee($inner)
            }
        }

        impl<S: InPlace, H: Incremental<S> $($bound)*> Incremental<S> for $pointer {
            type Memo = H::Memo;

            fn memo(&self, space: &S, state: &S::State) -> H::Memo {
                let $outer = self;
                H::memo($inner, space, state)
            }

            #[inline(always)]
            fn estimate_after(
                &self,
                space: &S,
                board: &S::Board,
                estimate: CostOf<S>,
                memo: &mut H::Memo,
                step: S::Move,
            ) -> CostOf<S> {
                let $outer = self;
                H::estimate_after($inner, space, board, estimate, memo, step)
            }

            #[inline]
            fn may_change(&self, space: &S, board: &S::Board, step: S::Move) -> bool {
                let $outer = self;
                H::may_change($inner, space, board, step)
            }

            #[inline]
            fn is_batched(&self) -> bool {
                let $outer = self;
                H::is_batched($inner)
            }

            #[inline]
            fn is_blind(&self) -> bool {
                let $outer = self;
                H::is_blind($inner)
            }

            #[inline]
            fn estimate_batch(&self, space: &S, board: &S::Board, bound: CostOf<S>, batch: &mut Vec<Candidate<S, H::Memo>>) {
                let $outer = self;
                H::estimate_batch($inner, space, board, bound, batch);
            }
        }
    };
}
pub(super) use forward;

forward!(&H, [+ ?Sized], |pointer| pointer);
forward!(Box<H>, [+ ?Sized], |pointer| pointer);
forward!(Arc<H>, [+ ?Sized], |pointer| pointer);
