//! A set of names, which are numbered in the order in which they are first added.
//!
//! In a large hash table, a lookup has three cache misses: for the slot, for the offset of the name, and for its text.
//! This table looks names up in batches, so that the misses of different names overlap.

use std::hash::BuildHasher;

use std::hint::black_box;

use compact_str::CompactString;

/// The low bits of a slot hold a name's number plus one, and the other bits hold part of its hash. An empty slot is 0.
const NUMBER_BITS: u32 = 27;
const NUMBER: u32 = (1 << NUMBER_BITS) - 1;

/// The names are stored one after another in one string. Each name needs 12 to 20 bytes in addition to its text.
#[derive(Default)]
pub struct Names {
    text: String,
    ends: Vec<u32>,
    /// A hash table with linear probing, which is at most half full.
    slots: Vec<u32>,
    /// The hasher has a random key, so that a file cannot be crafted to cause collisions.
    hasher: search_trace::Keyed,
}

impl Names {
    /// A good number of names to add in one call.
    pub const BATCH: usize = 128;

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&str> {
        let end = *self.ends.get(number as usize)?;
        Some(&self.text[self.start(number)..end as usize])
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).filter_map(|number| self.get(number))
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.probe(name, BuildHasher::hash_one(&self.hasher, name)).ok()
    }

    /// Adds any of `names` that are new, and appends the number of each name to `numbers`. Returns `None` if there
    /// would be 2^27 names, or 4 GiB of text.
    pub fn add(&mut self, names: &[CompactString], numbers: &mut Vec<u32>) -> Option<()> {
        if 2 * (self.len() + names.len()) > self.slots.len() {
            self.grow(names.len());
        }
        let hashes = Vec::from_iter(
            names.iter().map(|name| BuildHasher::hash_one(&self.hasher, name.as_str())),
        );
        let likely =
            Vec::from_iter(hashes.iter().map(|&hash| self.slots[self.home(hash)] & NUMBER));
        self.fetch(likely.iter().map(|number| number.saturating_sub(1)));
        for (name, hash) in names.iter().zip(hashes) {
            let number =
                self.probe(name, hash).or_else(|slot| self.insert(name, hash, slot).ok_or(()));
            numbers.push(number.ok()?);
        }
        Some(())
    }

    /// Loads the names with these numbers into the CPU cache.
    #[inline]
    pub fn fetch(&self, numbers: impl Iterator<Item = u32> + Clone) {
        let ends =
            numbers.map(|number| self.ends.get(number as usize).map_or(0, |&end| end as usize));
        black_box(ends.clone().fold(0, |all, end| all | end));
        let last_letters = ends.map(|end| self.text.as_bytes().get(end.wrapping_sub(1)));
        black_box(last_letters.fold(0, |all, letter| all | letter.unwrap_or(&0)));
    }

    /// Returns the number of `name`, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, name: &str, hash: u64) -> Result<u32, usize> {
        let mut at = self.home(hash);
        while let Some(&slot @ 1..) = self.slots.get(at) {
            let number = (slot & NUMBER) - 1;
            if slot == entry(hash, number) && self.get(number) == Some(name) {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        Err(at)
    }

    fn insert(&mut self, name: &str, hash: u64, slot: usize) -> Option<u32> {
        let number = Some(self.len() as u32).filter(|&number| number < NUMBER)?;
        self.ends.push((self.text.len() + name.len()).try_into().ok()?);
        self.text.push_str(name);
        self.slots[slot] = entry(hash, number);
        Some(number)
    }

    /// Rebuilds the table with room for `more` names. The old table is freed first, to keep the peak memory low.
    #[cold]
    fn grow(&mut self, more: usize) {
        self.slots = Vec::new();
        self.slots = vec![0; (2 * (self.len() + more)).next_power_of_two()];
        for first in (0..self.len() as u32).step_by(Self::BATCH) {
            let names = (first..).take(Self::BATCH).map_while(|number| self.get(number));
            let hashes =
                Vec::from_iter(names.map(|name| BuildHasher::hash_one(&self.hasher, name)));
            black_box(hashes.iter().fold(0, |all, &hash| all | self.slots[self.home(hash)]));
            for (number, hash) in (first..).zip(hashes) {
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = (at + 1) & (self.slots.len() - 1);
                }
                self.slots[at] = entry(hash, number);
            }
        }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        hash as usize & self.slots.len().saturating_sub(1)
    }

    #[inline]
    fn start(&self, number: u32) -> usize {
        number.checked_sub(1).map_or(0, |before| self.ends[before as usize] as usize)
    }
}

#[inline]
fn entry(hash: u64, number: u32) -> u32 {
    (hash >> 32) as u32 & !NUMBER | (number + 1)
}
