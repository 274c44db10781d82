//! A finished table, and the heuristics that read it.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use crate::debug::opaque_debug;
use crate::heuristic::{Heuristic, Incremental};
use crate::space::{CostOf, InPlace, Ranked, StateSpace};

/// The cost from each state of the abstraction `A` to its nearest goal, in one byte for each entry. A cost above 255,
/// or the absence of a path, is stored as 255. Clones share the table.
pub struct PatternDatabase<A> {
    pub(super) abstraction: Arc<A>,
    pub(super) ranks_per_entry: NonZeroU32,
    pub(super) costs: Arc<Vec<u8>>,
}

impl<A: Ranked> PatternDatabase<A> {
    /// Returns a heuristic that maps each state to the abstraction and looks it up. `projection` is a closure from real
    /// states to abstract states, or any other [`Projection`].
    pub fn lookup<P>(&self, projection: P) -> Lookup<A, P> {
        Lookup { database: self.clone(), projection }
    }

    /// Returns the entries, in the order of their ranks.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = u8> {
        self.costs.iter().copied()
    }

    /// Returns the raw entries, for a heuristic that computes ranks in its own way.
    #[inline]
    pub fn entries(&self) -> &[u8] {
        &self.costs
    }

    /// Returns the raw entries, and drops the abstraction.
    pub fn into_entries(self) -> Vec<u8> {
        Arc::unwrap_or_clone(self.costs)
    }

    #[inline]
    fn rank(&self, mut state: A::State) -> u32 {
        self.abstraction.canonicalize(&mut state);
        u32::try_from(self.abstraction.rank(&state)).unwrap_or(u32::MAX)
    }

    /// Returns the entry for `rank`, or 0 if the rank is outside the table.
    #[inline]
    fn cost(&self, rank: u32) -> u8 {
        self.costs.get((rank / self.ranks_per_entry) as usize).copied().unwrap_or(0)
    }
}

impl<A> Clone for PatternDatabase<A> {
    fn clone(&self) -> Self {
        Self { abstraction: self.abstraction.clone(), costs: self.costs.clone(), ..*self }
    }
}

impl<A> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("entries", &self.costs.len())
            .finish_non_exhaustive()
    }
}

/// A map from the states of `S` to those of its abstraction `A`. Closures implement this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not map the states of `{S}` to those of `{A}`",
    note = "give the closure's argument its type, as in `|state: &State| …`"
)]
pub trait Projection<S: StateSpace, A: StateSpace> {
    /// Returns the abstract state that stands for `state`.
    fn project(&self, state: &S::State) -> A::State;
}

impl<S: StateSpace, A: StateSpace, F: Fn(&S::State) -> A::State> Projection<S, A> for F {
    #[inline]
    fn project(&self, state: &S::State) -> A::State {
        self(state)
    }
}

/// A projection that can be updated after a move made in place, which makes its [`Lookup`] [`Incremental`].
/// `examples/top_spin_tuned.rs` has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot follow moves made in place",
    note = "implement `IncrementalProjection` for a type of your own, or leave out `.in_place()`"
)]
pub trait IncrementalProjection<S: InPlace, A: StateSpace>: Projection<S, A> {
    /// Returns the rank of the abstract state after `step`, given the board and the rank before it. If ranks share
    /// entries, any rank with the same entry is acceptable.
    fn rank_after(&self, board: &S::Board, rank: u64, step: S::Move) -> u64;

    /// Returns `false` if `step` certainly leaves the rank unchanged. See [`Incremental::may_change`].
    #[inline]
    fn may_change(&self, _board: &S::Board, _step: S::Move) -> bool {
        true
    }
}

/// The heuristic that [`PatternDatabase::lookup`] returns. It claims consistency unless ranks share entries.
pub struct Lookup<A, P> {
    database: PatternDatabase<A>,
    projection: P,
}

opaque_debug!(Lookup<A, P>);

impl<A, P: Clone> Clone for Lookup<A, P> {
    fn clone(&self) -> Self {
        Self { database: self.database.clone(), projection: self.projection.clone() }
    }
}

impl<S: StateSpace, A: Ranked, P: Projection<S, A>> Heuristic<S> for Lookup<A, P>
where
    CostOf<S>: From<u8>,
{
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> CostOf<S> {
        self.database.cost(self.database.rank(self.projection.project(state))).into()
    }

    fn is_consistent(&self, _: &S) -> bool {
        self.database.ranks_per_entry.get() == 1
    }
}

/// The rank of an abstract state. It has only 32 bits, because a memo is copied at every move.
#[derive(Clone, Copy, Debug)]
pub struct Rank(u32);

impl<S: InPlace, A: Ranked, P: IncrementalProjection<S, A>> Incremental<S> for Lookup<A, P>
where
    CostOf<S>: From<u8>,
{
    type Memo = Rank;

    fn memo(&self, _: &S, state: &S::State) -> Rank {
        Rank(self.database.rank(self.projection.project(state)))
    }

    #[inline(always)]
    fn estimate_after(
        &self,
        _: &S,
        board: &S::Board,
        _: CostOf<S>,
        Rank(rank): &mut Rank,
        step: S::Move,
    ) -> CostOf<S> {
        *rank = self.projection.rank_after(board, (*rank).into(), step) as u32;
        self.database.cost(*rank).into()
    }

    #[inline(always)]
    fn may_change(&self, _: &S, board: &S::Board, step: S::Move) -> bool {
        self.projection.may_change(board, step)
    }
}
