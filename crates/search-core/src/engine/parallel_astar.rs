//! A* on all threads.
//!
//! The search starts as an ordinary [`AStar`] on one thread. Threads help only if many nodes share
//! the lowest *f*. Once the search sees that this is so, it switches to the [`Shards`],
//! which divide the states among the threads.

use super::prelude::*;
use super::shards::Shards;
use super::{AStar, Parallel};
use crate::runtime::threads;

/// The ranges of expansion counts in which *f* is monitored. If *f* does not change during one of
/// these ranges, the search switches to all threads.
const MONITORED_RANGES: [[u64; 2]; 3] = [[20_000, 22_000], [50_000, 52_000], [100_000, 102_000]];

impl<H> AStar<H> {
    /// Makes A* use every thread of the current rayon pool. This needs the `rayon` feature.
    ///
    /// The search uses threads only if thousands of states have the same *f*, which is typical of
    /// puzzles. It detects this after 22,000 expansions or more, and then restarts on all threads.
    /// The cost is the same as on one thread, but the path and the counts may differ.
    ///
    /// The search stays on one thread if it has an observer, uses the dense store, or has a limit
    /// on depth or cost.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// let engine = AStar::new().heuristic(heuristic::Zero).parallel();
    /// assert_eq!(Search::new(&Reach(100_000), 1).run(engine).cost(), Some(21));
    /// ```
    pub fn parallel(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl<S, H> Engine<S> for Parallel<AStar<H>>
where
    S: Problem<State: Send, Action: Send> + Sync,
    CostOf<S>: Send + Sync,
    H: Heuristic<S> + Sync,
{
    /// The open list for one thread, the shards for all threads, and the value of *f* at the start
    /// of the current monitored range.
    type Frontier = (OpenList<CostOf<S>>, (Shards<S>, Option<CostOf<S>>));

    fn search(
        &self,
        (open, (shards, earlier_f)): &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        let may_use_threads = threads() > 1
            && !search.is_observed
            && !search.store.is_dense()
            && !search.context.cutoffs.is_limited;
        while !shards.has_begun() {
            let boundary = MONITORED_RANGES
                .as_flattened()
                .iter()
                .position(|&boundary| may_use_threads && boundary > search.expanded());
            let until =
                boundary.map_or(u64::MAX, |boundary| MONITORED_RANGES.as_flattened()[boundary]);
            if let Some(found) = self.search_on_one_thread_until(until, open, search) {
                return found;
            }
            if earlier_f.replace(open.reached()) == Some(open.reached())
                && boundary.is_some_and(|boundary| boundary % 2 == 1)
            {
                shards.begin(search, open.reached())?;
            }
        }
        let store = search.store.clone();
        shards.search(search, &store, &self.0.heuristic).map(|()| None)
    }

    fn guarantee(&self) -> Guarantee {
        self.0.heuristic.guarantee()
    }

    fn lower_bound(&self, (open, _): &Self::Frontier) -> CostOf<S> {
        open.reached()
    }
}
