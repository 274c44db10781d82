//! Listing the moves of a queue's next states on all threads.

use std::ops::Range;

use super::batch::{Batch, Collector, Edge, Listed, words};
use super::{Kernel, Mode};
use crate::event::Side;
use crate::limits::Limits;
use crate::runtime::{Meter, Step, bytes_of, map_on_all_threads, threads};
use crate::space::{CostOf, StateSpace};
use crate::store::sealed::Keys;
use crate::store::{Id, Lookup, Registry, Store};

/// A thread takes at most this many states at a time, or as many as have about this many successors.
const STATES: u64 = 1024;
const SUCCESSORS: u64 = 16_384;

impl<S: StateSpace<State: Send + Sync, Cost: crate::UnitCost> + Sync, M: Mode<S>> Kernel<'_, S, M> {
    /// The same search, in which threads make the successors and drop the duplicates. That is most of
    /// the work, and needs no lock.
    pub(crate) fn on_all_threads<K: Store<S> + Sync>(
        &mut self,
        store: K,
    ) -> Kernel<'_, S, (K, M::Observer, M::Plan)> {
        let on_all_threads = (!self.is_observed()).then_some(Kernel::list_on_all_threads as _);
        Kernel { on_all_threads, ..Kernel::new(self.space, store, self.observer, self.context) }
    }

    fn list_on_all_threads(&mut self, first: Id, followers: u32) -> Step<bool>
    where
        M::Store: Sync,
    {
        let tasks = 4 * threads() as u32;
        if followers < 8 * tasks {
            return Ok(false);
        }
        let (space, store, tables) = (self.space, &self.store, &mut self.context.tables);
        let (meter, batch, registry) =
            (&mut self.context.meter, &mut tables.batch, &tables.registries[Side::Forward]);
        meter.poll()?;
        let most = STATES.min(SUCCESSORS * meter.expanded / meter.generated.max(1)).max(1) as u32;
        let (end, each) = (first + followers + 1, most.min((followers + 1).div_ceil(tasks)));
        let shares = (first..end).step_by(each as usize).map(|from| from..end.min(from + each));
        let memory = Some(meter.headroom() / 2 / tasks as usize);
        let parts = map_on_all_threads(shares.take(tasks as usize).collect(), &|parents| {
            // A task may have waited for a thread, so the time that is left is taken as it begins.
            let limits = Limits { memory, expansions: None, progress: None, ..meter.left() };
            list_new(space, store, registry, parents, &mut Meter::new(limits))
        });
        let bytes = parts.iter().map(|part| bytes_of(&part.edges) + bytes_of(&part.ahead)).sum();
        meter.charge(bytes)?;
        for Batch { mut edges, ahead, failure, .. } in parts {
            let offset = batch.edges.len();
            meter.reserve(&mut batch.edges, edges.len())?;
            meter.reserve(&mut batch.ahead, ahead.len())?;
            edges.iter().map(|edge| edge.key).for_each(registry.prefetcher(store.is_dense()));
            batch.edges.append(&mut edges);
            let moved = |own: Listed| Listed {
                edges: own.edges.start + offset..own.edges.end + offset,
                ..own
            };
            batch.ahead.extend(ahead.into_iter().map(moved));
            batch.failure = failure;
            if const { S::PACKING.is_some() } {
                batch.prepare(offset..batch.edges.len(), (space, store), registry, None, false);
            }
            if batch.failure.is_some() {
                break;
            }
        }
        meter.release(bytes);
        Ok(true)
    }
}

/// The edges from `parents` to states that are not in `registry`.
fn list_new<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &Registry<S::State, CostOf<S>>,
    parents: Range<Id>,
    meter: &mut Meter,
) -> Batch<S::State, CostOf<S>> {
    let mut batch = Batch { ahead: Vec::with_capacity(parents.len()), ..Batch::default() };
    for id in parents {
        let first = batch.edges.len();
        space.successors(
            &registry.state::<S>(id),
            &mut Collector::<S, false> { batch: &mut batch, actions: None, meter },
        );
        let edges = first..batch.edges.len();
        batch.prepare(edges.clone(), (space, store), registry, Some(registry.parent(id)), true);
        batch.failure =
            batch.failure.take().or_else(|| meter.expand().err().map(|halt| meter.reason(halt)));
        if batch.failure.is_some() {
            break;
        }
        batch.ahead.push(Listed { parent: (Side::Forward, id), count: edges.len(), edges });
    }
    // Looking up in a loop of its own lets the cache misses overlap.
    let mut end = 0;
    for listed in &mut batch.ahead {
        let first = end;
        for edge in listed.edges.clone() {
            let Edge { state: Some(state), key, .. } = &batch.edges[edge] else { continue };
            if let Lookup::Vacant(_) =
                registry.find::<S>(store.is_dense(), *key, state, words::<S>(&batch.packed, edge))
            {
                batch.edges.swap(end, edge);
                end += 1;
            }
        }
        listed.edges = first..end;
    }
    batch.edges.truncate(end);
    batch
}
