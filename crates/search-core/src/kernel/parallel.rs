//! Expanding a run of a queue's nodes on all threads.
//!
//! Each task fills a batch of its own and rules out the states that are already stored. That is most of the work, and it
//! needs no lock. One thread then stores the remaining states in order, so their ids are the same as without threads.

use std::ops::Range;

use super::batch::Batch;
use super::collector::{MoveBack, SlowPath};
use super::run::PREFETCHED_EDGES;
use super::{Context, Kernel, Mode};
use crate::cost::UnitCost;
use crate::event::Side::Forward;
use crate::limits::Limits;
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::{Id, Registry, Store};

/// A task takes as many nodes as have about this many successors, so that its batch fits in the L2 cache.
const SUCCESSORS_IN_A_TASK: u64 = 16_384;
/// The number of states whose slots are prefetched together before they are stored.
const PREFETCHED: usize = 32;

/// How a kernel uses threads. The function pointer keeps the bound `Sync` out of the kernel's other methods.
pub(super) struct Threads<K> {
    pub expand_run: fn(&mut K, Id, u32) -> Step<Id>,
    /// The shortest run that is worth sharing.
    pub min_run: u32,
}

impl<K> Clone for Threads<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Threads<K> {}

/// The result of one task.
struct Share<State> {
    batch: Batch<State, u32>,
    generated: u64,
    /// The first node that the task did not expand.
    end: Id,
    /// Why it did not expand all of its nodes.
    failure: Option<StopReason>,
}

fn tasks() -> u32 {
    8 * threads() as u32
}

impl<S: StateSpace<State: Send + Sync, Cost: UnitCost> + Sync, M: Mode<S>> Kernel<'_, S, M> {
    /// From now on, uses all threads for a run that gives each task at least `min_nodes`.
    pub(crate) fn use_all_threads(&mut self, min_nodes: u32) {
        if threads() > 1 {
            self.threads = Some(Threads {
                expand_run: Self::expand_run_on_threads,
                min_run: min_nodes * tasks(),
            });
        }
    }

    /// Returns the first node that it did not expand.
    fn expand_run_on_threads(&mut self, first: Id, followers: u32) -> Step<Id> {
        let (space, store) = (self.space, &self.store);
        let Context { meter, tables, .. } = self.context;
        let registry = &mut tables.registries[Forward];
        meter.poll()?;

        let count = 1 + meter.expansions_left().min(followers.into()) as u32;
        let branching = meter.generated.div_ceil(meter.expanded).max(1);
        let task_size =
            count.div_ceil(tasks()).min((SUCCESSORS_IN_A_TASK / branching).max(1) as u32);
        let task_starts = (first..first + count).step_by(task_size as usize).take(tasks() as usize);
        let ranges =
            task_starts.map(|start| start..(start + task_size).min(first + count)).collect();
        let memory = Some(meter.headroom() / 2 / tasks() as usize);
        let shares = map_on_all_threads(ranges, &|parents| {
            // A task may have waited for a thread, so the remaining time is read as it begins.
            let limits =
                Limits { memory, expansions: None, progress: None, ..meter.remaining_limits() };
            list_new_states(space, store, registry, parents, &mut Meter::new(limits))
        });

        let bytes = shares.iter().map(|share| share.batch.bytes()).sum();
        meter.charge(bytes)?;
        let most_new = shares.iter().map(|share| share.batch.len()).sum();
        registry.index_on_all_threads(space, store, most_new, meter)?;
        let mut end = first;
        for Share { mut batch, generated, end: share_end, failure } in shares {
            for start in (0..batch.len()).step_by(PREFETCHED) {
                let next = batch.edges().iter().skip(start + PREFETCHED).take(PREFETCHED);
                next.map(|edge| edge.key).for_each(registry.prefetcher(store.is_dense()));
                batch.store_new(
                    start..batch.len().min(start + PREFETCHED),
                    true,
                    (space, store),
                    registry,
                    meter,
                )?;
            }
            meter.generated += generated;
            end = share_end;
            match failure {
                Some(reason) if end == first => return Err(meter.stop(reason)),
                // The search may end before it reaches the node that failed. If it does not, that node fails again.
                Some(_) => break,
                None => {}
            }
        }
        meter.release(bytes);
        Ok(end)
    }
}

/// Lists the children of `parents` that are not stored yet, with their keys.
fn list_new_states<S: StateSpace<Cost: UnitCost>>(
    space: &S,
    store: &impl Store<S>,
    registry: &Registry<S::State, u32>,
    parents: Range<Id>,
    meter: &mut Meter,
) -> Share<S::State> {
    let mut share =
        Share { batch: Batch::default(), generated: 0, end: parents.start, failure: None };
    let (batch, mut looked_up) = (&mut share.batch, 0);
    for parent in parents.clone() {
        let first_edge = batch.len();
        let listed = match meter.expand() {
            Ok(()) => {
                let (state, mut slow_path) =
                    (registry.state::<S>(parent), SlowPath::new(meter, None));
                let filter = MoveBack::from(registry, parent);
                let listed = batch
                    .collect(parent, filter, &mut slow_path, |sink| space.successors(&state, sink));
                slow_path.into_failure().map_or(Ok(listed.unwrap_or(0)), Err)
            }
            Err(halt) => Err(meter.reason(halt)),
        };
        match listed.and_then(|listed| {
            batch.compute_keys(first_edge, space, store, registry).map(|()| listed)
        }) {
            Ok(listed) => (share.end, share.generated) = (parent + 1, share.generated + listed),
            Err(reason) => {
                batch.truncate(first_edge);
                share.failure = Some(reason);
            }
        }
        if batch.len() >= looked_up + PREFETCHED_EDGES
            || share.failure.is_some()
            || share.end == parents.end
        {
            batch.retain::<S>(looked_up, |edge, words| {
                let lookup = edge
                    .state
                    .as_ref()
                    .map(|state| registry.find::<S>(store.is_dense(), edge.key, state, words));
                lookup.is_some_and(|lookup| lookup.known().is_none())
            });
            looked_up = batch.len();
        }
        if share.failure.is_some() {
            break;
        }
    }
    share
}
