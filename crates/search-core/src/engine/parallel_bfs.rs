//! Breadth-first search on all threads.
//!
//! The loop is that of [`Bfs`]. Only the kernel's work on a batch of nodes is divided among the
//! threads, so the path and the counts are the same as on one thread.

use std::time::Duration;

use super::Bfs;
use super::prelude::*;
use crate::runtime::clock::Instant;

/// The number of expansions that are timed on one thread, to find out whether expansions are slow.
const TIMED_EXPANSIONS: u64 = 512;
/// An expansion is slow if it takes longer than this on average.
const SLOW_EXPANSION: Duration = Duration::from_nanos(150);
/// The number of nodes that justify a parallel task when expansions are slow.
const SLOW_TASK_SIZE: u32 = 16;
/// The number of nodes that justify a parallel task when expansions are fast.
const FAST_TASK_SIZE: u32 = 4096;

impl Bfs {
    /// Makes BFS use every thread of the current rayon pool. This needs the `rayon` feature.
    ///
    /// Threads help if successors are slow to compute or if layers are large. So the engine times
    /// its first expansions, and keeps small layers on one thread. A search that has an observer
    /// stays on one thread.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(100_000), 1).run(Bfs::new().parallel()).cost(), Some(21));
    /// ```
    pub fn parallel(self) -> Parallel<Self> {
        Parallel(self)
    }
}

/// An engine that uses all threads. See [`Bfs::parallel`],
/// [`AStar::parallel`](crate::AStar::parallel) and
/// [`InPlaceIdaStar::parallel`](crate::InPlaceIdaStar::parallel).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Parallel<E>(pub(super) E);

impl<E> Parallel<E> {
    /// Searches on one thread until the number of expansions reaches `expanded`. Returns the result
    /// if the search ends or halts before then, and `None` otherwise.
    pub(super) fn search_on_one_thread_until<S: Problem>(
        &self,
        expanded: u64,
        frontier: &mut E::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Option<Found<S>>
    where
        E: Engine<S>,
    {
        let previous_pause = search.context.meter.pause_by(expanded);
        let found = self.0.search(frontier, search);
        search.context.meter.pause_at(previous_pause);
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
    /// The queue, and whether expansions were found to be slow.
    type Frontier = (Queue, bool);

    fn search(
        &self,
        (queue, is_slow): &mut (Queue, bool),
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        if search.expanded() < TIMED_EXPANSIONS {
            let (began, before) = (Instant::now(), search.expanded());
            if let Some(found) = self.search_on_one_thread_until(TIMED_EXPANSIONS, queue, search) {
                return found;
            }
            *is_slow = began.elapsed() > SLOW_EXPANSION * (TIMED_EXPANSIONS - before) as u32;
        }
        search.use_all_threads(if *is_slow { SLOW_TASK_SIZE } else { FAST_TASK_SIZE });
        self.0.search(queue, search)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    fn lower_bound(&self, (queue, _): &(Queue, bool)) -> u32 {
        Engine::<S>::lower_bound(&self.0, queue)
    }
}
