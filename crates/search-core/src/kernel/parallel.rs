//! Expanding a run of a queue's nodes on all threads.
//!
//! The run is expanded in rounds. In a round, each [`Task`] lists the children of some consecutive nodes. Meanwhile one
//! thread stores the children of the previous round, in order, so their ids are the same as without threads.

use std::ops::Range;

use super::task::Task;
use super::{Context, Kernel, Mode};
use crate::cost::UnitCost;
use crate::event::Side::Forward;
use crate::limits::Limits;
use crate::runtime::clock::Instant;
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
use crate::space::StateSpace;
use crate::store::{Id, Registry, Store};

/// A task takes as many nodes as have about this many successors, so that its batch fits in the L2 cache.
const SUCCESSORS_IN_A_TASK: u64 = 16_384;
/// The most rounds in a run. The first and the last round of a run leave some threads idle.
const MAX_ROUNDS: u32 = 64;
/// The registry keeps an unpacked copy of each packed state of a run, so such a run is shorter.
const MAX_PACKED_ROUNDS: u32 = 4;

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

fn tasks_in_a_round() -> u32 {
    2 * threads() as u32
}

impl<S: StateSpace<State: Send + Sync, Cost: UnitCost> + Sync, M: Mode<S>> Kernel<'_, S, M> {
    /// From now on, uses all threads for a run that gives each task at least `min_nodes`.
    pub(crate) fn use_all_threads(&mut self, min_nodes: u32) {
        if threads() > 1 {
            self.threads = Some(Threads {
                expand_run: Self::expand_run_on_threads,
                min_run: min_nodes * tasks_in_a_round(),
            });
        }
    }

    /// Returns the first node that it did not expand.
    fn expand_run_on_threads(&mut self, first: Id, followers: u32) -> Step<Id> {
        let (space, store) = (self.space, &self.store);
        let Context { meter, tables, .. } = self.context;
        let registry = &mut tables.registries[Forward];

        let count = 1 + meter.expansions_left().min(followers.into()) as u32;
        let branching = meter.generated.div_ceil(meter.expanded).max(1);
        let task_size = count
            .div_ceil(tasks_in_a_round())
            .min((SUCCESSORS_IN_A_TASK / branching).max(1) as u32);
        // A run grows with the search, so that the work past the goal is a small share of the whole.
        let round_size = task_size * tasks_in_a_round();
        let rounds = (first / 4 / round_size)
            .clamp(1, if S::PACKING.is_some() { MAX_PACKED_ROUNDS } else { MAX_ROUNDS });
        let last = first + count.min(rounds * round_size);
        let mut ranges = (first..last)
            .step_by(task_size as usize)
            .map(|start| start..(start + task_size).min(last));

        let (mut listed, mut spare, mut end) = (Vec::<Task<S>>::new(), Vec::new(), first);
        loop {
            // The search may end before it reaches a node that failed. If it does not, that node fails again.
            let failed = listed.iter().position(|task| task.failure.is_some());
            listed.truncate(failed.map_or(usize::MAX, |failed| failed + 1));
            if let Some(task) = listed.last_mut() {
                end = task.parents.end;
                if let Some(reason) = task.failure.take().filter(|_| end == first) {
                    return Err(meter.stop(reason));
                }
            }
            let ranges = ranges.by_ref().take(if failed.is_some() {
                0
            } else {
                tasks_in_a_round() as usize
            });
            let prepare = |parents: Range<Id>| {
                spare.pop().unwrap_or_else(Task::new).for_nodes(parents, registry)
            };
            let mut next = Vec::from_iter(ranges.map(prepare));
            run_round((space, store), registry, &mut listed, &mut next, meter)?;
            if next.is_empty() {
                return Ok(end);
            }
            spare.extend(std::mem::replace(&mut listed, next));
        }
    }
}

/// Stores the children of the tasks in `listed`, and at the same time runs the tasks in `next`.
fn run_round<S: StateSpace<State: Send + Sync, Cost: UnitCost> + Sync>(
    (space, store): (&S, &impl Store<S>),
    registry: &mut Registry<S::State, u32>,
    listed: &mut [Task<S>],
    next: &mut [Task<S>],
    meter: &mut Meter,
) -> Step {
    meter.poll()?;
    let bytes = listed.iter().chain(&*next).map(Task::bytes).sum();
    meter.charge(bytes)?;
    // With many threads, storing would be the slowest step. So all of them first rule out the stored states.
    if threads() > 2 {
        map_on_all_threads(listed.iter_mut().collect(), &|task| task.drop_stored(store, registry));
    }
    registry.index_on_all_threads(space, store, listed.iter().map(Task::len).sum(), meter)?;

    let memory = Some(meter.headroom() / 2 / tasks_in_a_round() as usize);
    let (limits, began) = (
        &Limits { memory, expansions: None, progress: None, ..meter.remaining_limits() },
        Instant::now(),
    );
    let (is_indexed, mut stored) = (registry.is_indexed(space), Ok(()));
    let mut jobs: Vec<Box<dyn FnOnce() + Send>> = vec![Box::new(|| {
        stored = listed.iter_mut().try_for_each(|task| task.store((space, store), registry, meter));
    })];
    for task in next {
        jobs.push(Box::new(move || {
            // A task may have waited for a thread, so the remaining time is read as it begins.
            let time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
            task.list(
                (space, store),
                is_indexed,
                &mut Meter::new(Limits { time, ..limits.clone() }),
            );
        }));
    }
    map_on_all_threads(jobs, &|job| job());
    meter.release(bytes);
    stored
}
