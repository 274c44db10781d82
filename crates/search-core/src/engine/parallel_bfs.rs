//! Breadth-first search on all threads.
//!
//! The loop is that of [`Bfs`]. Only the kernel's look-ahead is shared out, so the path and the counts
//! are the same.

use super::Bfs;
use super::prelude::*;

impl<K> Bfs<K> {
    /// Uses every thread of the current rayon pool, with the `rayon` feature. It pays most where
    /// successors are slow to make. A search with an observer still runs on one.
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

impl<K> Parallel<Bfs<K>> {
    /// Keeps the states in another [`Store`].
    pub fn store<Other>(self, store: Other) -> Parallel<Bfs<Other>> {
        Parallel(self.0.store(store))
    }
}

impl<E: Algorithm> Algorithm for Parallel<E> {
    const PROFILE: Profile = E::PROFILE;
}

impl<S: Problem<State: Send + Sync, Cost: UnitCost> + Sync, K: Store<S> + Sync> Engine<S>
    for Parallel<Bfs<K>>
{
    type Frontier = Queue;

    fn search(&self, queue: &mut Queue, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        self.0.search(queue, &mut search.on_all_threads(self.0.store.clone()))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    fn lower_bound(&self, queue: &Queue) -> u32 {
        Engine::<S>::lower_bound(&self.0, queue)
    }

    fn chosen_store(&self) -> impl Store<S> {
        self.0.store.clone()
    }
}
