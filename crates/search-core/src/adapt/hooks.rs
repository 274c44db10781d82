//! Ranks, an encoding and heap bytes, each given to a [`Space`] as closures.

use super::{Space, delegate, delegate_hooks};
use crate::debug::opaque_debug;
use crate::space::{Encoded, Ranked, Sink, StateSpace};

impl<S: StateSpace, G, H, P> Space<S, G, H, P> {
    /// Numbers the states below `count`, which makes the space [`Ranked`].
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let clock = Space::new(|&hour: &u8| [hour % 12 + 1]).ranked(12, |&hour| u64::from(hour - 1), |rank| rank as u8 + 1);
    /// assert_eq!(Search::new(&clock, 1).dense_census().total(), 12);
    /// ```
    pub fn ranked<R, U>(self, count: u64, rank: R, unrank: U) -> Space<WithRanks<S, R, U>, G, H, P>
    where
        R: Fn(&S::State) -> u64,
        U: Fn(u64) -> S::State,
    {
        self.wrap(|space| WithRanks { space, count, rank, unrank })
    }

    /// Writes each state as `length` bytes, which makes the space [`Encoded`].
    pub fn encoded<E, D>(
        self,
        length: usize,
        encode: E,
        decode: D,
    ) -> Space<WithEncoding<S, E, D>, G, H, P>
    where
        E: Fn(&S::State, &mut [u8]),
        D: Fn(&[u8]) -> S::State,
    {
        self.wrap(|space| WithEncoding { space, length, encode, decode })
    }

    /// Counts the bytes that a state owns on the heap, as [`StateSpace::heap_bytes`] does.
    pub fn with_heap_bytes<F: Fn(&S::State) -> usize>(
        self,
        count: F,
    ) -> Space<WithHeapBytes<S, F>, G, H, P> {
        self.wrap(|space| WithHeapBytes { space, count })
    }
}

#[derive(Clone)]
pub struct WithRanks<S, R, U> {
    space: S,
    count: u64,
    rank: R,
    unrank: U,
}

#[derive(Clone)]
pub struct WithEncoding<S, E, D> {
    space: S,
    length: usize,
    encode: E,
    decode: D,
}

#[derive(Clone)]
pub struct WithHeapBytes<S, F> {
    space: S,
    count: F,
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
