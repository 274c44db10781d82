//! The default store: a hash table with open addressing and linear probing, and four bytes per
//! slot.
//!
//! In a table of 2^k slots, an id needs only k bits. The other 32 − k bits hold a tag taken from
//! the hash, which avoids most comparisons of states. An empty slot is zero. When the table grows,
//! it is rebuilt from the registry, so the old table can be freed before the new one is allocated.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::sealed::Keys;
use super::{Id, Lookup};
use crate::hints;
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
use crate::space::StateSpace;

/// A hash table, which works for any space. A large table uses 8 to 16 bytes per state.
///
/// States are always compared for equality, so a poor hash function makes a search slower but never
/// wrong.
#[derive(Clone, Copy, Debug)]
pub struct Hashed<H = Unkeyed>(H);

impl Default for Hashed {
    fn default() -> Self {
        Self(Unkeyed)
    }
}

impl Hashed {
    /// Creates a store with a fast hasher that has no random key. It works best for small states.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<H: BuildHasher + Clone> Hashed<H> {
    /// Creates a store with the given hasher. If states come from untrusted files, use a hasher
    /// with a random key, such as `ahash::RandomState`.
    pub fn with_hasher(hasher: H) -> Self {
        Self(hasher)
    }
}

/// The default hasher.
#[derive(Clone, Copy, Debug)]
pub struct Unkeyed;

impl<S: StateSpace> Keys<S> for Hashed {
    /// The top bits of a key choose its slot. The hasher multiplies and then rotates, so undoing
    /// the rotation restores the top bits of the product. Those bits depend on every bit of the
    /// input, and they spread consecutive integers evenly.
    #[inline]
    fn key(&self, _: &S, state: &S::State) -> u64 {
        FxBuildHasher.hash_one(state).rotate_right(26)
    }

    /// Packed fields also use the high bits of a word. Combining the two halves of each 128-bit
    /// product lets those bits affect the whole hash.
    #[inline]
    fn key_of_words(&self, words: &[u64]) -> u64 {
        let fold = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * u128::from(GOLDEN);
            product as u64 ^ (product >> 64) as u64
        };
        words.iter().fold(GOLDEN.rotate_left(32), fold).wrapping_mul(GOLDEN)
    }
}

impl<S: StateSpace, H: BuildHasher> Keys<S> for Hashed<H> {
    /// Multiplying mixes the low bits into the top bits, in case the hasher's top bits are weak.
    #[inline]
    fn key(&self, _: &S, state: &S::State) -> u64 {
        self.0.hash_one(state).rotate_right(26).wrapping_mul(GOLDEN)
    }

    #[inline]
    fn key_of_words(&self, words: &[u64]) -> u64 {
        self.0.hash_one(words).rotate_right(26).wrapping_mul(GOLDEN)
    }
}

/// 2^64 divided by the golden ratio, the usual multiplier for Fibonacci hashing.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
const FIRST_SLOTS: usize = 256;
/// The sizes of small tables. A table that fits in the processor's cache is kept sparse and grows
/// in large steps. At these sizes, mispredicted probes and rebuilds cost more than the extra memory
/// does.
const SMALL_SIZES: [usize; 4] = [FIRST_SLOTS, 1 << 12, 1 << 16, 1 << 19];

/// Returns the number of states that a table with this many slots may hold.
fn max_states_in(slots: usize) -> usize {
    match slots {
        ..=0x1000 => slots / 8,
        0x1001..=0x1_0000 => slots / 4,
        _ => slots / 2,
    }
}

/// Returns the first slot to probe for `key`.
#[inline]
pub(super) fn home_slot(key: u64, slots: usize) -> usize {
    (((key >> 32) * slots as u64) >> 32) as usize
}

#[derive(Default)]
pub(super) struct HashTable {
    pub slots: Vec<u32>,
    /// How many states the table may hold beyond its usual limit, while it waits to be grown on all threads.
    slack: usize,
}

impl HashTable {
    /// Returns the mask for the bits of a slot that hold the id.
    #[inline]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline]
    fn tag(&self, key: u64) -> u32 {
        key as u32 & !(self.mask() as u32)
    }

