//! A priority queue for any type of cost. It combines a calendar queue (Brown 1988) with a binary
//! heap.
//!
//! The range of priorities is divided into equal intervals, called *days*. An entry for a future
//! day waits in that day's unsorted list. Only today's entries are kept in order. An entry that is
//! better than the top of the stack goes on the stack, which is the common case when A* heads
//! straight for the goal. Today's other entries go in the heap.
//!
//! Entries are removed in exactly the same order as from a single heap. In the worst case, for
//! example when costs are not numbers, the heap holds all the entries.

use std::collections::BinaryHeap;

use super::entry::Entry;
use crate::cost::Cost;
use crate::runtime::{Meter, Step, bytes_of};
use crate::store::Id;

/// The number of future days that have a list. The lists are reused as a ring buffer.
const DAYS: usize = 1024;
/// A heap with fewer entries than this is too small to benefit from being divided into days.
const SMALL_HEAP: usize = 8;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct List {
    first: u32,
    length: u32,
}

const EMPTY: List = List { first: NONE, length: 0 };

pub struct Calendar<C> {
    /// `stack` and `heap` hold the entries of today and of earlier days. The best entry of the
    /// stack is its last.
    stack: Vec<Entry<C>>,
    heap: BinaryHeap<Entry<C>>,
    /// The nodes of all the linked lists. Each has an entry and the index of the next node.
    links: Vec<(Entry<C>, u32)>,
    /// The first node of the list of unused nodes.
    unused: u32,
    lists: Vec<List>,
    /// One bit for each day, which is set if that day's list is not empty.
    busy: [u64; DAYS / 64],
    /// The total number of entries in the lists.
    waiting: usize,
    today: i64,
    /// The number of days in one unit of cost. It is 0 until the heap first grows, and a power of
    /// two after that.
    days_per_unit: f64,
    /// For integer costs, the day is the priority shifted right by `shift + 1` bits.
    shift: u32,
    /// The size of the heap at which the length of a day is chosen again.
    heap_limit: usize,
}

impl<C: Cost> Calendar<C> {
    pub(crate) fn new() -> Self {
        Self {
            stack: Vec::new(),
            heap: BinaryHeap::new(),
            links: Vec::new(),
            unused: NONE,
            lists: Vec::new(),
            busy: [0; DAYS / 64],
            waiting: 0,
            today: 0,
            days_per_unit: 0.0,
            shift: 63,
            heap_limit: SMALL_HEAP,
        }
    }

