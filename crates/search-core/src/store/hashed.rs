//! The default store: open addressing with linear probing, four bytes a slot.
//!
//! In a table of 2^k slots an id needs only k bits, so the other 32 − k hold a tag from the hash,
//! which spares most comparisons of states. Zero is the empty slot. The table is rebuilt from the
//! arena when it grows, so the old one is freed before the new one is made.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::sealed::{Index, Slots};
use super::{Id, Lookup, Store};
use crate::hints;
use crate::runtime::{Meter, Step};
use crate::space::StateSpace;

/// The store that fits any space: a hash table, at 8 to 16 bytes a state when large.
///
/// States are always compared for equality, so a poor hash costs time and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Hashed<H = Unkeyed>(H);

impl Default for Hashed {
    fn default() -> Self {
        Self(Unkeyed)
    }
}

impl Hashed {
    /// A table with a fast, unkeyed hasher, which suits small states.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<H: BuildHasher + Clone> Hashed<H> {
    /// A table with another hasher. Use a keyed one, such as `ahash::RandomState`, for states that
    /// come from files you do not control.
    pub fn with_hasher(hasher: H) -> Self {
        Self(hasher)
    }
}

/// Makes keys, whose top bits choose the slot.
pub trait Scatter {
    fn key(&self, state: &impl Hash) -> u64;
}

/// The default hasher.
#[derive(Clone, Copy, Debug)]
pub struct Unkeyed;

impl Scatter for Unkeyed {
    /// It multiplies and then rotates. Rotating back puts the product's top bits on top: they depend
    /// on every bit of the state, and spread a range of integers evenly.
    #[inline]
    fn key(&self, state: &impl Hash) -> u64 {
        FxBuildHasher.hash_one(state).rotate_right(26)
    }
}

impl<H: BuildHasher> Scatter for H {
    /// A product carries the other bits up, for a hasher that may be weak at the top.
    #[inline]
    fn key(&self, state: &impl Hash) -> u64 {
        self.hash_one(state).rotate_right(26).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

const FIRST_SLOTS: usize = 256;
/// Up to this size a table fits the cache. It stays sparse and grows fast, since there a
/// mispredicted probe and a rebuild cost more than the memory does.
const SMALL_SLOTS: usize = 1 << 18;

fn room_in(slots: usize) -> usize {
    if slots <= SMALL_SLOTS { slots / 4 } else { slots / 2 }
}

/// The bits of a slot that hold the id.
#[inline]
fn mask(slots: &Slots) -> usize {
    slots.words.len().wrapping_sub(1)
}

#[inline]
fn home(slots: &Slots, key: u64) -> usize {
    (((key >> 32) * slots.words.len() as u64) >> 32) as usize
}

#[inline]
fn tag(slots: &Slots, key: u64) -> u32 {
    key as u32 & !(mask(slots) as u32)
}

impl<S: StateSpace, H: Scatter + Clone> Store<S> for Hashed<H> {}

impl<S: StateSpace, H: Scatter> Index<S> for Hashed<H> {
    #[inline]
    fn key(&self, _: &S, state: &S::State) -> u64 {
        self.0.key(state)
    }

    #[inline]
    fn home(slots: &Slots, key: u64) -> usize {
        home(slots, key)
    }

    #[inline]
    fn find(slots: &Slots, key: u64, is_it: impl Fn(Id) -> bool) -> Lookup {
        let (mask, tag) = (mask(slots), tag(slots, key));
        let mut slot = home(slots, key);
        loop {
            let word = match slots.words.get(slot) {
                None | Some(0) => return Lookup::Vacant(slot),
                Some(word) => word ^ tag,
            };
            if word as usize <= mask && is_it(word - 1) {
                return Lookup::Known(word - 1);
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline]
    fn occupy(slots: &mut Slots, slot: usize, key: u64, id: Id) -> bool {
        slots.words[slot] = tag(slots, key) | (id + 1);
        true
    }

    #[inline]
    fn table(slots: &Slots) -> &[u32] {
        &slots.words
    }

    #[inline]
    fn vacate(slots: &mut Slots, key: u64, id: Id) {
        // Nothing was placed after this state, so emptying its slot breaks no probe sequence. The
        // slot is sought by id alone, so it is found even if the state's hash has changed.
        let mask = mask(slots);
        let mut slot = home(slots, key);
        while slots.words[slot] & mask as u32 != id + 1 {
            slot = (slot + 1) & mask;
        }
        slots.words[slot] = 0;
    }

    fn make_room(
        _: &S,
        slots: &mut Slots,
        states: usize,
        keys: impl Iterator<Item = u64>,
        meter: &mut Meter,
    ) -> Step {
        let mut length = FIRST_SLOTS;
        while room_in(length) < states {
            length *= if length < 1 << 16 { 16 } else { 2 };
        }
        slots.room = 0;
        meter.refill(&mut slots.words, length, 0)?;

        // Each key waits in a short ring while its slot is fetched.
        const RING: usize = 16;
        let place = |slots: &mut Slots, key: u64, id: usize| {
            if let Lookup::Vacant(slot) = <Self as Index<S>>::find(slots, key, |_| false) {
                <Self as Index<S>>::occupy(slots, slot, key, id as Id);
            }
        };
        let (mut ring, mut count) = ([0; RING], 0);
        for key in keys {
            meter.tick(count)?;
            hints::prefetch(&slots.words, home(slots, key));
            let waited = std::mem::replace(&mut ring[count % RING], key);
            if let Some(id) = count.checked_sub(RING) {
                place(slots, waited, id);
            }
            count += 1;
        }
        for id in count.saturating_sub(RING)..count {
            place(slots, ring[id % RING], id);
        }
        slots.room = room_in(length);
        Ok(())
    }
}
