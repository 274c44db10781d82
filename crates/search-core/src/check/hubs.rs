//! Caches the moves of *hubs*, which are states that have very many moves.
//!
//! For each neighbour of a state, the checker asks whether the state has a move back to it. Listing a hub's moves again
//! for each neighbour would take quadratic time.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Lister;
use crate::runtime::{Meter, Step, heap_usage};
use crate::space::StateSpace;

/// A state with more moves than this is a hub.
const MANY: usize = 64;

type Moves<S> = Vec<(<S as StateSpace>::State, <S as StateSpace>::Cost)>;

pub(super) struct Hubs<'a, S: StateSpace> {
    space: &'a S,
    list: Lister<S>,
    /// Each hub's moves, in the order of their states' hashes.
    known: FxHashMap<S::State, Moves<S>>,
}

impl<'a, S: StateSpace> Hubs<'a, S> {
    pub fn new(space: &'a S, list: Lister<S>) -> Self {
        Self { space, list, known: FxHashMap::default() }
    }

    /// Returns whether `from` certainly has no move to `to` with a cost that `fits`. If the moves of `from` cannot be
    /// listed, this returns `false`, and the failure is reported when `from` itself is checked.
    pub fn lacks(
        &mut self,
        from: &S::State,
        to: &S::State,
        fits: impl Fn(S::Cost) -> bool,
        meter: &mut Meter,
    ) -> Step<bool> {
        let lacks = self.with_moves(from, meter, |moves| {
            let hash = |state: &S::State| {
                if moves.len() > MANY { FxBuildHasher.hash_one(state) } else { 0 }
            };
            let from_first = &moves[moves.partition_point(|next| hash(&next.0) < hash(to))..];
            let mut alike = from_first.iter().take_while(|next| hash(&next.0) == hash(to));
            !alike.any(|next| next.0 == *to && fits(next.1))
        });
        Ok(lacks?.unwrap_or(false))
    }

    /// Calls `look` with the moves of `state`. Returns `None` if they cannot be listed.
    pub fn with_moves<T>(
        &mut self,
        state: &S::State,
        meter: &mut Meter,
        look: impl FnOnce(&[(S::State, S::Cost)]) -> T,
    ) -> Step<Option<T>> {
        if let Some(moves) = self.known.get(state) {
            return Ok(Some(look(moves)));
        }

        let Ok(moves) = (self.list)(self.space, state) else { return Ok(None) };
        if moves.len() <= MANY {
            return Ok(Some(look(&moves)));
        }
        let owned: usize = moves.iter().map(|next| heap_usage(self.space, &next.0)).sum();
        meter.charge(size_of_val(&moves[..]) + owned)?;
        meter.poll()?;
        let order = in_order(moves.iter().map(|next| FxBuildHasher.hash_one(&next.0)).collect());
        let moves = order.into_iter().map(|at| moves[at].clone()).collect();
        Ok(Some(look(self.known.entry(state.clone()).or_insert(moves))))
    }
}

/// Returns the positions of `hashes` in ascending order of hash. This is not generic, so the sort is compiled only
/// once.
fn in_order(hashes: Vec<u64>) -> Vec<usize> {
    let mut order = Vec::from_iter(0..hashes.len());
    order.sort_by_key(|&at| hashes[at]);
    order
}
