//! The rising bound of an iterative-deepening search.
//!
//! The textbook's next bound is the least value that was pruned. With real-valued costs that admits
//! about one more state a round, and the search takes quadratic time. So once rounds stop growing,
//! the bound rises far enough to admit a share of what was pruned, in the manner of IDA*-CR (Sarkar,
//! Chakrabarti, Ghose and De Sarkar 1991). Such a round may pass the optimum, so it goes on after a
//! goal as branch-and-bound.

use super::Costing;
use crate::cost::{Cost, greatest, least, order};
use crate::event::{Event, EventKind};
use crate::kernel::{Kernel, Mode};

const SAMPLE: usize = 64;
/// This many rounds in a row that grow by less than half end the textbook's rule.
const PATIENCE: u32 = 3;

/// The greatest *g* + *h* that a round of iterative deepening follows.
#[derive(Debug)]
pub struct Bound<C> {
    pub(crate) limit: C,
    least_pruned: Option<C>,
    /// How many values were pruned while sampling.
    pruned: u64,
    /// Every `stride`th pruned value.
    sample: Vec<C>,
    stride: u64,
    expanded_before: u64,
    last_round: u64,
    slow_rounds: u32,
}

impl<C: Cost> Default for Bound<C> {
    fn default() -> Self {
        let (least_pruned, pruned, sample, expanded_before, last_round, slow_rounds) =
            Default::default();
        Self {
            limit: C::ZERO,
            least_pruned,
            pruned,
            sample,
            stride: 1,
            expanded_before,
            last_round,
            slow_rounds,
        }
    }
}

impl<C: Cost> Bound<C> {
    /// Raises it to `least`, if it is lower.
    pub fn at_least(&mut self, least: C) {
        self.limit = greatest(self.limit, least);
    }

    /// Whether `total` is within the bound. It remembers what was not, for the next round.
    #[inline]
    pub fn admits(&mut self, total: C) -> bool {
        if total > self.limit && self.is_sampling() {
            self.add_to_sample(total);
        }
        self.admits_unsampled(total)
    }

    #[inline(never)]
    fn add_to_sample(&mut self, total: C) {
        if self.pruned.is_multiple_of(self.stride) {
            if self.sample.len() >= SAMPLE {
                self.sample = self.sample.iter().step_by(2).copied().collect();
                self.stride *= 2;
            }
            self.sample.push(total);
        }
        self.pruned += 1;
    }

    /// [`admits`](Self::admits), for a round that is not [sampling](Self::is_sampling).
    #[inline]
    pub(crate) fn admits_unsampled(&mut self, total: C) -> bool {
        if total <= self.limit {
            return true;
        }
        if self.least_pruned.is_none_or(|least| total < least) {
            std::hint::cold_path();
            self.least_pruned = Some(total);
        }
        false
    }

    /// Whether `total` is just within it, and it already knows of something past it.
    #[inline]
    pub(crate) fn ends_at(&self, total: Option<C>) -> bool {
        total == Some(self.limit) && self.least_pruned.is_some()
    }

    /// Whether the textbook's rule has been given up.
    pub(crate) fn is_sampling(&self) -> bool {
        self.slow_rounds >= PATIENCE
    }

    /// The same bound, with nothing pruned yet, for a part of the round.
    pub(crate) fn fork(&self) -> Self {
        Self { slow_rounds: self.slow_rounds, limit: self.limit, ..Self::default() }
    }

    /// Takes over what a [`fork`](Self::fork) pruned.
    pub(crate) fn absorb(&mut self, part: Self) {
        self.limit = least(self.limit, part.limit);
        self.least_pruned = self.least_pruned.into_iter().chain(part.least_pruned).reduce(least);
        self.pruned += part.pruned;
        self.sample.extend(part.sample);
    }

    /// Begins another round from the starts, under a higher bound, unless nothing was past this one or
    /// a solution has been offered. The least that was past it becomes the search's lower bound.
    #[inline(never)]
    pub fn raise<S: Costing<C>>(&mut self, search: &mut Kernel<S, impl Mode<S>>) -> bool {
        let floor = self.deepen(search.expanded()).filter(|_| search.context.best.is_none());
        let Some(floor) = floor else { return false };
        search.raise_lower_bound(floor);
        search.context.next_start = 0;
        if search.is_observed
            && let Some(start) = { search.starts().next() }
        {
            search.observer.observe(Event::new(EventKind::Deepen, &start, self.limit));
        }
        true
    }

    #[inline(never)]
    fn deepen(&mut self, expanded: u64) -> Option<C> {
        let (floor, pruned) = (self.least_pruned.take()?, std::mem::take(&mut self.pruned).max(1));
        let round = expanded - std::mem::replace(&mut self.expanded_before, expanded);
        let is_slow = round * 2 < std::mem::replace(&mut self.last_round, round) * 3;
        if self.slow_rounds < PATIENCE {
            self.slow_rounds = if is_slow { self.slow_rounds + 1 } else { 0 };
        }
        // Admitting as many as were expanded doubles the work. The median caps it, against outliers.
        self.sample.sort_by(|&a, &b| order(a, b));
        let position = self.sample.len() as u64 * round.min(pruned / 2) / pruned;
        self.limit = self.sample.get(position as usize).copied().unwrap_or(floor);
        self.sample.clear();
        self.stride = 1;
        Some(floor)
    }
}
