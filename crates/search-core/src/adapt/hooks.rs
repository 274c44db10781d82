//! Ranks, an encoding and heap bytes, each added to a [`Space`](super::Space) as closures.

use super::{delegate, delegate_hooks};
use crate::debug::opaque_debug;
use crate::space::{Encoded, Ranked, Sink, StateSpace};

#[derive(Clone)]
pub struct WithRanks<S, R, U> {
    pub(super) space: S,
    pub(super) count: u64,
    pub(super) rank: R,
    pub(super) unrank: U,
}

#[derive(Clone)]
pub struct WithEncoding<S, E, D> {
    pub(super) space: S,
    pub(super) length: usize,
    pub(super) encode: E,
    pub(super) decode: D,
}

#[derive(Clone)]
pub struct WithHeapBytes<S, F> {
    pub(super) space: S,
    pub(super) count: F,
}

opaque_debug!(WithRanks<S, R, U>);
opaque_debug!(WithEncoding<S, E, D>);
opaque_debug!(WithHeapBytes<S, F>);

macro_rules! same_moves {
    () => {
        type State = S::State;
        type Action = S::Action;
        type Cost = S::Cost;

        #[inline(always)]
        fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
            self.space.successors(state, &mut out.adapt(Sink::push));
        }

        delegate_hooks!([self => &self.space]: packing, canonicalize, is_reversible, is_tree, separates, refusals);
    };
}

impl<S: StateSpace, R, U> StateSpace for WithRanks<S, R, U> {
    same_moves!();
    delegate_hooks!([self => &self.space]: heap_bytes);
}

impl<S: StateSpace, E, D> StateSpace for WithEncoding<S, E, D> {
    same_moves!();
    delegate_hooks!([self => &self.space]: heap_bytes);
}

impl<S: StateSpace, F: Fn(&S::State) -> usize> StateSpace for WithHeapBytes<S, F> {
    same_moves!();

    fn heap_bytes(&self, state: &S::State) -> usize {
        (self.count)(state)
    }
}

impl<S: StateSpace, R: Fn(&S::State) -> u64, U: Fn(u64) -> S::State> Ranked for WithRanks<S, R, U> {
    fn rank_count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, state: &S::State) -> u64 {
        (self.rank)(state)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> S::State {
        (self.unrank)(rank)
    }
}

impl<S: StateSpace, E: Fn(&S::State, &mut [u8]), D: Fn(&[u8]) -> S::State> Encoded
    for WithEncoding<S, E, D>
{
    fn encoded_len(&self) -> usize {
        self.length
    }

    #[inline]
    fn encode(&self, state: &S::State, bytes: &mut [u8]) {
        (self.encode)(state, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> S::State {
        (self.decode)(bytes)
    }
}

delegate!([R, U] WithRanks<S, R, U>, [self => &self.space]: Distance, Predecessors, Encoded);
delegate!([E, D] WithEncoding<S, E, D>, [self => &self.space]: Distance, Predecessors, Ranked);
delegate!([F: Fn(&S::State) -> usize] WithHeapBytes<S, F>, [self => &self.space]: Distance, Predecessors, Ranked, Encoded);
