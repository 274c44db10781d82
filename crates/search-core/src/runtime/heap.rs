//! Estimates the heap memory of a state from what it feeds a hasher.
//!
//! `Hash` shows every item of a state and the length of every list. It hides the capacity of a list and the
//! nodes of a tree, so those get a margin.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::space::StateSpace;

/// A list's pointer, length and capacity.
const HEADER: usize = 3 * size_of::<usize>();

/// What keeping `state` as it is takes on the heap, with what the allocator adds.
#[inline]
pub(crate) fn footprint<S: StateSpace>(space: &S, state: &S::State) -> usize {
    let declared = space.heap_bytes(state);
    if const { std::mem::needs_drop::<S::State>() } {
        let address = std::ptr::from_ref(state).addr();
        let mut tally = Tally { inline: address..address + size_of_val(state), ..Tally::default() };
        state.hash(&mut tally);
        tally.total(declared)
    } else {
        declared
    }
}

/// What the usual allocators take for `bytes`: a word more, in steps of 16, and 32 at least.
fn block(bytes: usize) -> usize {
    (bytes + 8).next_multiple_of(16).max(32)
}

#[derive(Default)]
struct Tally {
    /// Where the state itself lies.
    inline: Range<usize>,
    items: usize,
    bytes: usize,
    /// Lists of integers, which are shown whole: how many, their bytes, their blocks, and where the last ended.
    slices: usize,
    slice_bytes: usize,
    slice_blocks: usize,
    slice_end: usize,
    /// Each `usize` is the length of some other list, or else a number. How many, their sum, and the last
    /// if nothing has followed it.
    lengths: usize,
    listed: usize,
    last: Option<usize>,
}

impl Tally {
    fn total(self, declared: usize) -> usize {
        // Lengths cannot promise more items than there are.
        let lists = match self.listed <= self.items {
            true => self.lengths,
            false => (self.inline.len() / HEADER).saturating_sub(self.slices).min(self.lengths),
        };
        let numbers = (self.lengths - lists) * size_of::<usize>();
        let rest = (self.bytes + numbers + HEADER * (lists + self.slices))
            .saturating_sub(self.inline.len());
        let blocks = lists.max(1);
        let taken =
            self.slice_blocks + if rest > 0 { blocks * block(rest * 3 / 2 / blocks) } else { 0 };
        // A space that counts its own bytes has counted capacities, and knows what its states share.
        let margin = self.slice_blocks - self.slice_bytes + if rest > 0 { blocks * 16 } else { 0 };
        if declared > 0 { declared + margin } else { taken }
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, _: $type) {
            (self.items, self.bytes, self.last) = (self.items + 1, self.bytes + size_of::<$type>(), None);
        }
    )*};
}

impl Hasher for Tally {
    scalars!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    /// An enum's variant, as a rule.
    fn write_isize(&mut self, _: isize) {
        self.write_u8(0);
    }

    fn write_usize(&mut self, length: usize) {
        let length = length.min(u32::MAX as usize);
        (self.items, self.lengths) = (self.items + 1, self.lengths + 1);
        (self.listed, self.last) = (self.listed.wrapping_add(length), Some(length));
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some(length) = self.last.take() {
            (self.lengths, self.listed) = (self.lengths - 1, self.listed.wrapping_sub(length));
        }
        let start = bytes.as_ptr().addr();
        // An array that directly follows another is in the same block.
        if self.inline.contains(&start)
            || !bytes.is_empty() && start.wrapping_sub(self.slice_end) < 8
        {
            self.bytes += bytes.len();
        } else {
            (self.slices, self.slice_bytes) = (self.slices + 1, self.slice_bytes + bytes.len());
            self.slice_blocks += if bytes.is_empty() { 0 } else { block(bytes.len()) };
        }
        self.slice_end = start + bytes.len();
    }

    fn finish(&self) -> u64 {
        0
    }
}
