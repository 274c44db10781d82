//! The rising bound of an iterative-deepening search.
//!
//! In textbook IDA*, the next bound is the lowest value that was pruned. With real-valued costs,
//! that rule admits about one more state per round, so the search takes quadratic time.
//!
//! Therefore, once the rounds stop growing, this bound samples the pruned values and rises far
//! enough to admit a fraction of them, as in IDA*-CR (Sarkar, Chakrabarti, Ghose and De Sarkar
//! 1991). The bound may then exceed the optimal cost, so the round continues as branch-and-bound
//! after it finds a goal.

use super::HasPathCost;
use crate::cost::{Cost, greatest, least, order};
use crate::event::{Event, EventKind};
use crate::kernel::{Kernel, Mode};

/// When the sample reaches this size, every second value is discarded.
const MAX_SAMPLE_SIZE: usize = 64;
/// A round is slow if it grows by less than half. After this many consecutive slow rounds, the
/// bound switches from the textbook rule to sampling.
const MAX_SLOW_ROUNDS: u32 = 3;

/// The highest *g* + *h* that the current round of iterative deepening allows.
#[derive(Debug)]
pub struct Bound<C> {
    pub(crate) limit: C,
    least_pruned: Option<C>,
    /// The number of values that were pruned while sampling.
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
    /// Raises the bound to `least`, if the bound is lower.
    pub fn at_least(&mut self, least: C) {
        self.limit = greatest(self.limit, least);
    }

    /// Returns whether `total` is within the bound. A value that exceeds the bound is recorded, and
    /// helps to choose the next bound.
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
            if self.sample.len() >= MAX_SAMPLE_SIZE {
                self.sample = self.sample.iter().step_by(2).copied().collect();
                self.stride *= 2;
            }
            self.sample.push(total);
        }
        self.pruned += 1;
    }

    /// A faster [`admits`](Self::admits) for a round that is not [sampling](Self::is_sampling).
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

    /// Returns whether `total` equals the bound and some value has already been pruned.
    #[inline]
    pub(crate) fn ends_at(&self, total: Option<C>) -> bool {
        total == Some(self.limit) && self.least_pruned.is_some()
    }

    /// Returns whether the next bound is chosen by sampling, and not by the textbook rule.
    pub(crate) fn is_sampling(&self) -> bool {
        self.slow_rounds >= MAX_SLOW_ROUNDS
    }

    /// Returns a copy of the bound that has no pruned values, for searching one part of the round.
    pub(crate) fn fork(&self) -> Self {
        Self { slow_rounds: self.slow_rounds, limit: self.limit, ..Self::default() }
    }

    /// Merges the values that a [`fork`](Self::fork) pruned into this bound.
    pub(crate) fn absorb(&mut self, part: Self) {
        self.limit = least(self.limit, part.limit);
        self.least_pruned = self.least_pruned.into_iter().chain(part.least_pruned).reduce(least);
        self.pruned += part.pruned;
        self.sample.extend(part.sample);
    }

    /// Raises the bound, and restarts the search from its starts. The lowest pruned value becomes
    /// the search's lower bound.
    ///
    /// Returns `false`, and starts no new round, if nothing was pruned or if a solution has been
    /// offered.
    #[inline(never)]
    pub fn raise<S: HasPathCost<C>>(&mut self, search: &mut Kernel<S, impl Mode<S>>) -> bool {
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
        if self.slow_rounds < MAX_SLOW_ROUNDS {
            self.slow_rounds = if is_slow { self.slow_rounds + 1 } else { 0 };
        }
        // Admit as many pruned states as this round expanded, which doubles the work. Never go
        // beyond the median, so that outliers cannot raise the bound too far.
        self.sample.sort_by(|&a, &b| order(a, b));
        let position = self.sample.len() as u64 * round.min(pruned / 2) / pruned;
        self.limit = self.sample.get(position as usize).copied().unwrap_or(floor);
        self.sample.clear();
        self.stride = 1;
        Some(floor)
    }
}
