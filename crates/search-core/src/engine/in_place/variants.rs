//! In-place IDDFS and in-place branch-and-bound.
//!
//! Both reuse in-place IDA*. IDDFS is IDA* with a blind heuristic, and branch-and-bound is IDA*
//! with no initial bound.

use super::super::prelude::*;
use super::super::{BranchAndBound, Iddfs};
use super::Round;
use crate::cost::Unit;
use crate::heuristic::{Candidate, Incremental};
use crate::space::InPlace;

impl Iddfs {
    /// Makes the engine apply and undo moves on one board, so that it does no hashing and no
    /// allocation per state.
    pub fn in_place(self) -> InPlaceIddfs {
        InPlaceIddfs(())
    }
}

/// [`Iddfs`] for an [`InPlace`] problem. It has the same requirements as
/// [`InPlaceIdaStar`](super::InPlaceIdaStar).
///
/// It tests whether a state is a goal when it generates the state, so a round does not expand the
/// states at its maximum depth.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct InPlaceIddfs(());

impl Algorithm for InPlaceIddfs {
    const PROFILE: Profile = Profile { keeps: Keeps::Board, ..<Iddfs>::PROFILE };
}

impl<S: InPlace<Cost = Unit>> Engine<S> for InPlaceIddfs {
    type Frontier = Round<S, Blind>;

    fn search(
        &self,
        round: &mut Round<S, Blind>,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        round.replay.is_informed = false;
        round.search(&Blind, search, None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

/// The blind heuristic: 0 for a goal, and 1 for any other state, which needs at least one more
/// move.
pub struct Blind;

impl<S: Problem<Cost = Unit>> Heuristic<S> for Blind {
    fn estimate(&self, space: &S, state: &S::State) -> u32 {
        (!space.is_goal(state)).into()
    }
}

impl<S: InPlace<Cost = Unit>> Incremental<S> for Blind {
    type Memo = ();

    fn memo(&self, _: &S, _: &S::State) {}

    fn estimate_after(
        &self,
        space: &S,
        board: &S::Board,
        _: u32,
        (): &mut (),
        step: S::Move,
    ) -> u32 {
        space.first_to_goal(board, std::iter::once(step)).is_err().into()
    }

    #[inline]
    fn is_batched(&self) -> bool {
        true
    }

    #[inline]
    fn is_blind(&self) -> bool {
        true
    }

    /// The batch lists the moves in reverse order. Only the first move that reaches a goal is
    /// marked, because a later move cannot give a shorter path.
    #[inline]
    fn estimate_batch(
        &self,
        space: &S,
        board: &S::Board,
        _: u32,
        batch: &mut Vec<Candidate<S, ()>>,
    ) {
        let before = space.first_to_goal(board, batch.iter().rev().map(|candidate| candidate.step));
        before
            .ok()
            .and_then(|before| batch.iter_mut().nth_back(before))
            .into_iter()
            .for_each(|goal| goal.estimate = 0);
    }
}

impl<H> BranchAndBound<H> {
    /// Makes the engine apply and undo moves on one board, so that it does no hashing and no
    /// allocation per state.
    pub fn in_place(self) -> InPlaceBranchAndBound<H> {
        InPlaceBranchAndBound(self.heuristic)
    }
}

/// [`BranchAndBound`] for an [`InPlace`] problem, with an [`Incremental`] heuristic.
///
/// The search starts with no bound and does not detect cycles. So it **needs a board that [avoids
/// cycles](InPlace::avoids_cycles), a space without cycles, or a limit**.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct InPlaceBranchAndBound<H>(H);

impl<H> Algorithm for InPlaceBranchAndBound<H> {
    const PROFILE: Profile = Profile { keeps: Keeps::Board, ..<BranchAndBound>::PROFILE };
}

impl<S: InPlace, H: Incremental<S>> Engine<S> for InPlaceBranchAndBound<H>
where
    CostOf<S>: Scalar,
{
    type Frontier = Round<S, H>;

    fn search(&self, round: &mut Round<S, H>, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        if search.expanded() == 0 {
            round.bound.at_least(Scalar::MAX);
        }
        round.search(&self.0, search, None)
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }
}
