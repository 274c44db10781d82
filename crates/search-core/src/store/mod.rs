//! Where an engine keeps the states that it has seen.
//!
//! States live in an arena, in the order in which they were first reached, and are named by their
//! 32-bit position there. A store is the index from a state to that position.

mod dense;
mod hashed;
mod registry;

pub(crate) use dense::Claim;
pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use registry::{Id, Lookup, NO_PARENT, Node, Registry, Tables};

use crate::runtime::{Meter, Step};
use crate::space::StateSpace;

/// A way to recognise states that were seen before. Pass one to an engine's `store` method.
///
/// The choice changes speed and memory, never paths or counts. This trait is sealed.
pub trait Store<S: StateSpace>: Clone + sealed::Index<S> {}

pub(crate) mod sealed {
    use super::*;

    /// The memory of an index.
    #[derive(Debug, Default)]
    pub struct Slots {
        pub(crate) words: Vec<u32>,
        /// The dense store's array, the value up to which a slot is empty, and the greatest in use.
        pub(crate) by_rank: Vec<u32>,
        pub(crate) base: u32,
        pub(crate) top: u32,
        /// How many states can be indexed before [`Index::make_room`] is due.
        pub(crate) room: usize,
    }

    impl Slots {
        /// The next search starts with a small index in the same memory, and wipes only that.
        pub(crate) fn clear(&mut self) {
            self.words.clear();
            self.base = self.top;
            self.room = 0;
        }
    }

    /// The operations behind [`Store`]. A key is a state's hash or its rank.
    pub trait Index<S: StateSpace> {
        /// Whether a key names one state. Such a store overrides the three methods with defaults.
        const IS_DIRECT: bool = false;

        fn key(&self, space: &S, state: &S::State) -> u64;

        fn table(slots: &Slots) -> &[u32];

        /// The slot at which a search for `key` begins.
        fn home(slots: &Slots, key: u64) -> usize;

        /// Finds the state with this key for which `is_it` holds, or the slot that it would take.
        fn find(slots: &Slots, key: u64, is_it: impl Fn(Id) -> bool) -> Lookup;

        /// Records that the state with this key is number `id`, in a slot that `find` gave.
        /// Returns whether there is such a slot.
        fn occupy(slots: &mut Slots, slot: usize, key: u64, id: Id) -> bool;

        /// Gives a slot to each new successor of `parents`, whose ids begin at `first`, without making
        /// the states. Returns for how many parents it could, and how many successors they have.
        #[inline]
        fn claim_successors<'a>(
            _space: &S,
            _slots: &mut Slots,
            _parents: impl Iterator<Item = &'a S::State>,
            _first: Id,
            _claims: &mut Vec<Claim>,
            _meter: &mut Meter,
        ) -> Step<(u32, u64)>
        where
            S::State: 'a,
        {
            Ok((0, 0))
        }

        /// The id of the state with this key, or one past [`NO_PARENT`] or more if there is none.
        #[inline]
        fn id(_slots: &Slots, _key: u64) -> Id {
            Id::MAX
        }

        /// The state with this key.
        #[inline]
        fn state(_space: &S, _key: u64) -> Option<S::State> {
            None
        }

        /// Undoes the last `occupy`.
        fn vacate(slots: &mut Slots, key: u64, id: Id);

        /// Makes room for `states` in all; `keys` are those of the ones indexed so far, in order.
        fn make_room(
            space: &S,
            slots: &mut Slots,
            states: usize,
            keys: impl Iterator<Item = u64>,
            meter: &mut Meter,
        ) -> Step;
    }
}
