//! The priority queue of the heuristics' own shortest-path computations.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The estimate for a state from which no goal can be reached. No estimate is greater.
pub const DEAD_END: u32 = 1 << 31;
/// The cost of something that has not been reached.
pub(super) const INFINITE: u32 = u32::MAX;

const BUCKETS: usize = 256;

/// Adds two finite costs. The sum is at most [`DEAD_END`], and lowering an estimate keeps it admissible.
#[inline]
pub(super) fn add(a: u32, b: u32) -> u32 {
    a.saturating_add(b).min(DEAD_END)
}

/// A queue of items with costs. Small costs go into buckets, and the others into a heap.
pub(super) struct Queue {
    buckets: Box<[Vec<u32>; BUCKETS]>,
    lowest: usize,
    bucketed: usize,
    heap: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Default for Queue {
    fn default() -> Self {
        let buckets = Box::new(std::array::from_fn(|_| Vec::new()));
        Self { buckets, lowest: BUCKETS, bucketed: 0, heap: BinaryHeap::new() }
    }
}

impl Queue {
    #[inline]
    pub fn push(&mut self, cost: u32, item: u32) {
        match self.buckets.get_mut(cost as usize) {
            Some(bucket) => {
                bucket.push(item);
                (self.lowest, self.bucketed) = (self.lowest.min(cost as usize), self.bucketed + 1);
            }
            None => self.heap.push(Reverse((cost, item))),
        }
    }

    /// Removes an item of the least cost, and returns it after its cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        while self.bucketed > 0 {
            if let Some(item) = self.buckets[self.lowest].pop() {
                self.bucketed -= 1;
                return Some((self.lowest as u32, item));
            }
            self.lowest += 1;
        }
        self.lowest = BUCKETS;
        self.heap.pop().map(|entry| entry.0)
    }
}
