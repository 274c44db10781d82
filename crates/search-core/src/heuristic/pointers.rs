//! A pointer to a heuristic is a heuristic, so one table can serve many searches.

use std::sync::Arc;

use super::{Candidate, Heuristic, Incremental};
use crate::report::Guarantee;
use crate::space::{CostOf, InPlace, StateSpace};

macro_rules! pointer_heuristics {
    ($($pointer:ty),*) => {$(
        impl<S: StateSpace, H: Heuristic<S> + ?Sized> Heuristic<S> for $pointer {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
                H::estimate(self, space, state)
            }

            #[inline]
            fn estimate_successor(
                &self,
                space: &S,
                parent: &S::State,
                estimate: CostOf<S>,
                successor: &S::State,
            ) -> CostOf<S> {
                H::estimate_successor(self, space, parent, estimate, successor)
            }

            fn is_consistent(&self, space: &S) -> bool {
                H::is_consistent(self, space)
            }

            fn guarantee(&self) -> Guarantee {
                H::guarantee(self)
            }
        }

        impl<S: InPlace, H: Incremental<S> + ?Sized> Incremental<S> for $pointer {
            type Memo = H::Memo;

            fn memo(&self, space: &S, state: &S::State) -> H::Memo {
                H::memo(self, space, state)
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
                H::estimate_after(self, space, board, estimate, memo, step)
            }

            #[inline]
            fn may_change(&self, space: &S, board: &S::Board, step: S::Move) -> bool {
                H::may_change(self, space, board, step)
            }

            #[inline]
            fn is_batched(&self) -> bool {
                H::is_batched(self)
            }

            #[inline]
            fn is_blind(&self) -> bool {
                H::is_blind(self)
            }

            #[inline]
            fn estimate_batch(&self, space: &S, board: &S::Board, bound: CostOf<S>, batch: &mut Vec<Candidate<S, H::Memo>>) {
                H::estimate_batch(self, space, board, bound, batch);
            }
        }
    )*};
}
pointer_heuristics!(&H, Box<H>, Arc<H>);
