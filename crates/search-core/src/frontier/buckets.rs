//! A bucket queue for small integer priorities. It needs no comparisons, and uses four bytes per
//! entry.

use crate::runtime::{Meter, Step};
use crate::store::Id;

/// The states that have the same priority and estimate. The newest state is removed first.
struct Bucket<C> {
    ids: Vec<Id>,
    /// The priority and the estimate that this bucket's position stands for.
    label: (C, C),
}

/// The buckets of one priority, indexed by estimate.
struct Row<C> {
    buckets: Vec<Bucket<C>>,
    /// All the buckets before this index are empty.
    first: usize,
}

/// The buckets, indexed by priority and then by estimate.
pub struct Buckets<C> {
    rows: Vec<Row<C>>,
    /// All the rows before this index are empty.
    first: usize,
    bytes: usize,
}

impl<C: Copy> Buckets<C> {
    /// Priorities and estimates must be less than this.
    pub(crate) const LIMIT: u64 = 1024;

    pub(crate) fn new() -> Self {
        Self { rows: Vec::new(), first: usize::MAX, bytes: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        (row, column): (usize, usize),
        label: (C, C),
        id: Id,
        meter: &mut Meter,
    ) -> Step {
        let bucket = self.rows.get(row).and_then(|row| row.buckets.get(column));
        if bucket.is_none_or(|bucket| bucket.ids.len() == bucket.ids.capacity()) {
            let (before, grown) = (meter.bytes, self.grow(row, column, label, meter));
            self.bytes += meter.bytes - before;
            grown?;
        }
        self.first = self.first.min(row);
        let row = &mut self.rows[row];
        row.first = row.first.min(column);
        let bucket = &mut row.buckets[column];
        bucket.label = label;
        bucket.ids.push(id);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, row: usize, column: usize, label: (C, C), meter: &mut Meter) -> Step {
        while self.rows.len() <= row {
            meter.push(&mut self.rows, Row { buckets: Vec::new(), first: usize::MAX })?;
        }
        let buckets = &mut self.rows[row].buckets;
        let missing = (column + 1).saturating_sub(buckets.len());
        meter.reserve(buckets, missing)?;
        buckets.resize_with(buckets.len() + missing, || Bucket { ids: Vec::new(), label });
        meter.reserve(&mut buckets[column].ids, 1)
    }

    /// Removes the first entry. Returns its priority and estimate, its id, and the next id in the
    /// same bucket if there is one.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<((C, C), Id, Option<Id>)> {
        loop {
            let row = self.rows.get_mut(self.first)?;
            while let Some(bucket) = row.buckets.get_mut(row.first) {
                if let Some(id) = bucket.ids.pop() {
                    return Some((bucket.label, id, bucket.ids.last().copied()));
                }
                row.first += 1;
            }
            self.first += 1;
        }
    }

    /// Returns every entry, in the order in which they would be removed.
    pub(crate) fn iter(&self) -> impl Iterator<Item = ((C, C), Id)> {
        let buckets = self.rows.iter().flat_map(|row| &row.buckets);
        buckets.flat_map(|bucket| bucket.ids.iter().rev().map(|&id| (bucket.label, id)))
    }

    /// Empties the buckets, and returns the number of bytes that stay allocated.
    pub(crate) fn clear(&mut self) -> usize {
        for row in self.rows.iter_mut().skip(self.first) {
            row.buckets.iter_mut().skip(row.first).for_each(|bucket| bucket.ids.clear());
            row.first = usize::MAX;
        }
        self.first = usize::MAX;
        self.bytes
    }
}
