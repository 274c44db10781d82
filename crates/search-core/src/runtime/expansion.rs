//! The buffer between a space's `successors` and an engine.
//!
//! Moves are collected first and looked at afterwards, so that no engine calls the space from
//! inside `push`, and so that their table slots can be fetched ahead.

use std::marker::PhantomData;

use super::meter::{Meter, Step};
use crate::observer::{Observer, Side};
use crate::space::{BoxedError, Predecessors, SealedSink, Sink, StateSpace};
use crate::stop::{SpaceError, StopReason};

/// Along the moves or against them, chosen at compile time.
pub trait Direction<S: StateSpace> {
    const SIDE: Side;
    fn neighbours(space: &S, state: &S::State, out: &mut impl Sink<S>);
}

pub struct Forward;
pub struct Backward;

impl<S: StateSpace> Direction<S> for Forward {
    const SIDE: Side = Side::Forward;

    #[inline]
    fn neighbours(space: &S, state: &S::State, out: &mut impl Sink<S>) {
        space.successors(state, out);
    }
}

impl<S: Predecessors> Direction<S> for Backward {
    const SIDE: Side = Side::Backward;

    #[inline]
    fn neighbours(space: &S, state: &S::State, out: &mut impl Sink<S>) {
        space.predecessors(state, out);
    }
}

type Edges<S> = Vec<(<S as StateSpace>::State, <S as StateSpace>::Cost)>;

/// A move, with its action if there is an observer.
type Move<S> =
    (Option<<S as StateSpace>::Action>, <S as StateSpace>::State, <S as StateSpace>::Cost);

/// The memory of an [`Expansion`], between searches.
pub struct Buffers<State, C> {
    pub(crate) edges: Vec<(State, C)>,
    keys: Vec<u64>,
}

impl<State, C> Default for Buffers<State, C> {
    fn default() -> Self {
        Self { edges: Vec::new(), keys: Vec::new() }
    }
}

/// Moves that an engine has yet to look at.
pub struct Expansion<S: StateSpace> {
    pub(crate) edges: Edges<S>,
    /// The store's key for each edge, once the registry has prepared for them.
    pub(crate) keys: Vec<u64>,
    /// One for each edge if there is an observer to show them to, else none.
    pub(crate) actions: Vec<S::Action>,
    failure: Option<StopReason>,
}

impl<S: StateSpace> Expansion<S> {
    pub(crate) fn new() -> Self {
        Self { edges: Vec::new(), keys: Vec::new(), actions: Vec::new(), failure: None }
    }

    pub(crate) fn exchange(&mut self, spare: &mut Buffers<S::State, S::Cost>) {
        std::mem::swap(&mut self.edges, &mut spare.edges);
        std::mem::swap(&mut self.keys, &mut spare.keys);
    }

    /// Adds the moves from `state`. If they cannot be listed it adds none and returns `false`, and
    /// [`confirm`](Self::confirm) will stop the search.
    #[inline(always)]
    pub(crate) fn append<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        state: &S::State,
        meter: &mut Meter,
    ) -> bool {
        let first = self.edges.len();
        let edges = std::mem::take(&mut self.edges);
        let mut collector = Collector { edges, into: self, meter, observer: PhantomData::<O> };
        D::neighbours(space, state, &mut collector);
        let Collector { edges, .. } = collector;
        // What was left in its place is empty and owns nothing.
        std::mem::forget(std::mem::replace(&mut self.edges, edges));
        if self.failure.is_some() {
            self.edges.truncate(first);
            return false;
        }
        for (state, _) in self.edges.iter_mut().skip(first) {
            space.canonicalize(state);
        }
        true
    }

    /// Stops the search if some state's moves could not be listed.
    #[inline]
    pub(crate) fn confirm(&self, meter: &mut Meter) -> Step {
        self.failure.as_ref().map_or(Ok(()), |reason| Err(meter.stop(reason.clone())))
    }

    /// Holds the moves from `state` and no others.
    #[inline]
    pub(crate) fn fill<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        state: &S::State,
        meter: &mut Meter,
    ) -> Step {
        self.clear::<O>();
        self.append::<D, O>(space, state, meter);
        self.confirm(meter)
    }

    #[inline]
    pub(crate) fn clear<O: Observer<S>>(&mut self) {
        self.edges.clear();
        if O::ACTIVE {
            self.actions.clear();
        }
    }

    /// Takes the last move, if more than `first` are held.
    #[inline]
    pub(crate) fn pop_above<O: Observer<S>>(&mut self, first: usize) -> Option<Move<S>> {
        if self.edges.len() <= first {
            return None;
        }
        let (state, cost) = self.edges.pop()?;
        Some((if O::ACTIVE { self.actions.pop() } else { None }, state, cost))
    }

    /// Makes room for one more edge, or records why there is none.
    #[cold]
    fn grow(&mut self, mut edges: Edges<S>, meter: &mut Meter) -> Edges<S> {
        if self.failure.is_none() {
            self.failure = meter.reserve(&mut edges, 1).err().map(|halt| meter.reason(halt));
        }
        edges
    }
}

struct Collector<'a, S: StateSpace, O> {
    /// Held and passed by value, so that its length can stay in a register between pushes.
    edges: Edges<S>,
    into: &'a mut Expansion<S>,
    meter: &'a mut Meter,
    observer: PhantomData<O>,
}

impl<S: StateSpace, O> SealedSink for Collector<'_, S, O> {}

impl<S: StateSpace, O: Observer<S>> Sink<S> for Collector<'_, S, O> {
    #[inline(always)]
    fn push(&mut self, action: S::Action, state: S::State, cost: S::Cost) {
        if self.edges.len() == self.edges.capacity() {
            self.edges = self.into.grow(std::mem::take(&mut self.edges), self.meter);
        }
        if self.edges.len() < self.edges.capacity() {
            self.edges.push((state, cost));
            if O::ACTIVE {
                self.into.actions.push(action);
            }
        }
    }

    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.into.failure.get_or_insert_with(|| SpaceError::new(error).into());
    }
}
