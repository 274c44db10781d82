//! Estimates the heap memory of a state from the data that the state passes to a hasher.
//!
//! `Hash` reveals every item of a state and the length of every list. It does not reveal the spare
//! capacity of a list or the nodes of a tree, so the estimate adds a margin for those.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::space::StateSpace;

/// The size of a list's pointer, length and capacity.
const HEADER: usize = 3 * size_of::<usize>();

/// Returns the heap bytes that an unpacked `state` uses, including the allocator's overhead.
#[inline]
pub(crate) fn heap_usage<S: StateSpace>(space: &S, state: &S::State) -> usize {
    let declared = space.heap_bytes(state);
    if const { std::mem::needs_drop::<S::State>() } {
        let address = std::ptr::from_ref(state).addr();
        let mut counter =
            SizeCounter { inline: address..address + size_of_val(state), ..SizeCounter::default() };
        state.hash(&mut counter);
        counter.total(declared)
    } else {
        declared
    }
}

/// Returns the memory that common allocators use for a request of `bytes`. They add one word, round
/// up to a multiple of 16, and use at least 32 bytes.
fn allocation_size(bytes: usize) -> usize {
    (bytes + 8).next_multiple_of(16).max(32)
}

/// A hasher that counts the data that it receives.
#[derive(Default)]
struct SizeCounter {
    /// The addresses of the state itself. Data in this range is not on the heap.
    inline: Range<usize>,
    items: usize,
    bytes: usize,
    /// Lists of integers reach the hasher as whole slices. These fields hold the number of slices,
    /// their total size, the size of their allocations, and the end address of the last slice.
    slices: usize,
    slice_bytes: usize,
    slice_blocks: usize,
    slice_end: usize,
    /// Each `usize` is either the length of another kind of list or an ordinary number. These
    /// fields hold the count of those values, their sum, and the last value if nothing has followed
    /// it.
    lengths: usize,
    length_sum: usize,
    last: Option<usize>,
}

impl SizeCounter {
    fn total(self, declared: usize) -> usize {
        // If the values add up to more than the number of items, they cannot all be lengths.
        let lists = match self.length_sum <= self.items {
            true => self.lengths,
            false => (self.inline.len() / HEADER).saturating_sub(self.slices).min(self.lengths),
        };
        let numbers = (self.lengths - lists) * size_of::<usize>();
        let rest = (self.bytes + numbers + HEADER * (lists + self.slices))
            .saturating_sub(self.inline.len());
        let blocks = lists.max(1);
        let taken = self.slice_blocks
            + if rest > 0 { blocks * allocation_size(rest * 3 / 2 / blocks) } else { 0 };
        // A space that implements `heap_bytes` already accounts for capacity and shared data, so
        // add only the allocator's overhead.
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

impl Hasher for SizeCounter {
    scalars!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    /// An `isize` is usually the discriminant of an enum, which takes about one byte.
    fn write_isize(&mut self, _: isize) {
        self.write_u8(0);
    }

    fn write_usize(&mut self, length: usize) {
        let length = length.min(u32::MAX as usize);
        (self.items, self.lengths) = (self.items + 1, self.lengths + 1);
        (self.length_sum, self.last) = (self.length_sum.wrapping_add(length), Some(length));
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some(length) = self.last.take() {
            (self.lengths, self.length_sum) =
                (self.lengths - 1, self.length_sum.wrapping_sub(length));
        }
        let start = bytes.as_ptr().addr();
        // An array that directly follows another in memory belongs to the same allocation.
        if self.inline.contains(&start)
            || !bytes.is_empty() && start.wrapping_sub(self.slice_end) < 8
        {
            self.bytes += bytes.len();
        } else {
            (self.slices, self.slice_bytes) = (self.slices + 1, self.slice_bytes + bytes.len());
            self.slice_blocks += if bytes.is_empty() { 0 } else { allocation_size(bytes.len()) };
        }
        self.slice_end = start + bytes.len();
    }

    fn finish(&self) -> u64 {
        0
    }
}
