//! Storing the children of a queue's next nodes with all threads.
//!
//! The threads make the children and drop those that are stored already, which is most of the work and needs no lock.
//! One then stores the rest in order, so ids are as they would be without threads.

use std::ops::Range;

use super::batch::list;
use super::together::RegistryOf;
use super::{Context, Kernel, Mode};
use crate::event::Side::Forward;
use crate::limits::Limits;
use crate::runtime::{Meter, Step, bytes_of, map_on_all_threads, threads};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::sealed::Keys;
use crate::store::{Arena, Id, Lookup, Store, key};

/// A thread takes at most this many nodes at a time, or as many as have about this many successors.
const NODES: u64 = 16_384;
const SUCCESSORS: u64 = 65_536;
/// How many slots are asked for before the first is read.
const AHEAD: usize = 64;

/// The children of some nodes that were not stored before, each with its key and its parent.
struct Share<State> {
    children: Vec<(u64, State, Id)>,
    /// The first node that is not done, and why.
    end: Id,
    failure: Option<StopReason>,
    generated: u64,
}

impl<S: StateSpace<State: Send + Sync, Cost: crate::UnitCost> + Sync, M: Mode<S>> Kernel<'_, S, M> {
    /// From now on, shares out any run of at least `least` nodes a task. The algorithm must discover every child.
    pub(crate) fn use_all_threads(&mut self, least: u32) {
        if threads() > 1 && !self.is_observed() {
            self.on_all_threads = Some((Self::store_on_all_threads, least * tasks()));
            self.is_eager = true;
        }
    }

    fn store_on_all_threads(&mut self, first: Id, followers: u32) -> Step<Id> {
        let (space, store, Context { meter, tables, .. }) =
            (self.space, &self.store, &mut *self.context);
        let registry = &mut tables.registries[Forward];
        meter.poll()?;
        let count = 1 + meter.expansions_left().min(followers.into()) as u32;
        let most = NODES.min(SUCCESSORS * meter.expanded / meter.generated.max(1)).max(1) as u32;
        let (end, each) = (first + count, most.min(count.div_ceil(tasks())));
        let runs = (first..end).step_by(each as usize).map(|from| from..end.min(from + each));
        let memory = Some(meter.headroom() / 2 / tasks() as usize);
        let shares = map_on_all_threads(runs.take(tasks() as usize).collect(), &|parents| {
            // A task may have waited for a thread, so the time that is left is taken as it begins.
            let limits = Limits { memory, expansions: None, progress: None, ..meter.left() };
            list_new(space, store, registry, parents, &mut Meter::new(limits))
        });
        let bytes = shares.iter().map(|share| bytes_of(&share.children)).sum();
        meter.charge(bytes)?;
        let new = shares.iter().map(|share| share.children.len()).sum();
        registry.index_on_all_threads(space, store, new, meter)?;

        let (mut end, mut arena) = (first, Arena::default());
        for share in shares {
            let mut children = share.children.into_iter();
            while let Some((key, state, parent)) = children.next() {
                if let Some(later) = children.as_slice().get(AHEAD / 4) {
                    registry.prefetcher(store.is_dense())(later.0);
                }
                arena.truncate::<S>(0);
                let words = arena.pack::<S>(&state).map_err(|error| meter.stop(error.into()))?;
                if let Lookup::Vacant(slot) =
                    registry.find::<S>(store.is_dense(), key, &state, words)
                {
                    registry.insert((space, store), (slot, key), (state, words, parent), meter)?;
                }
            }
            (end, meter.generated) = (share.end, meter.generated + share.generated);
            tables.batch.failure = share.failure;
            if tables.batch.failure.is_some() {
                break;
            }
        }
        meter.release(bytes);
        Ok(end)
    }
}

fn tasks() -> u32 {
    4 * threads() as u32
}

fn list_new<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &RegistryOf<S>,
    parents: Range<Id>,
    meter: &mut Meter,
) -> Share<S::State> {
    let mut share = Share { children: Vec::new(), end: parents.start, failure: None, generated: 0 };
    let Share { children, end, failure, generated } = &mut share;
    let prefetch = registry.prefetcher(store.is_dense());
    // The children before `sifted` are new. The arena has the words of the others.
    let (mut sifted, mut arena) = (0, Arena::default());
    for parent in parents.clone() {
        let (first, back) = (children.len(), registry.states.get(registry.parent(parent) as usize));
        let mut fits = meter.expand();
        let keep = |state, _| {
            if back != Some(&state) && fits.is_ok() {
                fits = meter.push(children, (0, state, parent));
            }
        };
        let count = list(space, &registry.state::<S>(parent), failure, keep);
        fits.unwrap_or_else(|halt| _ = failure.get_or_insert(meter.reason(halt)));
        for (own, state, _) in &mut children[first..] {
            space.canonicalize(state);
            match arena.pack::<S>(state) {
                Ok(words) => *own = key(space, store, state, words),
                Err(error) => _ = failure.get_or_insert(error.into()),
            }
            prefetch(*own);
        }
        match count.filter(|_| failure.is_none()) {
            Some(count) => (*end, *generated) = (parent + 1, *generated + count),
            None => children.truncate(first),
        }
        if children.len() >= sifted + AHEAD || failure.is_some() || *end == parents.end {
            for (index, at) in (sifted..children.len()).enumerate() {
                let (key, state, _) = &children[at];
                let found =
                    registry.find::<S>(store.is_dense(), *key, state, arena.get::<S>(index));
                children.swap(sifted, at);
                sifted += usize::from(found.known().is_none());
            }
            children.truncate(sifted);
            arena.truncate::<S>(0);
        }
        if failure.is_some() {
            break;
        }
    }
    share
}
