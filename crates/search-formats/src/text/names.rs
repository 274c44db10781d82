//! Distinct names, numbered in the order of their first mention.
//!
//! In a large table a look-up waits for memory three times: for its slot, for where the name ends, and for its
//! letters. The table is our own so that a batch of names can wait for each of the three together.

use std::hash::BuildHasher;

use std::hint::black_box;

use compact_str::CompactString;

/// A slot has a name's number plus one in this many bits, and some of its hash in the others. 0 is empty.
const NUMBER_BITS: u32 = 27;
const NUMBER: u32 = (1 << NUMBER_BITS) - 1;

/// The names lie end to end in one string, so each takes its letters and 12 to 20 bytes more.
#[derive(Default)]
pub struct Names {
    text: String,
    ends: Vec<u32>,
    /// Probed in order, and at most half full.
    slots: Vec<u32>,
    /// The names come from a file, so it is keyed.
    hasher: search_trace::Keyed,
}

impl Names {
    /// How many names it pays to add at a time.
    pub const BATCH: usize = 128;

    pub fn len(&self) -> usize {
        self.ends.len()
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

    /// Appends to `numbers` that of each of `names`, which is added if need be. `None` if there would be
    /// 2^27 names, or 4 GiB of them.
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

    /// Brings the names with these numbers into the cache.
    #[inline]
    pub fn fetch(&self, numbers: impl Iterator<Item = u32> + Clone) {
        let ends =
            numbers.map(|number| self.ends.get(number as usize).map_or(0, |&end| end as usize));
        black_box(ends.clone().fold(0, |all, end| all | end));
        let last_letters = ends.map(|end| self.text.as_bytes().get(end.wrapping_sub(1)));
        black_box(last_letters.fold(0, |all, letter| all | letter.unwrap_or(&0)));
    }

    /// The number of `name`, or else the slot for it.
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

    /// The old table is dropped first, and the names are taken in order from their string.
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
