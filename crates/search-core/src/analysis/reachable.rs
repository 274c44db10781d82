//! Dijkstra's algorithm with no goal, a state at a time.

use std::iter::FusedIterator;
use std::ops::Deref;

use super::Wave;
use crate::debug::opaque_debug;
use crate::engine::Cheapest;
use crate::frontier::Entry;
use crate::heuristic::Zero;
use crate::observer::Observer;
use crate::path::canonical;
use crate::report::Stats;
use crate::runtime::{Context, Forward, Step};
use crate::search::{Search, StateIn};
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;
use crate::store::{Hashed, Id};

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Each reachable state with the least cost of reaching it, nearest first. A state is expanded
    /// only when the next is asked for, so the space may be endless. Goals play no part.
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let space = Space::weighted(|&n: &u32| [(n + 1, 2), (n + 10, 3)]);
    /// let nearest: Vec<_> = Search::new(&space, 0).reachable().take(4).collect::<Result<_, _>>()?;
    /// assert_eq!(nearest, [(0, 0), (1, 2), (10, 3), (2, 4)]);
    /// # Ok::<(), StopReason>(())
    /// ```
    pub fn reachable(self) -> Reachable<P, O> {
        let (space, starts, context) = self.into_parts();
        Reachable {
            space,
            starts,
            context,
            wave: Wave::new(Cheapest(Zero), Hashed::new()),
            last: None,
            ended: false,
        }
    }
}

/// The iterator from [`Search::reachable`]. If it does not see everything, its last item says why.
#[must_use = "iterators are lazy"]
pub struct Reachable<P: Deref<Target: StateSpace>, O = ()> {
    pub(super) space: P,
    pub(super) starts: Vec<StateIn<P>>,
    pub(super) context: Context<P::Target, O>,
    pub(super) wave: Wave<P::Target>,
    /// The state given last, which is not yet expanded.
    last: Option<Entry<CostOf<P::Target>>>,
    ended: bool,
}

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Reachable<P, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.context.meter.stats()
    }

    pub(super) fn advance(&mut self) -> Step<Option<Id>> {
        let Self { space, starts, context, wave, last, .. } = self;
        let space = &**space;
        match *last {
            None => wave.begin::<Forward, O>(
                space,
                starts.iter().map(|start| canonical(space, start)),
                context,
            )?,
            Some(entry) => wave.expand::<Forward, O>(space, entry, context, |_, _, _, _| Ok(()))?,
        }
        *last = wave.pop();
        // Past the floor of what was cut off, a cost may not be the least.
        if last.is_none_or(|entry| context.cut_floor.is_some_and(|floor| floor < entry.priority)) {
            context.confirm_uncut()?;
        }
        Ok(last.map(|entry| entry.id))
    }
}

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Iterator for Reachable<P, O> {
    type Item = Result<(S::State, CostOf<S>), StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.advance().map_err(|halt| self.context.meter.reason(halt)).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        Some(next?.map(|id| (self.wave.seen[id].state.clone(), self.wave.seen[id].data)))
    }
}

opaque_debug!(Reachable<P: Deref<Target: StateSpace>, O>);

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> FusedIterator for Reachable<P, O> {}
