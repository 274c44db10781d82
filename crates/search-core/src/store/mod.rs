//! Where a search keeps the states that it has seen.
//!
//! States live in a [`Registry`], in the order in which they were first reached, and are named by
//! their 32-bit position there. A store says how to get from a state to that position.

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

/// The parent of a start, and one more than the greatest id.
pub(crate) const NO_PARENT: Id = (1 << 31) - 1;

/// The answer to a look-up.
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

/// A way to recognise states that were seen before. Pass one to an engine's `store` method.
///
/// The choice changes speed and memory, never paths or counts. This trait is sealed.
pub trait Store<S: StateSpace>: Clone + Sync + sealed::Keys<S> {}

impl<S: StateSpace, H: Clone + Sync> Store<S> for Hashed<H> where Self: sealed::Keys<S> {}
impl<S: Ranked> Store<S> for Dense {}
impl<S: Ranked, K: Store<S>> Store<S> for DenseIf<K> {}

pub(crate) mod sealed {
    use super::*;

    /// A key is a state's hash or its rank. Only a dense store overrides the defaults.
    pub trait Keys<S: StateSpace> {
        fn key(&self, space: &S, state: &S::State) -> u64;

        /// The key of a packed state, unless the store is dense.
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

        /// Gives `visit` the keys of a state's successors without making them, if the space can.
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
