//! The buffer between a space's `successors` and an algorithm.
//!
//! Moves are collected first and looked at afterwards, so that the space is never called from inside
//! `push`, and so that their slots can be fetched ahead.

use std::ops::Range;

use crate::cost::{Cost, EdgeCost};
use crate::event::Side;
use crate::runtime::Meter;
use crate::space::{BoxedError, CostOf, SealedSink, Sink, StateSpace};
use crate::stop::{SpaceError, StopReason};
use crate::store::{Arena, Id, Registry, Store, are_equal, key};

pub(crate) struct Edge<State, C> {
    /// `None` if it is known to be a duplicate, or has moved into the registry.
    pub state: Option<State>,
    pub key: u64,
    pub step: C,
}

/// A state whose moves were listed ahead of its expansion.
pub(crate) struct Listed {
    pub parent: (Side, Id),
    pub edges: Range<usize>,
}

pub(crate) struct Batch<State, C> {
    pub edges: Vec<Edge<State, C>>,
    /// The state of each edge as words, if the space is packed.
    pub packed: Option<Box<Arena>>,
    /// The next to be expanded last.
    pub ahead: Vec<Listed>,
    /// Why some state's moves could not be listed.
    pub failure: Option<StopReason>,
}

impl<State, C> Default for Batch<State, C> {
    fn default() -> Self {
        Self { edges: Vec::new(), packed: None, ahead: Vec::new(), failure: None }
    }
}

impl<State: Clone + Eq, C: Cost> Batch<State, C> {
    /// Gives some edges their keys, and starts fetching their slots if the table `is_large`.
    ///
    /// Where moves can be undone, one child is the grandparent. With `back` as that, it needs no look-up.
    #[inline(always)]
    pub fn prepare<S: StateSpace<State = State>>(
        &mut self,
        edges: Range<usize>,
        (space, store): (&S, &impl Store<S>),
        registry: &Registry<State, C>,
        back: Option<Id>,
        is_large: bool,
    ) {
        if const { S::PACKING.is_some() } {
            return self.pack(edges, (space, store), registry, back);
        }
        let (back, prefetch) = (
            back.and_then(|id| registry.states.get(id as usize)),
            registry.prefetcher(store.is_dense()),
        );
        for edge in &mut self.edges[edges] {
            let Some(state) = &mut edge.state else { continue };
            edge.key = registry.key_of(space, store, state);
            if back == Some(state) && edge.step > C::ZERO {
                edge.state = None;
            } else if is_large {
                prefetch(edge.key);
            }
        }
    }

    /// [`prepare`](Self::prepare) for a space that is packed.
    #[inline]
    fn pack<S: StateSpace<State = State>>(
        &mut self,
        edges: Range<usize>,
        (space, store): (&S, &impl Store<S>),
        registry: &Registry<State, C>,
        back: Option<Id>,
    ) {
        let (arena, prefetch) =
            (self.packed.get_or_insert_default(), registry.prefetcher(store.is_dense()));
        let back = back.filter(|&id| id < registry.len()).map(|id| registry.words::<S>(id));
        arena.truncate::<S>(edges.start);
        for edge in &mut self.edges[edges] {
            let Some(state) = &mut edge.state else { continue };
            space.canonicalize(state);
            let words = match arena.pack::<S>(state) {
                Ok(words) => words,
                Err(error) => {
                    self.failure.get_or_insert(error.into());
                    return;
                }
            };
            if back.is_some_and(|back| are_equal(back, words)) && edge.step > C::ZERO {
                edge.state = None;
            } else {
                edge.key = key(space, store, state, words);
                prefetch(edge.key);
            }
        }
    }
}

/// The words of an edge's state, if the space is packed.
#[inline(always)]
pub(super) fn words<S: StateSpace>(packed: &Option<Box<Arena>>, edge: usize) -> &[u64] {
    match packed {
        Some(arena) if const { S::PACKING.is_some() } => arena.get::<S>(edge),
        _ => &[],
    }
}

/// Adds edges to a batch, with no keys yet. With `NAMED` false, the code that keeps actions is not compiled.
pub(crate) struct Collector<'a, S: StateSpace, const NAMED: bool> {
    pub batch: &'a mut Batch<S::State, CostOf<S>>,
    pub actions: Option<&'a mut Vec<S::Action>>,
    pub meter: &'a mut Meter,
}

impl<S: StateSpace, const NAMED: bool> Collector<'_, S, NAMED> {
    /// Makes room for the move and adds it, or records why there is none.
    #[cold]
    fn push_slowly(&mut self, action: S::Action, state: S::State, cost: S::Cost) {
        if self.batch.failure.is_none() {
            match self.meter.reserve(&mut self.batch.edges, 1) {
                Ok(()) => self.push(action, state, cost),
                Err(halt) => self.batch.failure = Some(self.meter.reason(halt)),
            }
        }
    }
}

impl<S: StateSpace, const NAMED: bool> SealedSink for Collector<'_, S, NAMED> {
    #[inline]
    fn wants_actions(&self) -> bool {
        NAMED && self.actions.is_some()
    }
}

impl<S: StateSpace, const NAMED: bool> Sink<S> for Collector<'_, S, NAMED> {
    #[inline(always)]
    fn push(&mut self, action: S::Action, state: S::State, cost: S::Cost) {
        let edges = &mut self.batch.edges;
        if edges.len() == edges.capacity() {
            return self.push_slowly(action, state, cost);
        }
        edges.push(Edge { state: Some(state), key: 0, step: cost.total() });
        if NAMED && let Some(actions) = &mut self.actions {
            actions.push(action);
        }
    }

    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.batch.failure.get_or_insert_with(|| SpaceError::new(error).into());
    }
}

/// Gives each successor and its cost to `keep`, and returns how many there are, unless the space fails.
#[inline(always)]
pub(super) fn list<S: StateSpace>(
    space: &S,
    state: &S::State,
    failure: &mut Option<StopReason>,
    keep: impl FnMut(S::State, CostOf<S>),
) -> Option<u64> {
    let mut sink = Unnamed { keep, count: 0, failure };
    space.successors(state, &mut sink);
    sink.failure.is_none().then_some(sink.count)
}

/// A sink for moves that need no names.
struct Unnamed<'a, F> {
    keep: F,
    count: u64,
    failure: &'a mut Option<StopReason>,
}

impl<F> SealedSink for Unnamed<'_, F> {
    #[inline]
    fn wants_actions(&self) -> bool {
        false
    }
}

impl<S: StateSpace, F: FnMut(S::State, CostOf<S>)> Sink<S> for Unnamed<'_, F> {
    #[inline(always)]
    fn push(&mut self, _: S::Action, state: S::State, cost: S::Cost) {
        self.count += 1;
        (self.keep)(state, cost.total());
    }

    #[inline]
    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.failure.get_or_insert_with(|| SpaceError::new(error).into());
    }
}
