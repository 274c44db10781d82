//! The buffer between a space's `successors` and the registry.
//!
//! Successors are usually collected first and looked up afterwards, for two reasons. First, the space is then never called
//! from inside `push`. Second, the slots of many successors can be prefetched before any is read, so that their cache misses overlap.

use std::ops::Range;

use super::collector::{Collector, Edge, Filter, MoveBack, SlowPath};
use crate::cost::{Cost, EdgeCost};
use crate::runtime::{Cutoffs, Meter, Step, bytes_of};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::{Arena, Id, Lookup, Registry, Store, are_equal, key};

const FIRST_SLOTS: usize = 16;
/// The most spare slots to add at a time. Each one has to be written, and no limit can interrupt that.
const MAX_GROWTH: usize = 1 << 16;

pub(crate) struct Batch<State, C> {
    /// The first `len` of these are in use. The rest are room to write to, which is quicker than pushing on a `Vec`.
    slots: Vec<Edge<State, C>>,
    len: usize,
    /// The state of each edge as words, if the space is packed.
    pub words: Arena,
    /// The states that [`relax_all`](Self::relax_all) stored or improved, each with the cost of its path.
    pub improved: Vec<(Id, C)>,
}

/// Lists the predecessors of a state, for the backward side of a search.
pub(super) type ListBackward<S> = fn(
    &S,
    &<S as StateSpace>::State,
    &mut Collector<'_, '_, S, MoveBack<'_, <S as StateSpace>::State>>,
);

impl<State, C> Default for Batch<State, C> {
    #[inline]
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, words: Arena::default(), improved: Vec::new() }
    }
}

impl<State, C> Batch<State, C> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns how many more edges fit before the batch has to grow.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.slots.len() - self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Edge<State, C>> {
        self.slots.get(index)
    }

    /// Returns an edge, and the words that hold its state if the space is packed.
    #[inline(always)]
    pub fn get_mut<S: StateSpace>(
        &mut self,
        index: usize,
    ) -> Option<(&mut Edge<State, C>, &[u64])> {
        Some((self.slots.get_mut(index)?, self.words.get::<S>(index)))
    }

    pub fn edges(&self) -> &[Edge<State, C>] {
        &self.slots[..self.len]
    }

    pub fn edges_mut(&mut self) -> &mut [Edge<State, C>] {
        &mut self.slots[..self.len]
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Drops every state, and keeps the memory.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.len = 0;
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.slots) + bytes_of(&self.improved)
    }
}

