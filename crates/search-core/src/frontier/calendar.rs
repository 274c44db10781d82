//! A priority queue for any costs: a calendar queue (Brown 1988) in front of a binary heap.
//!
//! The range of priorities is cut into days. Later entries wait unsorted in their day's list, and
//! only today's are sorted: on a stack while each is better than the last, as an A* that runs
//! straight makes them, and else in the heap. The order is exactly that of one heap; at
//! worst, as for costs that are not numbers, every entry is in it.

use std::collections::BinaryHeap;

use super::entry::Entry;
use crate::cost::Cost;
use crate::runtime::{Meter, Step, bytes_of};
use crate::store::Id;

/// The days ahead that have a list. They are reused in a ring.
const DAYS: usize = 1024;
/// A heap of fewer entries is not worth sorting into days.
const SMALL_HEAP: usize = 8;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct List {
    first: u32,
    length: u32,
}

const EMPTY: List = List { first: NONE, length: 0 };

pub struct Calendar<C> {
    /// The entries of today and of earlier days are in these two. The stack has its best last.
    stack: Vec<Entry<C>>,
    heap: BinaryHeap<Entry<C>>,
    /// The links of all lists, each with the next, and the first that is not in use.
    links: Vec<(Entry<C>, u32)>,
    unused: u32,
    lists: Vec<List>,
    /// A bit for each list that is not empty, and how many entries they all hold.
    busy: [u64; DAYS / 64],
    waiting: usize,
    today: i64,
    /// The days in one unit of cost: 0 until the heap first grows, and then a power of two. For
    /// whole numbers, the shift that does the same.
    pace: f64,
    shift: u32,
    /// The size of the heap at which days are cut afresh.
    crowd: usize,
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
            pace: 0.0,
            shift: 63,
            crowd: SMALL_HEAP,
        }
    }

    #[inline]
    fn day_of(&self, entry: &Entry<C>) -> i64 {
        match entry.priority.to_integer() {
            Some(priority) => (priority >> 1 >> self.shift) as i64,
            None => entry.priority.to_float().map_or(0, |priority| (priority * self.pace) as i64),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        let day = self.day_of(&entry);
        if day <= self.today && self.stack.last().is_none_or(|best| entry > *best) {
            meter.push(&mut self.stack, entry)
        } else if day <= self.today && self.heap.len() < self.crowd {
            self.reserve(self.heap.len() + 1, meter)?;
            self.heap.push(entry);
            Ok(())
        } else if day > self.today && day - self.today < DAYS as i64 {
            self.put_off(entry, day, meter)
        } else {
            self.recut(entry, meter)
        }
    }

    #[inline(always)]
    fn put_off(&mut self, entry: Entry<C>, day: i64, meter: &mut Meter) -> Step {
        let day = day as usize % DAYS;
        let List { first, length } = self.lists[day];
        // The stack must have room when the day comes, since `pop` cannot ask for memory.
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

    /// Removes the first entry. Those that are `stale` when their day comes may be dropped unsorted.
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
                // Written either way and then perhaps taken back, which needs no branch.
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
                ahead => {
                    self.today += i64::from(ahead.trailing_zeros());
                    return self.today as usize % DAYS;
                }
            }
        }
    }

    /// Adds `entry`, and cuts the days so that all entries span half of them.
    #[cold]
    fn recut(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        let is_too_late = self.day_of(&entry) > self.today;
        self.reserve(self.stack.len() + self.heap.len() + self.waiting + 1, meter)?;
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        entries.extend(self.unheaped().chain([entry]));
        let priorities = entries.iter().map(|entry| entry.priority);
        let priorities = priorities
            .filter_map(|cost| cost.to_integer().map(|cost| cost as f64).or(cost.to_float()));
        let (least, most) =
            priorities.fold((f64::MAX, 0.0_f64), |(a, b), next| (a.min(next), b.max(next)));
        // Days must be long enough to be told apart. They at least double when they run out, and a
        // crowd is at least twice the last, so that few entries are moved twice.
        let shortest = if C::ZERO.to_integer().is_some() { 2.0 } else { 1e-300 };
        let mut length = ((most - least) / (DAYS / 2) as f64).max(most * 1e-12).max(shortest);
        let mut crowd = 2 * self.crowd.max(entries.len());
        if is_too_late {
            (length, crowd) = (length.max(2.0 / self.pace), self.crowd);
        }
        let power = length.log2().ceil().min(1023.0);
        self.clear();
        meter.refill(&mut self.lists, DAYS, || EMPTY)?;
        (self.pace, self.shift, self.crowd) =
            ((-power).exp2(), ((power - 1.0) as u32).min(63), crowd);
        self.today = entries.iter().map(|entry| self.day_of(entry)).min().unwrap_or(0);

        let mut outcome = Ok(());
        entries.retain(|&entry| {
            let day = self.day_of(&entry);
            if day > self.today && outcome.is_ok() {
                outcome = self.put_off(entry, day, meter);
            }
            day <= self.today
        });
        self.heap = entries.into();
        outcome
    }

    fn unheaped(&self) -> impl Iterator<Item = Entry<C>> {
        let links = |list: &List| {
            std::iter::successors(self.links.get(list.first as usize), |link| {
                self.links.get(link.1 as usize)
            })
        };
        self.lists.iter().flat_map(links).map(|link| link.0).chain(self.stack.iter().copied())
    }

    /// Every entry, in the order in which they would be removed.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = Entry<C>> {
        let mut entries: Vec<_> = self.heap.iter().copied().chain(self.unheaped()).collect();
        entries.sort_unstable();
        entries.into_iter().rev()
    }

    /// Empties it, and returns the bytes that it keeps.
    pub(crate) fn clear(&mut self) -> usize {
        self.stack.clear();
        self.heap.clear();
        self.links.clear();
        self.lists.clear();
        (self.unused, self.busy, self.waiting) = (NONE, [0; DAYS / 64], 0);
        (self.today, self.pace, self.shift, self.crowd) = (0, 0.0, 63, SMALL_HEAP);
        let heap = self.heap.capacity() * size_of::<Entry<C>>();
        heap + bytes_of(&self.stack) + bytes_of(&self.links) + bytes_of(&self.lists)
    }

    /// Makes room in the heap for `entries` in all.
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
