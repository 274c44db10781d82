//! The frontier of a best-first search.
//!
//! The least priority comes first; among equals the least estimate, which is the deepest state;
//! then the newest. Entries go into buckets for as long as priorities are small whole numbers, and
//! into a calendar from the first one that is not.

use std::cmp::Ordering;

use super::buckets::Buckets;
use super::calendar::Calendar;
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

impl<C: Copy> Entry<C> {
    /// A copy made field by field. A wider load would have to wait for the stores that made it.
    #[inline(always)]
    pub(super) fn read(&self) -> Self {
        Self { priority: self.priority, estimate: self.estimate, id: self.id }
    }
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
    /// With no branch, since which field decides cannot be predicted.
    #[inline]
    fn lt(&self, other: &Self) -> bool {
        let by_estimate = (self.estimate > other.estimate)
            | (self.estimate == other.estimate) & (self.id < other.id);
        (self.priority > other.priority) | (self.priority == other.priority) & by_estimate
    }

    #[inline]
    fn gt(&self, other: &Self) -> bool {
        other.lt(self)
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        !other.lt(self)
    }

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
    calendar: Calendar<C>,
    uses_calendar: bool,
}

impl<C: Cost> OpenList<C> {
    pub(crate) fn new() -> Self {
        Self { buckets: Buckets::new(), calendar: Calendar::new(), uses_calendar: false }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        if !self.uses_calendar {
            let small = |cost: C| cost.to_integer().filter(|&n| n < Buckets::<C>::LIMIT);
            if let (Some(row), Some(column)) = (small(entry.priority), small(entry.estimate)) {
                let label = (entry.priority, entry.estimate);
                return self.buckets.push((row as usize, column as usize), label, entry.id, meter);
            }
            self.move_to_calendar(meter)?;
        }
        self.calendar.push(entry, meter)
    }

    /// Removes the first entry, and tells `upcoming` of an id that is likely to be wanted soon.
    /// Entries that are `stale` may be passed over.
    #[inline]
    pub(crate) fn pop(
        &mut self,
        upcoming: impl FnOnce(Id),
        stale: impl Fn(Id) -> bool,
    ) -> Option<Entry<C>> {
        if self.uses_calendar {
            return self.calendar.pop(stale);
        }
        let ((priority, estimate), id, next) = self.buckets.pop()?;
        next.map(upcoming);
        Some(Entry { priority, estimate, id })
    }

    /// Every entry, in the order in which they would be removed.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = Entry<C>> {
        let bucketed =
            self.buckets.iter().map(|((priority, estimate), id)| Entry { priority, estimate, id });
        bucketed.chain(self.calendar.in_order())
    }

    /// Empties the list and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.calendar.clear();
        self.uses_calendar = false;
    }

    #[cold]
    fn move_to_calendar(&mut self, meter: &mut Meter) -> Step {
        for ((priority, estimate), id) in self.buckets.iter() {
            self.calendar.push(Entry { priority, estimate, id }, meter)?;
        }
        self.buckets.clear();
        self.uses_calendar = true;
        Ok(())
    }
}
