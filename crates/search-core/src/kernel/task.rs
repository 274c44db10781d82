//! One thread's share of a parallel expansion: some consecutive nodes, and then their children.
//!
//! A task works on copies of its nodes' states, because another thread is adding to the registry at the same time.

use std::borrow::Cow;
use std::ops::Range;

use super::batch::Batch;
use super::collector::{MoveBack, SlowPath};
use crate::cost::UnitCost;
use crate::runtime::{Meter, Step, bytes_of};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::{Arena, Id, Registry, Store};

/// The number of states whose slots are prefetched together.
const PREFETCHED: usize = 64;

/// The alignment keeps two threads from sharing a cache line.
#[repr(align(128))]
pub(super) struct Task<S: StateSpace> {
    /// The nodes to expand. If one of them fails, the range is cut off before it.
    pub parents: Range<Id>,
    pub failure: Option<StopReason>,
    /// The state of each node, with the state of its parent if that is cheap to copy. Packed states are in `words`.
    states: Vec<(S::State, Option<S::State>)>,
    words: Arena,
    batch: Batch<S::State, u32>,
    generated: u64,
    /// For some hashes, the index of an edge of the batch that has this hash.
    recent_edges: Vec<u32>,
}

impl<S: StateSpace<Cost: UnitCost>> Task<S> {
    pub fn new() -> Self {
        let (parents, failure, states, words, batch, generated, recent_edges) = Default::default();
        Self { parents, failure, states, words, batch, generated, recent_edges }
    }

    /// Prepares the task for expanding `parents`, and keeps its memory.
    pub fn for_nodes(mut self, parents: Range<Id>, registry: &Registry<S::State, u32>) -> Self {
        self.states.clear();
        self.words.truncate::<S>(0);
        if const { S::PACKING.is_some() } {
            parents.clone().for_each(|id| self.words.append::<S>(registry.words::<S>(id)));
        } else {
            self.states.extend(parents.clone().map(|id| {
                let back =
                    MoveBack::from(registry, id).0.filter(|_| !std::mem::needs_drop::<S::State>());
                (registry.state::<S>(id).into_owned(), back.cloned())
            }));
        }
        Self { parents, generated: 0, ..self }
    }

    /// Returns the number of children that remain to be stored.
    pub fn len(&self) -> usize {
        self.batch.len()
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.states)
            + self.words.bytes()
            + self.batch.bytes()
            + bytes_of(&self.recent_edges)
    }

    /// Lists the children of the nodes, with their keys.
    pub fn list(
        &mut self,
        space_and_store: (&S, &impl Store<S>),
        is_indexed: bool,
        meter: &mut Meter,
    ) {
        self.batch.truncate(0);
        for (index, parent) in self.parents.clone().enumerate() {
            let first_edge = self.batch.len();
            if let Err(reason) = self.list_one(index, space_and_store, is_indexed, meter) {
                self.batch.truncate(first_edge);
                (self.parents.end, self.failure) = (parent, Some(reason));
                break;
            }
        }
        if is_indexed {
            self.batch.drop_repeats::<S>(&mut self.recent_edges);
        }
    }

    #[inline(always)]
    fn list_one(
        &mut self,
        index: usize,
        (space, store): (&S, &impl Store<S>),
        is_indexed: bool,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.expand().map_err(|halt| meter.reason(halt))?;
        let (state, back) = match S::PACKING {
            Some(packing) => (Cow::Owned((packing.unpack)(self.words.get::<S>(index))), None),
            None => (Cow::Borrowed(&self.states[index].0), self.states[index].1.as_ref()),
        };
        let (first_edge, mut slow_path) = (self.batch.len(), SlowPath::new(meter, None));
        let parent = self.parents.start + index as Id;
        let listed = self
            .batch
            .collect(parent, MoveBack(back), &mut slow_path, |sink| space.successors(&state, sink));
        slow_path.into_failure().map_or(Ok(()), Err)?;
        self.batch.compute_keys_then(first_edge, (space, store), is_indexed, |_| ())?;
        self.generated += listed.unwrap_or(0);
        Ok(())
    }

    /// Removes the children that `registry` already has.
    pub fn drop_stored(&mut self, store: &impl Store<S>, registry: &Registry<S::State, u32>) {
        let prefetch = registry.prefetcher(store.is_dense());
        self.batch.retain::<S>(|edges, words, index, _| {
            edges.get(index + PREFETCHED).inspect(|later| prefetch(later.key));
            let find = |state| {
                registry.find::<S>(store.is_dense(), edges[index].key, state, words.get::<S>(index))
            };
            edges[index].state.as_ref().is_some_and(|state| find(state).known().is_none())
        });
    }

    /// Stores the children that are new, and counts all of them.
    pub fn store(
        &mut self,
        (space, store): (&S, &impl Store<S>),
        registry: &mut Registry<S::State, u32>,
        meter: &mut Meter,
    ) -> Step {
        for start in (0..self.len()).step_by(PREFETCHED) {
            let next = self.batch.edges().iter().skip(start + PREFETCHED).take(PREFETCHED);
            next.map(|edge| edge.key).for_each(registry.prefetcher(store.is_dense()));
            self.batch.store_new(
                start..self.len().min(start + PREFETCHED),
                true,
                (space, store),
                registry,
                meter,
            )?;
        }
        meter.generated += self.generated;
        Ok(())
    }
}
