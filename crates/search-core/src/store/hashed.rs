//! The default store: open addressing with linear probing, four bytes a slot.
//!
//! In a table of 2^k slots an id needs only k bits, so the other 32 − k hold a tag from the hash,
//! which spares most comparisons of states. Zero is the empty slot. The table is rebuilt from the
//! registry when it grows, so the old one is freed before the new one is made.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::sealed::Keys;
use super::{Id, Lookup};
use crate::hints;
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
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

/// The default hasher.
#[derive(Clone, Copy, Debug)]
pub struct Unkeyed;

impl<S: StateSpace> Keys<S> for Hashed {
    /// A key's top bits choose its slot. The hasher multiplies and then rotates. Rotating back puts
    /// the product's top bits on top: they depend on every bit, and spread a range of integers evenly.
    #[inline]
    fn key(&self, _: &S, state: &S::State) -> u64 {
        FxBuildHasher.hash_one(state).rotate_right(26)
    }

    /// Packed fields fill the high bits too, so each product is folded to bring those down.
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
    /// A product carries the other bits up, for a hasher that may be weak at the top.
    #[inline]
    fn key(&self, _: &S, state: &S::State) -> u64 {
        self.0.hash_one(state).rotate_right(26).wrapping_mul(GOLDEN)
    }

    #[inline]
    fn key_of_words(&self, words: &[u64]) -> u64 {
        self.0.hash_one(words).rotate_right(26).wrapping_mul(GOLDEN)
    }
}

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
const FIRST_SLOTS: usize = 256;
/// While a table fits the cache it stays sparse and grows in leaps, since there a mispredicted probe and a
/// rebuild cost more than the memory does.
const SMALL_SIZES: [usize; 4] = [FIRST_SLOTS, 1 << 12, 1 << 16, 1 << 19];

fn room_in(slots: usize) -> usize {
    match slots {
        ..=0x1000 => slots / 8,
        0x1001..=0x1_0000 => slots / 4,
        _ => slots / 2,
    }
}

/// The slot at which a search for `key` begins.
#[inline]
pub(super) fn home(key: u64, slots: usize) -> usize {
    (((key >> 32) * slots as u64) >> 32) as usize
}

#[derive(Default)]
pub(super) struct HashTable {
    pub slots: Vec<u32>,
}

impl HashTable {
    /// The bits of a slot that hold the id.
    #[inline]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline]
    fn tag(&self, key: u64) -> u32 {
        key as u32 & !(self.mask() as u32)
    }

    /// Finds the state with this key for which `is_it` holds, or the slot that it would take.
    #[inline]
    pub fn find(&self, key: u64, is_it: impl Fn(Id) -> bool) -> Lookup {
        let (mask, tag, mut slot) = (self.mask(), self.tag(key), home(key, self.slots.len()));
        loop {
            let word = match self.slots.get(slot) {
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
    pub fn occupy(&mut self, slot: usize, key: u64, id: Id) {
        self.slots[slot] = self.tag(key) | (id + 1);
    }

    /// Undoes the last `occupy`, which breaks no probe sequence. The slot is sought by id alone, so it
    /// is found even if the state's hash has changed.
    #[inline]
    pub fn vacate(&mut self, key: u64, id: Id) {
        let (mask, mut slot) = (self.mask(), home(key, self.slots.len()));
        while self.slots[slot] & mask as u32 != id + 1 {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = 0;
    }

    /// Makes room for one more than `states`, whose keys `key_of` gives. Returns how many will fit.
    pub fn grow(
        &mut self,
        states: usize,
        key_of: impl Fn(usize) -> u64,
        meter: &mut Meter,
    ) -> Step<usize> {
        if room_in(self.slots.len()) > states {
            return Ok(room_in(self.slots.len()));
        }
        let least = (2 * states + 2).next_power_of_two().max(FIRST_SLOTS);
        let roomy = SMALL_SIZES.into_iter().find(|&slots| room_in(slots) > states);
        let mut length = roomy.filter(|slots| slots * 16 <= meter.headroom()).unwrap_or(least);
        while room_in(length) <= states {
            length *= 2;
        }
        meter.refill(&mut self.slots, length, || 0)?;
        // The slots of a few keys are fetched together, and then filled.
        let mut keys = [0; 64];
        for first in (0..states).step_by(keys.len()) {
            meter.tick(first + keys.len() - 1)?;
            for (key, id) in keys.iter_mut().zip(first..states) {
                *key = key_of(id);
                hints::prefetch(&self.slots, home(*key, length));
            }
            keys.iter().zip(first..states).for_each(|(&key, id)| self.add(key, id as Id));
        }
        Ok(room_in(length))
    }

    /// Makes room in a large table for `more` than `states`. Each thread fills a part of the slots.
    pub fn grow_on_all_threads(
        &mut self,
        states: usize,
        more: usize,
        key_of: impl Fn(usize) -> u64 + Sync,
        meter: &mut Meter,
    ) -> Step {
        let length = (2 * (states + more)).next_power_of_two();
        if length <= self.slots.len().max(SMALL_SIZES[3]) || length > u32::MAX as usize {
            return Ok(());
        }
        meter.refill_untouched(&mut self.slots, length)?;
        let (clock, size, mask) = (meter.share(), length.div_ceil(threads()), self.mask() as u32);
        let parts = self.slots.chunks_mut(size).zip((0..).step_by(size)).collect();
        let spilled = map_on_all_threads(parts, &|(part, offset): (&mut [u32], usize)| {
            // A page that is read before it is written is mapped twice.
            part.iter_mut().step_by(1024).for_each(|word| *word = 0);
            let (mut own, mut spilled) = ([(0, 0); 128], Vec::new());
            for first in (0..states).step_by(own.len()) {
                if first % 4096 == 0 && clock.poll().is_err() {
                    break;
                }
                let mut count = 0;
                for id in first..states.min(first + own.len()) {
                    let key = key_of(id);
                    let slot = home(key, length).wrapping_sub(offset);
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
        // These ran off the end of their part.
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
