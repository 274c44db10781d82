//! Storage and duplicate detection for the states that a search has seen.
//!
//! A [`Registry`] holds the states in the order in which they were first reached. A state's id is
//! its 32-bit position in that order. A *store* determines how the id of a given state is looked
//! up: by hash or by rank.

mod arena;
mod dense;
mod hashed;
mod nodes;
mod registry;

pub(crate) use arena::{Arena, are_equal};
pub use dense::{Dense, DenseIf};
pub use hashed::Hashed;
pub(crate) use nodes::Nodes;
pub(crate) use registry::{Registry, key};

use crate::space::{Ranked, StateSpace};

/// A state's position in the registry.
pub(crate) type Id = u32;

/// The parent id that marks a start. It is one more than the highest valid id.
pub(crate) const NO_PARENT: Id = (1 << 31) - 1;

/// The result of looking up a state.
#[derive(Clone, Copy)]
pub(crate) enum Lookup {
    Known(Id),
    /// The state is new, and would take this slot.
    Vacant(usize),
}

impl Lookup {
    #[inline]
    pub(crate) fn known(self) -> Option<Id> {
        if let Self::Known(id) = self { Some(id) } else { None }
    }
}

/// A method of recognising states that were seen before. Pass a store to an engine's `store`
/// method.
///
/// The choice of store affects speed and memory, but never the paths or the counts. This trait is
/// sealed.
pub trait Store<S: StateSpace>: Clone + Sync + sealed::Keys<S> {}

impl<S: StateSpace, H: Clone + Sync> Store<S> for Hashed<H> where Self: sealed::Keys<S> {}
impl<S: Ranked> Store<S> for Dense {}
impl<S: Ranked, K: Store<S>> Store<S> for DenseIf<K> {}

pub(crate) mod sealed {
    use super::*;

    /// Computes the keys of states. A key is a hash or a rank. Only a dense store overrides the
    /// methods that deal with ranks.
    pub trait Keys<S: StateSpace> {
        fn key(&self, space: &S, state: &S::State) -> u64;

        /// Returns the key of a packed state. A dense store does not use this method.
        fn key_of_words(&self, _words: &[u64]) -> u64 {
            0
        }

        #[inline]
        fn is_dense(&self) -> bool {
            false
        }

        fn key_count(&self, _space: &S) -> u64 {
            0
        }

        /// Calls `visit` with the key of each successor, without building the successors. Returns
        /// `false` if the space cannot do that.
        #[inline]
        fn successor_keys(&self, _space: &S, _state: &S::State, _visit: impl FnMut(u64)) -> bool {
            false
        }

        #[inline]
        fn state_of(&self, _space: &S, _key: u64) -> Option<S::State> {
            None
        }
    }
}
