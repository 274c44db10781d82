//! Expanding the nodes of a queue while the hash table fits the cache.
//!
//! Where states have many moves, most successors have been seen. Dropping those as they are made spares them every later step.

use std::ops::Range;

use super::batch::Collector;
use super::{Kernel, Mode};
use crate::event::Side::Forward;
use crate::runtime::Step;
use crate::space::{BoxedError, SealedSink, Sink, StateSpace};
use crate::store::Id;
use crate::store::sealed::Keys;

/// A sink that leaves out the states for which `is_known` holds.
struct Sieve<'a, S: StateSpace, F> {
    collector: Collector<'a, S, false>,
    is_known: F,
    count: usize,
}

impl<S: StateSpace, F> SealedSink for Sieve<'_, S, F> {
    #[inline]
    fn wants_actions(&self) -> bool {
        false
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> bool> Sink<S> for Sieve<'_, S, F> {
    #[inline(always)]
    fn push(&mut self, action: S::Action, state: S::State, cost: S::Cost) {
        self.count += 1;
        if !(self.is_known)(&state) {
            Collector::<S, false> {
                batch: self.collector.batch,
                actions: None,
                meter: self.collector.meter,
            }
            .push(action, state, cost);
        }
    }

    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.collector.fail(error);
    }
}

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Whether states are so quick to hash that a new one may be hashed twice, and have so many moves that few are new.
    #[inline(always)]
    pub(super) fn is_worth_sifting(&self) -> bool {
        let is_plain = const {
            size_of::<S::State>() <= 16
                && !std::mem::needs_drop::<S::State>()
                && S::PACKING.is_none()
        };
        is_plain && self.context.meter.generated > 3 * self.context.meter.expanded
    }

    /// Makes the batch the edges of a forward state, with their keys, but for most of those to stored states. Returns them,
    /// and how many there are in all. The store must be hashed, so that a look-up does not call the space.
    #[inline(never)]
    pub(super) fn sift(&mut self, id: Id) -> Step<(Range<usize>, usize)> {
        let (first, space, store, context) =
            (self.clear_batch(), self.space, &self.store, &mut *self.context);
        let (registry, batch) = (&context.tables.registries[Forward], &mut context.tables.batch);
        // A state that is found as it comes is its own representative.
        let holds = registry.tester();
        let is_known = move |state: &S::State| holds(store.key(space, state), state);
        let mut sieve = Sieve {
            collector: Collector { batch, actions: None, meter: &mut context.meter },
            is_known,
            count: 0,
        };
        space.successors(&registry.states[id as usize].clone(), &mut sieve);
        let count = { sieve }.count;
        let edges = first..batch.edges.len();
        batch.prepare(edges.clone(), (space, store), registry, None, false);
        context.confirm_listed().map(|()| (edges, count))
    }
}
