//! The entries of an open list, and their order.

use std::cmp::Ordering;

use crate::cost::{Cost, order};
use crate::store::Id;

/// A state in the open list. The greatest entry is expanded first, so a lower priority value
/// compares as greater.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C> {
    pub(crate) priority: C,
    pub(crate) estimate: C,
    pub(crate) id: Id,
}

impl<C: Copy> Entry<C> {
    /// Copies the entry field by field. One wide load would stall until the narrow stores that
    /// wrote the entry had completed.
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
    /// Compares without branching, because the processor cannot predict which field decides.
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
