//! Breadth-first search on all threads.
//!
//! The loop is that of [`Bfs`]. Only the kernel's work on a run of nodes is shared out, so the path and the counts
//! are the same.

use std::time::Duration;

use super::Bfs;
use super::prelude::*;
use crate::runtime::clock::Instant;

/// So many expansions are timed on one thread. If each takes less than this, a task needs many nodes to be worth sharing out.
const TRIAL: u64 = 512;
const SLOW: Duration = Duration::from_nanos(150);
const FEW: u32 = 4;
const MANY: u32 = 1024;

impl Bfs {
    /// Uses every thread of the current rayon pool, with the `rayon` feature. That pays where successors are slow
    /// to make or layers are large, so it times the first, and keeps small layers on one thread. So does an observer.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(100_000), 1).run(Bfs::new().parallel()).cost(), Some(21));
    /// ```
    pub fn parallel(self) -> Parallel<Self> {
        Parallel(self)
    }
}

/// An engine that uses all threads: see [`Bfs::parallel`], [`AStar::parallel`](crate::AStar::parallel) and
/// [`InPlaceIdaStar::parallel`](crate::InPlaceIdaStar::parallel).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Parallel<E>(pub(super) E);

impl<E> Parallel<E> {
    /// Searches on one thread up to this count of expansions. Returns how it ended, if it did before that.
    pub(super) fn alone_until<S: Problem>(
        &self,
        expanded: u64,
        frontier: &mut E::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Option<Found<S>>
    where
        E: Engine<S>,
    {
        let usual = search.context.meter.pause_by(expanded);
        let found = self.0.search(frontier, search);
        search.context.meter.pause_at(usual);
        if found.is_ok() || search.context.meter.is_stopped() || search.expanded() < expanded {
            return Some(found);
        }
        search.context.denied.take().into_iter().for_each(|node| frontier.put_back(node));
        None
    }
}

impl<E: Algorithm> Algorithm for Parallel<E> {
    const PROFILE: Profile = E::PROFILE;
}

impl<S: Problem<State: Send + Sync, Cost: UnitCost> + Sync> Engine<S> for Parallel<Bfs> {
    /// With whether expansions were found to be slow.
    type Frontier = (Queue, bool);

    fn search(
        &self,
        (queue, is_slow): &mut (Queue, bool),
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        if search.expanded() < TRIAL {
            let (began, before) = (Instant::now(), search.expanded());
            if let Some(found) = self.alone_until(TRIAL, queue, search) {
                return found;
            }
            *is_slow = began.elapsed() > SLOW * (TRIAL - before) as u32;
        }
        search.use_all_threads(if *is_slow { FEW } else { MANY });
        self.0.search(queue, search)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    fn lower_bound(&self, (queue, _): &(Queue, bool)) -> u32 {
        Engine::<S>::lower_bound(&self.0, queue)
    }
}
