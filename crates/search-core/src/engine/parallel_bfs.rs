//! Breadth-first search on all threads.
//!
//! The threads take a stretch of the queue, generate its successors and drop those already seen,
//! which is most of the work and needs no lock. One thread then adds the rest, in order. So the
//! path and the counts are exactly those of [`Bfs`].

use super::{Bfs, BreadthFirst, Engine, Named, Run};
use crate::cost::UnitCost;
use crate::limits::Limits;
use crate::observer::Observer;
use crate::report::Guarantee;
use crate::runtime::{Context, Expansion, Forward, Meter, Step, map_on_all_threads, threads};
use crate::space::{Problem, StateSpace};
use crate::stop::StopReason;
use crate::store::{Id, Lookup, Node, Registry, Store};
use crate::workspace::Workspace;

/// A thread takes at most this many states at a time, or as many as have about this many successors.
const TASK: u64 = 1024;
const SUCCESSORS: u64 = 16_384;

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

/// An engine that uses all threads: see [`Bfs::parallel`] and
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

impl<E: Named> Named for Parallel<E> {
    const NAME: &'static str = E::NAME;
    const BUDGET: u64 = E::BUDGET;
    const NEEDS_HEURISTIC: bool = E::NEEDS_HEURISTIC;
}

impl<S: Problem<State: Send + Sync> + Sync, K: Store<S> + Sync> Engine<S> for Parallel<Bfs<K>>
where
    S::Cost: UnitCost,
{
    type Run = Parallel<BreadthFirst<S, K>>;

    fn into_run(self) -> Self::Run {
        Parallel(self.0.into_run())
    }
}

/// What one thread found.
struct Harvest<State> {
    /// Each successor that was not yet seen: its state, key and parent, and how many came before.
    fresh: Vec<(State, u64, Id, u64)>,
    expanded: u64,
    generated: u64,
    failure: Option<StopReason>,
}

fn harvest<S: StateSpace, K: Store<S>>(
    space: &S,
    seen: &Registry<S, (), K>,
    parents: std::ops::Range<Id>,
    limits: Limits,
) -> Harvest<S::State> {
    let mut meter = Meter::new(limits);
    let (mut moves, mut fresh) = (Expansion::new(), Vec::new());
    let listed = parents.into_iter().try_for_each(|parent| {
        meter.expand()?;
        moves.fill::<Forward, ()>(space, &seen[parent].state, &mut meter)?;
        for (state, _) in moves.edges.drain(..) {
            let (key, before) = (seen.key(space, &state), meter.generated);
            meter.generated += 1;
            meter.push(&mut fresh, (state, key, parent, before))?;
            meter.tick(before as usize)?;
        }
        Ok(())
    });
    // A late harvest is never added. Looking up in a loop of its own lets the cache misses overlap.
    if meter.poll().is_ok() {
        fresh.iter().for_each(|successor| seen.prefetch_slot(successor.1));
        fresh.retain(|(state, key, ..)| matches!(seen.find(space, *key, state), Lookup::Vacant(_)));
    }
    Harvest {
        fresh,
        expanded: meter.expanded,
        generated: meter.generated,
        failure: listed.err().map(|halt| meter.reason(halt)),
    }
}

fn expand_layer<S, K, O>(
    wave: &mut BreadthFirst<S, K>,
    space: &S,
    context: &mut Context<S, O>,
) -> Step
where
    S: Problem<State: Send + Sync, Cost: UnitCost> + Sync,
    K: Store<S> + Sync,
    O: Observer<S>,
{
    let (meter, tasks) = (&mut context.meter, 4 * threads());
    while !O::ACTIVE && wave.queue.len() >= tasks * 8 {
        let task = TASK.min(SUCCESSORS * meter.expanded / meter.generated.max(1)).max(1);
        let length =
            meter.bulk_allowance()?.min(wave.queue.len() as u64).min(tasks as u64 * task) as Id;
        let (first, each) = (wave.queue.start, length.div_ceil(tasks as Id));
        let memory = Some(meter.headroom() / tasks);
        let stretches = (first..first + length)
            .step_by(each as usize)
            .map(|from| from..(from + each).min(first + length));
        let harvests = map_on_all_threads(stretches.collect(), |parents| {
            // A task may have waited for a thread, so the time that is left is taken as it begins.
            let limits = Limits { memory, expansions: None, progress: None, ..meter.left() };
            harvest(space, &wave.seen, parents, limits)
        });
        let bytes = harvests.iter().map(|harvest| size_of_val(&harvest.fresh[..])).sum();
        meter.charge(bytes)?;
        for harvest in harvests {
            meter.poll()?;
            wave.seen.reserve(space, harvest.fresh.len(), meter)?;
            harvest.fresh.iter().for_each(|successor| wave.seen.prefetch_slot(successor.1));
            for (state, key, parent, before) in harvest.fresh {
                let Lookup::Vacant(slot) = wave.seen.find(space, key, &state) else { continue };
                let id = wave.seen.add(space, slot, key, Node::new(state, parent, ()), meter)?;
                if space.is_goal(&wave.seen[id].state) {
                    meter.add_work((parent + 1 - wave.queue.start).into(), before + 1);
                    (wave.found, wave.queue.start) = (Some(id), parent + 1);
                    return Ok(());
                }
                meter.tick(id as usize)?;
            }
            meter.add_work(harvest.expanded, harvest.generated);
            wave.queue.start += harvest.expanded as Id;
            harvest.failure.map_or(Ok(()), |reason| Err(meter.stop(reason)))?;
        }
        meter.release(bytes);
    }
    wave.expand_layer::<Forward, O>(space, context, |state| space.is_goal(state))
}

impl<S: Problem<State: Send + Sync, Cost: UnitCost> + Sync, K: Store<S> + Sync> Run<S>
    for Parallel<BreadthFirst<S, K>>
{
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        single: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        self.0.seed(space, starts, single, context)
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        self.0.search(context, |wave, context| expand_layer(wave, space, context))
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }

    fn lower_bound(&self) -> u32 {
        self.0.lower_bound()
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.0.best_trail()
    }

    fn frontier(&self) -> Vec<&S::State> {
        self.0.frontier()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        self.0.exchange(workspace);
    }
}