    #[inline]
    fn day_of(&self, entry: &Entry<C>) -> i64 {
        match entry.priority.to_integer() {
            Some(priority) => (priority >> 1 >> self.shift) as i64,
            None => entry
                .priority
                .to_float()
                .map_or(0, |priority| (priority * self.days_per_unit) as i64),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        let day = self.day_of(&entry);
        if day <= self.today && self.stack.last().is_none_or(|best| entry > *best) {
            meter.push(&mut self.stack, entry)
        } else if day <= self.today && self.heap.len() < self.heap_limit {
            self.reserve(self.heap.len() + 1, meter)?;
            self.heap.push(entry);
            Ok(())
        } else if day > self.today && day - self.today < DAYS as i64 {
            self.add_to_future_day(entry, day, meter)
        } else {
            self.rebuild(entry, meter)
        }
    }

    #[inline(always)]
    fn add_to_future_day(&mut self, entry: Entry<C>, day: i64, meter: &mut Meter) -> Step {
        let day = day as usize % DAYS;
        let List { first, length } = self.lists[day];
        // `pop` cannot allocate, so reserve enough space now to move this day's list to the stack.
        if self.stack.capacity() <= length as usize {
            let additional = length as usize + 1 - self.stack.len();
            meter.reserve(&mut self.stack, additional)?;
        }
        let mut link = self.unused;
        match self.links.get_mut(link as usize) {
            Some(unused) => self.unused = std::mem::replace(unused, (entry, first)).1,
            None => {
                link = self.links.len() as u32;
                meter.push(&mut self.links, (entry, first))?;
            }
        }
        self.lists[day] = List { first: link, length: length + 1 };
        self.busy[day / 64] |= 1 << (day % 64);
        self.waiting += 1;
        Ok(())
    }

    /// Removes the first entry. When a new day begins, entries whose id is `stale` may be discarded
    /// before the sort.
    #[inline(always)]
    pub(crate) fn pop(&mut self, stale: impl Fn(Id) -> bool) -> Option<Entry<C>> {
        if !self.heap.is_empty() {
            return self.pop_from_either().as_ref().map(Entry::read);
        }
        while self.stack.is_empty() && self.waiting > 0 {
            let day = self.next_busy_day();
            let List { first: mut link, length } = std::mem::replace(&mut self.lists[day], EMPTY);
            self.busy[day / 64] &= !(1 << (day % 64));
            self.waiting -= length as usize;
            // On a road graph most days have one entry, which needs no sorting.
            if length == 1 {
                let (entry, next) = &mut self.links[link as usize];
                (*next, self.unused) = (self.unused, link);
                return Some(entry.read());
            }
            while let Some((entry, next)) = self.links.get_mut(link as usize) {
                // Pushing every entry and then removing a stale one avoids a branch.
                self.stack.push(entry.read());
                self.stack.truncate(self.stack.len() - usize::from(stale(entry.id)));
                (link, *next, self.unused) = (*next, self.unused, link);
            }
            self.stack.sort_unstable();
        }
        let best = self.stack.last()?.read();
        self.stack.pop();
        Some(best)
    }

    #[inline(never)]
    fn pop_from_either(&mut self) -> Option<Entry<C>> {
        let best = self.heap.peek()?;
        self.stack.pop_if(|last| *last > *best).or_else(|| self.heap.pop())
    }

    #[inline]
    fn next_busy_day(&mut self) -> usize {
        loop {
            let day = self.today as usize % DAYS;
            match self.busy[day / 64] >> (day % 64) {
                0 => self.today = (self.today | 63) + 1,
                later_days => {
                    self.today += i64::from(later_days.trailing_zeros());
                    return self.today as usize % DAYS;
                }
            }
        }
    }

    /// Adds `entry`, and chooses a new length for a day, so that the entries span about half of the
    /// lists.
    #[cold]
    fn rebuild(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        let is_too_late = self.day_of(&entry) > self.today;
        self.reserve(self.stack.len() + self.heap.len() + self.waiting + 1, meter)?;
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        entries.extend(self.entries_outside_heap().chain([entry]));
        let priorities = entries.iter().map(|entry| entry.priority);
        let priorities = priorities
            .filter_map(|cost| cost.to_integer().map(|cost| cost as f64).or(cost.to_float()));
        let (least, most) =
            priorities.fold((f64::MAX, 0.0_f64), |(a, b), next| (a.min(next), b.max(next)));
        // A day must be long enough for rounding not to confuse it with the next. To keep rebuilds
        // rare, the length at least doubles when an entry is beyond the last list, and the heap's
        // limit at least doubles when the heap is full.
        let shortest = if C::ZERO.to_integer().is_some() { 2.0 } else { 1e-300 };
        let mut length = ((most - least) / (DAYS / 2) as f64).max(most * 1e-12).max(shortest);
        let mut heap_limit = 2 * self.heap_limit.max(entries.len());
        if is_too_late {
            (length, heap_limit) = (length.max(2.0 / self.days_per_unit), self.heap_limit);
        }
        let power = length.log2().ceil().min(1023.0);
        self.clear();
        meter.refill(&mut self.lists, DAYS, || EMPTY)?;
        (self.days_per_unit, self.shift, self.heap_limit) =
            ((-power).exp2(), ((power - 1.0) as u32).min(63), heap_limit);
        self.today = entries.iter().map(|entry| self.day_of(entry)).min().unwrap_or(0);

        let mut outcome = Ok(());
        entries.retain(|&entry| {
            let day = self.day_of(&entry);
            if day > self.today && outcome.is_ok() {
                outcome = self.add_to_future_day(entry, day, meter);
            }
            day <= self.today
        });
        self.heap = entries.into();
        outcome
    }

    fn entries_outside_heap(&self) -> impl Iterator<Item = Entry<C>> {
        let links = |list: &List| {
            std::iter::successors(self.links.get(list.first as usize), |link| {
                self.links.get(link.1 as usize)
            })
        };
        self.lists.iter().flat_map(links).map(|link| link.0).chain(self.stack.iter().copied())
    }

    /// Returns every entry, in the order in which they would be removed.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = Entry<C>> {
        let mut entries: Vec<_> =
            self.heap.iter().copied().chain(self.entries_outside_heap()).collect();
        entries.sort_unstable();
        entries.into_iter().rev()
    }

    /// Empties the queue, and returns the number of bytes that stay allocated.
    pub(crate) fn clear(&mut self) -> usize {
        self.stack.clear();
        self.heap.clear();
        self.links.clear();
        self.lists.clear();
        (self.unused, self.busy, self.waiting) = (NONE, [0; DAYS / 64], 0);
        (self.today, self.days_per_unit, self.shift, self.heap_limit) = (0, 0.0, 63, SMALL_HEAP);
        let heap = self.heap.capacity() * size_of::<Entry<C>>();
        heap + bytes_of(&self.stack) + bytes_of(&self.links) + bytes_of(&self.lists)
    }

    /// Ensures that the heap has capacity for a total of `entries`.
    #[inline]
    fn reserve(&mut self, entries: usize, meter: &mut Meter) -> Step {
        if entries <= self.heap.capacity() { Ok(()) } else { self.grow(entries, meter) }
    }

    #[cold]
    fn grow(&mut self, wanted: usize, meter: &mut Meter) -> Step {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        let additional = wanted - entries.len();
        let grown = meter.reserve(&mut entries, additional);
        self.heap = entries.into();
        grown
    }
}
