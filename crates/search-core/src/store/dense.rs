//! The store for ranked spaces: an array with a slot for every rank.

use super::sealed::Keys;
use super::{Id, Lookup, NO_PARENT};
use crate::runtime::{Meter, Step};
use crate::space::Ranked;

/// A store for a [`Ranked`] space, which looks states up in an array instead of a hash table. It
/// uses 4 bytes for every rank, including the ranks of states that are never reached.
///
/// ```
/// # use search_core::{Dense, prelude::*, doctest::Reach};
/// assert_eq!(Search::new(&Reach(100), 1).run(Bfs::new().store(Dense)).cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Dense;

/// A store that is chosen at run time: [`Dense`] if the flag is `true`, and `K` otherwise. One
/// compiled copy of an engine can then use either store.
#[derive(Clone, Copy, Debug)]
pub struct DenseIf<K>(pub bool, pub K);

macro_rules! dense_keys {
    ([$($generics:tt)*] $store:ty, $this:ident => $is_dense:expr; $($key:tt)*) => {
        impl<S: Ranked, $($generics)*> Keys<S> for $store {
            #[inline]
            $($key)*

            #[inline]
            fn is_dense(&$this) -> bool {
                $is_dense
            }

            fn key_count(&self, space: &S) -> u64 {
                space.rank_count()
            }

            #[inline]
            fn successor_keys(&self, space: &S, state: &S::State, visit: impl FnMut(u64)) -> bool {
                space.successor_ranks(space.rank(state), visit)
            }

            #[inline]
            fn state_of(&self, space: &S, key: u64) -> Option<S::State> {
                Some(space.unrank(key))
            }
        }
    };
}
dense_keys!([] Dense, self => true; fn key(&self, space: &S, state: &S::State) -> u64 {
    space.rank(state)
});
dense_keys!([K: Keys<S>] DenseIf<K>, self => self.0; fn key(&self, space: &S, state: &S::State) -> u64 {
    if self.0 { space.rank(state) } else { self.1.key(space, state) }
}
#[inline]
fn key_of_words(&self, words: &[u64]) -> u64 {
    self.1.key_of_words(words)
});

/// Maps ranks to ids. A slot holds `base + id + 1`, and any value up to `base` means that the slot
/// is empty. So raising `base` empties the table without writing to it, which makes it cheap for a
/// workspace to reuse.
#[derive(Default)]
pub(crate) struct RankTable {
    pub(super) slots: Vec<u32>,
    base: u32,
}

impl RankTable {
    /// Returns the id of the state with this rank. If there is no such state, returns a value above
    /// every valid id.
    #[inline]
    pub(super) fn id(&self, rank: u64) -> Id {
        let slot = usize::try_from(rank).ok().and_then(|slot| self.slots.get(slot));
        slot.map_or(Id::MAX, |word| word.wrapping_sub(self.base + 1))
    }

    /// Returns a function that tests whether the slot of a rank is empty.
    #[inline(always)]
    pub(crate) fn vacancy_test(&self) -> impl Fn(u64) -> bool {
        let (slots, base) = (&self.slots[..], self.base);
        move |rank| {
            let slot = usize::try_from(rank).ok().and_then(|slot| slots.get(slot));
            slot.is_none_or(|&word| word <= base)
        }
    }

    #[inline]
    pub(super) fn find(&self, rank: u64) -> Lookup {
        match self.id(rank) {
            id @ ..NO_PARENT => Lookup::Known(id),
            _ => Lookup::Vacant(usize::try_from(rank).unwrap_or(usize::MAX)),
        }
    }

    /// Stores `id` in a slot, or empties the slot if `id` is `None`.
    #[inline]
    pub(super) fn set(&mut self, slot: usize, id: Option<Id>) {
        let value = id.map_or(0, |id| self.base + id + 1);
        self.slots.get_mut(slot).into_iter().for_each(|word| *word = value);
    }

    /// Empties the table, which currently holds `states` states.
    pub(super) fn clear(&mut self, states: Id) {
        self.base += states;
        if self.base > NO_PARENT {
            (self.base, _) = (0, self.slots.clear());
        }
    }

    /// Resizes the table to have one slot for each rank.
    pub(super) fn resize(&mut self, ranks: u64, meter: &mut Meter) -> Step {
        let ranks = usize::try_from(ranks).unwrap_or(usize::MAX);
        if self.slots.len() == ranks { Ok(()) } else { meter.refill(&mut self.slots, ranks, || 0) }
    }
}
