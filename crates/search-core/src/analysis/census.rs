//! Counting the states at each depth, in as little memory as the space allows.

use std::ops::Deref;

use crate::cost::UnitCost;
use crate::engine::BreadthFirst;
use crate::path::canonical;
use crate::report::Stats;
use crate::runtime::{Context, Forward, Step};
use crate::search::Search;
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::Hashed;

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
    pub(super) fn take<S: StateSpace>(
        mut context: Context<S, ()>,
        count: impl FnOnce(&mut Context<S, ()>, &mut Vec<u64>) -> Step,
    ) -> Self {
        let mut layers = Vec::new();
        let stopped = count(&mut context, &mut layers).err().map(|halt| context.meter.reason(halt));
        Self { layers, stopped, stats: context.meter.stats() }
    }
}

impl<S: StateSpace<Cost: UnitCost>, P: Deref<Target = S>> Search<P> {
    /// Counts the reachable states by depth. Goals play no part.
    ///
    /// If the space [`is_reversible`](StateSpace::is_reversible), a successor can only be in the
    /// layer before, the same layer or the next, so older ones are forgotten.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(8), 1).census().layers, [1, 1, 2, 3, 1]);
    /// ```
    pub fn census(self) -> Census {
        let (space, starts, context) = self.into_parts();
        let space = &*space;
        Census::take(context, |context, layers| {
            let mut wave = BreadthFirst::new(Hashed::new());
            wave.seen.set_single_root(starts.len() == 1);
            wave.begin::<Forward, ()>(
                space,
                starts.iter().map(|start| canonical(space, start)),
                context,
                |_| false,
            )?;
            while !wave.queue.is_empty() {
                context.meter.push(layers, wave.queue.len() as u64)?;
                if !context.allows(wave.depth + 1, wave.depth + 1) {
                    break;
                }
                let older = wave.queue.start;
                wave.expand_layer::<Forward, ()>(space, context, |_| false)?;
                // Forgetting rebuilds the index, so it waits until it frees a fair share.
                if space.is_reversible() && older > wave.seen.len() / 4 {
                    wave.seen.forget_before(space, older, &mut context.meter);
                    wave.queue = wave.queue.start - older..wave.queue.end - older;
                }
            }
            context.confirm_uncut()
        })
    }
}
