//! Counts the states at each depth, using as little memory as the space allows.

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
    /// The size of each completed layer, starting with depth 0.
    pub layers: Vec<u64>,
    /// The reason why the census stopped early, or `None` if it counted every layer.
    pub stopped: Option<StopReason>,
    /// The statistics of the search.
    pub stats: Stats,
}

impl Census {
    /// Creates a census from layer sizes that were counted elsewhere, for example on disk.
    pub fn new(layers: Vec<u64>, stopped: Option<StopReason>, stats: Stats) -> Self {
        Self { layers, stopped, stats }
    }

    /// Returns the total number of states in all layers.
    pub fn total(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// Builds a census by calling `count`, which must append the size of each layer to the vector.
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
    /// Counts the reachable states at each depth. Goals are ignored.
    ///
    /// If the space [`is_reversible`](StateSpace::is_reversible), a successor can only be in the previous layer, the
    /// current layer or the next layer. The search then frees the older layers.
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

    /// Runs a [`census`](Self::census) in the given store. The command passes the store that its searches use, so that
    /// the census and the searches share their compiled code.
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
