//! Expands the head of a breadth-first queue a few states at a time.
//!
//! A look-up in a large table misses the cache. Generating the successors of several states and
//! asking for all their slots before using any lets the misses overlap. The engine still takes the
//! successors one at a time and in order, so no count and no event changes.

use std::ops::Range;

use crate::observer::Observer;
use crate::runtime::{Direction, Expansion, Meter, Step};
use crate::space::StateSpace;
use crate::store::{Claim, Id, Registry, Store};

const MAX_STATES: usize = 32;
/// A batch takes no further state once it has this many successors.
const ENOUGH_EDGES: usize = 96;

/// The successors of consecutive states.
pub struct Batch<S: StateSpace> {
    pub(crate) expansion: Expansion<S>,
    /// How many successors each state has.
    pub(crate) counts: [usize; MAX_STATES],
    /// Stands in for both where successors are taken by rank.
    pub(crate) claims: Vec<Claim>,
}

/// As many of `queue` as should be expanded together, up to `most`.
#[inline]
pub(crate) fn head(queue: &Range<Id>, most: usize, meter: &mut Meter) -> Step<Range<Id>> {
    // Early on, successors past the goal would be a noticeable share of the work.
    let wanted = (1 + queue.start as usize / 16).min(most).min(queue.len());
    Ok(queue.start..queue.start + meter.allowance()?.min(wanted as u64) as Id)
}

impl<S: StateSpace> Batch<S> {
    pub(crate) fn new() -> Self {
        Self { expansion: Expansion::new(), counts: [0; MAX_STATES], claims: Vec::new() }
    }

    /// Takes the successors of the first few of `queue`, as many as the limits allow, makes room
    /// for them in `registry`, and returns how many states that was.
    #[inline]
    pub(crate) fn prepare<D: Direction<S>, O: Observer<S>, K: Store<S>>(
        &mut self,
        space: &S,
        registry: &mut Registry<S, (), K>,
        queue: Range<Id>,
        meter: &mut Meter,
    ) -> Step<usize> {
        let wanted = head(&queue, MAX_STATES, meter)?.len();
        self.expansion.clear::<O>();
        let (mut states, mut edges) = (0, 0);
        for node in &registry.nodes()[queue.start as usize..][..wanted] {
            let listed = self.expansion.append::<D, O>(space, &node.state, meter);
            let before = std::mem::replace(&mut edges, self.expansion.edges.len());
            self.counts[states] = edges - before;
            states += 1;
            if !listed || edges >= ENOUGH_EDGES {
                break;
            }
        }
        // A small table is in the cache already, so there is no gain in having the keys early.
        self.expansion.keys.clear();
        if registry.is_large() {
            registry.prepare(space, &self.expansion.edges, &mut self.expansion.keys, meter)?;
        } else {
            registry.reserve(space, edges, meter)?;
        }
        Ok(states)
    }
}
