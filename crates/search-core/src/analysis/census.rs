//! Counting the states at each depth, in as little memory as the space allows.

use std::ops::Deref;

use super::layers::next_layer;
use crate::cost::UnitCost;
use crate::frontier::Queue;
use crate::report::Stats;
use crate::runtime::Step;
use crate::search::{Parts, Search};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::{Hashed, Store};

/// The number of states at each distance from the starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Census {
    /// The size of each layer that was finished, from depth 0.
    pub layers: Vec<u64>,
    /// Why there may be more layers, or `None` if these are all.
    pub stopped: Option<StopReason>,
    /// The work done.
    pub stats: Stats,
}

impl Census {
    /// A census that was taken some other way.
    pub fn new(layers: Vec<u64>, stopped: Option<StopReason>, stats: Stats) -> Self {
        Self { layers, stopped, stats }
    }

    /// The states in all the layers.
    pub fn total(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// Runs `count`, which pushes each layer's size.
    pub(super) fn take<P: Deref<Target: StateSpace>>(
        search: Search<P>,
        count: impl FnOnce(&mut Parts<P, ()>, &mut Vec<u64>) -> Step,
    ) -> Self {
        let (mut parts, mut layers) = (search.into_parts(), Vec::new());
        let counted = count(&mut parts, &mut layers).and_then(|()| parts.context.confirm_uncut());
        let meter = parts.context.meter;
        Self { layers, stopped: counted.err().map(|halt| meter.reason(halt)), stats: meter.stats() }
    }
}

impl<S: StateSpace, P: Deref<Target = S>> Search<P> {
    /// Counts the reachable states by depth. Goals play no part.
    ///
    /// If the space [`is_reversible`](StateSpace::is_reversible), a successor can only be in the
    /// layer before, the same layer or the next, so older ones are forgotten.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(8), 1).census().layers, [1, 1, 2, 3, 1]);
    /// ```
    pub fn census(self) -> Census
    where
        S::Cost: UnitCost,
    {
        self.census_in(Hashed::new())
    }

    /// [`census`](Self::census) in the given store. The command passes the store of its searches, so that they share code.
    #[doc(hidden)]
    pub fn census_in(self, store: impl Store<S>) -> Census
    where
        S::Cost: UnitCost,
    {
        Census::take(self, |parts, layers| {
            let mut queue = Queue::default();
            loop {
                next_layer(&mut queue, parts, store.clone())?;
                match queue.len() {
                    0 => return Ok(()),
                    size => parts.context.meter.push(layers, size as u64)?,
                }
            }
        })
    }
}