    /// Returns the id of the state that has this key and satisfies `is_match`. If there is none,
    /// returns the slot that the state would take.
    #[inline]
    pub fn find(&self, key: u64, is_match: impl Fn(Id) -> bool) -> Lookup {
        let (mask, tag, mut slot) = (self.mask(), self.tag(key), home_slot(key, self.slots.len()));
        loop {
            let word = match self.slots.get(slot) {
                None | Some(0) => return Lookup::Vacant(slot),
                Some(word) => word ^ tag,
            };
            if word as usize <= mask && is_match(word - 1) {
                return Lookup::Known(word - 1);
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline]
    pub fn occupy(&mut self, slot: usize, key: u64, id: Id) {
        self.slots[slot] = self.tag(key) | (id + 1);
    }

    /// Undoes the most recent `occupy`, which cannot break a probe sequence. The slot is identified
    /// by its id alone, so it is found even if the state's hash has changed.
    #[inline]
    pub fn vacate(&mut self, key: u64, id: Id) {
        let (mask, mut slot) = (self.mask(), home_slot(key, self.slots.len()));
        while self.slots[slot] & mask as u32 != id + 1 {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = 0;
    }

    /// Grows the table, if necessary, to hold one more than `states` states. `key_of` returns the
    /// key of each existing id. Returns the number of states that the table can hold.
    pub fn grow(
        &mut self,
        states: usize,
        key_of: impl Fn(usize) -> u64,
        meter: &mut Meter,
    ) -> Step<usize> {
        let limit = max_states_in(self.slots.len()) + self.slack.min(self.slots.len() / 8);
        if limit > states {
            return Ok(limit);
        }
        let least = (2 * states + 2).next_power_of_two().max(FIRST_SLOTS);
        let sparse = SMALL_SIZES.into_iter().find(|&slots| max_states_in(slots) > states);
        let mut length = sparse.filter(|slots| slots * 16 <= meter.headroom()).unwrap_or(least);
        while max_states_in(length) <= states {
            length *= 2;
        }
        meter.refill(&mut self.slots, length, || 0)?;
        // Prefetch the slots for a batch of keys, and then fill them.
        let mut keys = [0; 64];
        for first in (0..states).step_by(keys.len()) {
            meter.tick(first + keys.len() - 1)?;
            for (key, id) in keys.iter_mut().zip(first..states) {
                *key = key_of(id);
                hints::prefetch(&self.slots, home_slot(*key, length));
            }
            keys.iter().zip(first..states).for_each(|(&key, id)| self.add(key, id as Id));
        }
        Ok(max_states_in(length))
    }

    /// Grows a large table, if necessary, so that it has room for `more` states that may be new.
    /// Each thread fills one range of the slots.
    pub fn grow_on_all_threads(
        &mut self,
        states: usize,
        more: usize,
        key_of: impl Fn(usize) -> u64 + Sync,
        meter: &mut Meter,
    ) -> Step {
        self.slack = more;
        let length = (2 * (states + more - more.min(self.slots.len() / 8))).next_power_of_two();
        if length <= self.slots.len().max(SMALL_SIZES[3]) || length > u32::MAX as usize {
            return Ok(());
        }
        meter.refill_untouched(&mut self.slots, length)?;
        let (clock, size, mask) = (meter.share(), length.div_ceil(threads()), self.mask() as u32);
        let parts = self.slots.chunks_mut(size).zip((0..).step_by(size)).collect();
        let spilled = map_on_all_threads(parts, &|(part, offset): (&mut [u32], usize)| {
            // Write to each page first, because a page that is read before it is written causes two
            // page faults.
            part.iter_mut().step_by(1024).for_each(|word| *word = 0);
            let (mut own, mut spilled) = ([(0, 0); 128], Vec::new());
            for first in (0..states).step_by(own.len()) {
                if first % 4096 == 0 && clock.poll().is_err() {
                    break;
                }
                let mut count = 0;
                for id in first..states.min(first + own.len()) {
                    let key = key_of(id);
                    let slot = home_slot(key, length).wrapping_sub(offset);
                    own[count % own.len()] = (slot, key as u32 & !mask | (id as u32 + 1));
                    count += usize::from(slot < part.len());
                }
                own[..count].iter().for_each(|&(slot, _)| hints::prefetch(part, slot));
                for &(slot, word) in &own[..count] {
                    match part[slot..].iter_mut().find(|other| **other == 0) {
                        Some(vacant) => *vacant = word,
                        None => spilled.push((word & mask) - 1),
                    }
                }
            }
            spilled
        });
        // Insert the states whose probes ran past the end of their thread's range.
        spilled.into_iter().flatten().for_each(|id| self.add(key_of(id as usize), id));
        meter.poll().map(drop)
    }

    #[inline]
    fn add(&mut self, key: u64, id: Id) {
        if let Lookup::Vacant(slot) = self.find(key, |_| false) {
            self.occupy(slot, key, id);
        }
    }
}