impl<State: Clone + Eq, C: Cost> Batch<State, C> {
    /// Makes room for at least `count` more edges.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize, meter: &mut Meter) -> Step {
        if self.room() < count { self.grow(count, meter) } else { Ok(()) }
    }

    #[inline(never)]
    fn grow(&mut self, count: usize, meter: &mut Meter) -> Step {
        let length = (self.len + count)
            .max(self.slots.len() + self.slots.len().min(MAX_GROWTH))
            .max(FIRST_SLOTS);
        let missing = length - self.slots.len();
        meter.reserve(&mut self.slots, missing)?;
        let empty = || const { Edge { state: None, key: 0, step: C::ZERO, parent: 0 } };
        self.slots.resize_with(length, empty);
        Ok(())
    }

    /// Adds one edge.
    #[inline]
    pub fn push(&mut self, state: State, step: C, parent: Id, meter: &mut Meter) -> Step {
        self.reserve(1, meter)?;
        self.slots[self.len] = Edge { state: Some(state), key: 0, step, parent };
        self.len += 1;
        Ok(())
    }

    /// Adds the moves that `list_moves` pushes, except those that `filter` rules out, and returns the number of moves listed, including rejected ones.
    /// This is the only place where a search collects successors.
    ///
    /// If the moves cannot be listed, it adds none, and `slow_path` has the reason.
    #[inline(always)]
    pub(super) fn collect<
        'o,
        S: StateSpace<State = State, Cost: EdgeCost<Total = C>>,
        F: Filter<S>,
    >(
        &mut self,
        parent: Id,
        filter: F,
        slow_path: &mut SlowPath<'o, S>,
        list_moves: impl FnOnce(&mut Collector<'_, 'o, S, F>),
    ) -> Option<u64> {
        // Only the slow path keeps actions, so with an observer all the moves are sent there.
        let room = if slow_path.wants_actions() { &mut [] } else { &mut self.slots[..] };
        let mut collector = Collector { room, end: self.len, listed: 0, parent, filter, slow_path };
        list_moves(&mut collector);
        let Collector { end, listed, .. } = collector;
        if slow_path.is_used() {
            self.take_overflow(end, slow_path)?;
        } else {
            self.len = end;
        }
        Some(listed)
    }

    #[cold]
    #[inline(never)]
    fn take_overflow<S: StateSpace<State = State, Cost: EdgeCost<Total = C>>>(
        &mut self,
        end: usize,
        slow_path: &mut SlowPath<'_, S>,
    ) -> Option<()> {
        let edges = slow_path.finish()?;
        if let Err(halt) = self.reserve(end - self.len + edges.len(), slow_path.meter) {
            slow_path.fail(slow_path.meter.reason(halt));
            return None;
        }
        self.len = end + edges.len();
        self.slots[end..].iter_mut().zip(edges).for_each(|(slot, edge)| *slot = edge);
        Some(())
    }

    /// Replaces each state from `first` on with its representative, computes its key, and prefetches its slot.
    #[inline(always)]
    pub(crate) fn compute_keys<S: StateSpace<State = State>>(
        &mut self,
        first: usize,
        space: &S,
        store: &impl Store<S>,
        registry: &Registry<State, C>,
    ) -> Result<(), StopReason> {
        let (prefetches, prefetch) = (
            registry.needs_prefetching::<S>(store.is_dense()),
            registry.prefetcher(store.is_dense()),
        );
        self.compute_keys_then(first, (space, store), registry.is_indexed(space), |key| {
            if prefetches {
                prefetch(key);
            }
        })
    }

    /// Like [`compute_keys`](Self::compute_keys), but it calls `visit` with each key instead of prefetching.
    #[inline(always)]
    pub(super) fn compute_keys_then<S: StateSpace<State = State>>(
        &mut self,
        first: usize,
        (space, store): (&S, &impl Store<S>),
        is_indexed: bool,
        mut visit: impl FnMut(u64),
    ) -> Result<(), StopReason> {
        self.words.truncate::<S>(first);
        for edge in &mut self.slots[first..self.len] {
            let Some(state) = &mut edge.state else { continue };
            space.canonicalize(state);
            let words = self.words.pack::<S>(state)?;
            edge.key = if is_indexed { key(space, store, state, words) } else { 0 };
            visit(edge.key);
        }
        Ok(())
    }

    /// Drops the edge that made [`compute_keys`](Self::compute_keys) fail, with its siblings and all later edges.
    /// Returns their parent and the number that were dropped.
    #[cold]
    pub(super) fn drop_unpackable<S: StateSpace<State = State>>(&mut self) -> (Id, usize) {
        let is_at_fault = |edge: &&Edge<State, C>| {
            S::PACKING
                .zip(edge.state.as_ref())
                .is_some_and(|(packing, state)| packing.check(state).is_err())
        };
        let parent = self.edges().iter().find(is_at_fault).map_or(Id::MAX, |edge| edge.parent);
        let kept = self.edges().partition_point(|edge| edge.parent < parent);
        (parent, std::mem::replace(&mut self.len, kept) - kept)
    }

    /// Removes most of the edges that lead to the same state as an earlier edge. `recent` is scratch space.
    #[inline(always)]
    pub(super) fn drop_repeats<S: StateSpace>(&mut self, recent: &mut Vec<u32>) {
        let bits = (2 * self.len).next_power_of_two().ilog2().clamp(1, 16);
        recent.clear();
        recent.resize(1 << bits, u32::MAX);
        self.retain::<S>(|edges, words, index, new_index| {
            let edge = &edges[index];
            let earlier =
                &mut recent[(edge.key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize];
            let is_same = |other: &Edge<State, C>| match const { S::PACKING.is_some() } {
                true => are_equal(words.get::<S>(*earlier as usize), words.get::<S>(index)),
                false => other.state == edge.state,
            };
            let is_repeat = edges
                .get(*earlier as usize)
                .is_some_and(|other| other.key == edge.key && is_same(other));
            if !is_repeat {
                *earlier = new_index as u32;
            }
            !is_repeat
        });
    }

    /// Keeps the edges that `keep` accepts. It receives all the edges and their words, the index of one edge, and the
    /// index that this edge will have if it is kept.
    #[inline(always)]
    pub(super) fn retain<S: StateSpace>(
        &mut self,
        mut keep: impl FnMut(&[Edge<State, C>], &Arena, usize, usize) -> bool,
    ) {
        let (edges, mut kept) = (&mut self.slots[..self.len], 0);
        for index in 0..edges.len() {
            if keep(edges, &self.words, index, kept) {
                let Edge { key, step, parent, .. } = edges[index];
                edges[kept] = Edge { state: edges[index].state.take(), key, step, parent };
                self.words.move_back::<S>(index, kept);
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// Stores each edge's state if it is new, or if `parent_cost` plus the edge's cost beats its known path. A closed state
    /// is improved only if the search `reopens`. It computes the keys unless the edges have them.
    #[inline(always)]
    pub(crate) fn relax_all<S: StateSpace<State = State>>(
        &mut self,
        (parent_cost, reopens): (C, bool),
        have_keys: bool,
        (space, store): (&S, &impl Store<S>),
        registry: &mut Registry<State, C>,
        cutoffs: &mut Cutoffs<C>,
        meter: &mut Meter,
    ) -> Step {
        self.improved.clear();
        registry.forget_recent::<S>();
        for (index, edge) in self.slots[..self.len].iter_mut().enumerate() {
            let (Some(state), words) = (&mut edge.state, self.words.get::<S>(index)) else {
                continue;
            };
            let key = if have_keys { edge.key } else { registry.key_of(space, store, state) };
            let lookup = registry.find::<S>(store.is_dense(), key, state, words);
            if let Lookup::Known(id) = lookup
                && !registry.nodes.is_improved_by(id, parent_cost, edge.step, reopens)
                && edge.step.is_valid()
            {
                continue;
            }
            meter.require(edge.step.is_valid(), || StopReason::InvalidCost)?;
            let Some((cost, state)) = cutoffs.add(parent_cost, edge.step).zip(edge.state.take())
            else {
                continue;
            };
            let id = registry.record(
                (space, store),
                (lookup, key),
                (state, words, edge.parent),
                meter,
            )?;
            registry.nodes.set_path(id, cost, None, meter)?;
            meter.push(&mut self.improved, (id, cost))?;
        }
        Ok(())
    }

    /// Stores the states of these edges that are new, in order. It computes their keys unless they have them.
    #[inline(always)]
    pub(super) fn store_new<S: StateSpace<State = State>>(
        &mut self,
        edges: Range<usize>,
        have_keys: bool,
        (space, store): (&S, &impl Store<S>),
        registry: &mut Registry<State, C>,
        meter: &mut Meter,
    ) -> Step {
        if const { S::PACKING.is_some() } && !store.is_dense() {
            self.slots[edges.clone()]
                .iter()
                .for_each(|edge| registry.prefetch_match::<S>(edge.key));
        }
        for (index, edge) in (edges.start..).zip(&mut self.slots[edges]) {
            let (Some(state), words) = (&mut edge.state, self.words.get::<S>(index)) else {
                continue;
            };
            let key = if have_keys { edge.key } else { registry.key_of(space, store, state) };
            if let Lookup::Vacant(slot) = registry.find::<S>(store.is_dense(), key, state, words)
                && let Some(state) = edge.state.take()
            {
                registry.insert((space, store), (slot, key), (state, words, edge.parent), meter)?;
            }
        }
        Ok(())
    }
}
