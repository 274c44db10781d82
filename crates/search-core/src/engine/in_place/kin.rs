//! The other engines that keep no visited set, in place. Each is IDA* with one thing changed.

use super::super::prelude::*;
use super::super::{BranchAndBound, Iddfs};
use super::Round;
use crate::cost::Unit;
use crate::heuristic::{Candidate, Incremental};
use crate::space::InPlace;

impl Iddfs {
    /// Makes and unmakes moves on one board, with no hashing and no allocation a state.
    pub fn in_place(self) -> InPlaceIddfs {
        InPlaceIddfs(())
    }
}

/// [`Iddfs`] on the moves of an [`InPlace`] problem, with the needs of [`InPlaceIdaStar`](super::InPlaceIdaStar).
/// It tests a state as it generates it, so a round expands nothing at its last depth.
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

/// All that it knows is that a state which is no goal needs another move.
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

    /// The batch has the first move last. A later goal among them is no nearer, so it need not be found.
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
    /// Makes and unmakes moves on one board, with no hashing and no allocation a state.
    pub fn in_place(self) -> InPlaceBranchAndBound<H> {
        InPlaceBranchAndBound(self.heuristic)
    }
}

/// [`BranchAndBound`] on the moves of an [`InPlace`] problem, with an [`Incremental`] heuristic. It begins with no
/// bound, so it **needs a board that [avoids cycles](InPlace::avoids_cycles), a space that has none, or a limit**.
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
