//! The hashes under which a [`Perimeter`](super::Perimeter) records states.

use super::stable_hash::hash;
use crate::path::canonical;
use crate::space::InPlace;

/// A hash function that gives symmetric states the same value, so that a [`Perimeter`](super::Perimeter) records them
/// only once. Implement it if you can hash a board faster than [`CanonicalHash`] does.
///
/// A saved table holds these hashes, so they must be the same in every run.
pub trait Fingerprint<S: InPlace> {
    /// Returns the hash of `state`. States that have the same [representative](Self::canonicalize) must have the same
    /// hash.
    fn of_state(&self, space: &S, state: &S::State) -> u64;

    /// Calls `visit` with the hash of the state that each of `moves` leads to from `board`.
    #[inline]
    fn after_each(
        &self,
        space: &S,
        board: &S::Board,
        moves: impl Iterator<Item = S::Move>,
        mut visit: impl FnMut(u64),
    ) {
        let mut board = board.clone();
        for step in moves {
            space.make(&mut board, step);
            visit(self.of_state(space, &space.to_state(&board)));
            space.unmake(&mut board, step);
        }
    }

    /// Replaces `state` with the representative of the states that are symmetric to it. The symmetries must preserve
    /// the moves and the goals.
    fn canonicalize(&self, space: &S, state: &mut S::State) {
        space.canonicalize(state);
    }
}

/// The default [`Fingerprint`]. It hashes the [representative](crate::StateSpace::canonicalize) of a state.
#[derive(Clone, Copy, Debug, Default)]
pub struct CanonicalHash;

impl<S: InPlace> Fingerprint<S> for CanonicalHash {
    #[inline]
    fn of_state(&self, space: &S, state: &S::State) -> u64 {
        hash(&canonical(space, state))
    }
}
