//! A* on all threads.
//!
//! It begins as [`AStar`] does. Threads help only where many nodes share the least *f*, so it hands over to the
//! kernel's shards once it sees that they do.

use super::prelude::*;
use super::shards::Shards;
use super::{AStar, Parallel};
use crate::runtime::threads;

/// Each of these stretches of expansions is watched. If *f* stays the same through one, the threads take over.
const TRIALS: [[u64; 2]; 3] = [[20_000, 22_000], [50_000, 52_000], [100_000, 102_000]];

impl<H> AStar<H> {
    /// Uses every thread of the current rayon pool, with the `rayon` feature, if thousands of states have each value
    /// of *f*, as in puzzles. It finds that out after 22,000 expansions or more, and then begins again. The cost is the same as on one
    /// thread; the path and the counts may differ.
    ///
    /// A search that is observed, has the dense store, or has a limit on depth or cost stays on one thread.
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
    /// With the *f* at which the present trial began.
    type Frontier = (OpenList<CostOf<S>>, (Shards<S>, Option<CostOf<S>>));

    fn search(
        &self,
        (open, (shards, trial)): &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        let may_share = threads() > 1
            && !search.is_observed
            && !search.store.is_dense()
            && !search.context.cutoffs.is_limited;
        while !shards.has_begun() {
            let mark = TRIALS
                .as_flattened()
                .iter()
                .position(|&mark| may_share && mark > search.expanded());
            let until = mark.map_or(u64::MAX, |mark| TRIALS.as_flattened()[mark]);
            if let Some(found) = self.alone_until(until, open, search) {
                return found;
            }
            if trial.replace(open.reached()) == Some(open.reached())
                && mark.is_some_and(|mark| mark % 2 == 1)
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
