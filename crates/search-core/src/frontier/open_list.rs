//! The frontier of a best-first search.
//!
//! The least priority comes first; among equals the least estimate, which is the deepest state;
//! then the newest. Entries go into buckets for as long as priorities are small whole numbers, and
//! into a binary heap from the first one that is not.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::buckets::Buckets;
use crate::cost::{Cost, order};
use crate::runtime::{Meter, Step};
use crate::store::Id;

/// A state's place in the open list. The greater entry is expanded first.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C> {
    pub(crate) priority: C,
    pub(crate) estimate: C,
    pub(crate) id: Id,
}

impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        order(other.priority, self.priority)
            .then_with(|| order(other.estimate, self.estimate))
            .then_with(|| self.id.cmp(&other.id))
    }
}

impl<C: Cost> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Entry<C> {}

pub struct OpenList<C> {
    buckets: Buckets<C>,
    heap: BinaryHeap<Entry<C>>,
    uses_heap: bool,
}

impl<C: Cost> OpenList<C> {
    pub(crate) fn new() -> Self {
        Self { buckets: Buckets::new(), heap: BinaryHeap::new(), uses_heap: false }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        if !self.uses_heap {
            let small = |cost: C| cost.to_integer().filter(|&n| n < Buckets::<C>::LIMIT);
            if let (Some(row), Some(column)) = (small(entry.priority), small(entry.estimate)) {
                let label = (entry.priority, entry.estimate);
                return self.buckets.push((row as usize, column as usize), label, entry.id, meter);
            }
            self.move_to_heap(meter)?;
        }
        if self.heap.len() == self.heap.capacity() {
            self.grow_heap(1, meter)?;
        }
        self.heap.push(entry);
        Ok(())
    }

    /// Removes the first entry, and tells `upcoming` of an id that is likely to be wanted soon.
    #[inline]
    pub(crate) fn pop(&mut self, upcoming: impl FnOnce(Id)) -> Option<Entry<C>> {
        if self.uses_heap {
            return self.heap.pop();
        }
        let ((priority, estimate), id, next) = self.buckets.pop()?;
        next.map(upcoming);
        Some(Entry { priority, estimate, id })
    }

    /// Every entry, in the order in which they would be removed.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = Entry<C>> {
        let bucketed =
            self.buckets.iter().map(|((priority, estimate), id)| Entry { priority, estimate, id });
        bucketed.chain(self.heap.clone().into_sorted_vec().into_iter().rev())
    }

    /// Empties the list and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.heap.clear();
        self.uses_heap = false;
    }

    #[cold]
    fn move_to_heap(&mut self, meter: &mut Meter) -> Step {
        self.grow_heap(self.buckets.iter().count(), meter)?;
        let entries = self.buckets.iter();
        self.heap.extend(entries.map(|((priority, estimate), id)| Entry {
            priority,
            estimate,
            id,
        }));
        self.buckets.clear();
        self.uses_heap = true;
        Ok(())
    }

    #[cold]
    fn grow_heap(&mut self, additional: usize, meter: &mut Meter) -> Step {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        let grown = meter.reserve(&mut entries, additional);
        self.heap = entries.into();
        grown
    }
}
