//! Records how each stored state was reached. The tables are indexed by id, and do not depend on
//! the state type.

use super::{Id, NO_PARENT};
use crate::cost::Cost;
use crate::hints;
use crate::runtime::{Meter, Step, bytes_of};

/// The top bit of a state's entry in `parents`, which no id uses. It is set if the state is closed.
const CLOSED: u32 = 1 << 31;

pub struct Nodes<C> {
    pub(super) parents: Vec<u32>,
    /// The cost of the best path to each state. Only a search that relaxes its nodes fills this.
    pub(crate) costs: Vec<C>,
    /// The number of moves in each of those paths. It is filled only if there is a depth limit.
    pub(crate) depths: Vec<u32>,
}

impl<C> Nodes<C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { parents: Vec::new(), costs: Vec::new(), depths: Vec::new() }
    }

    #[inline]
    pub(crate) fn parent(&self, id: Id) -> Id {
        self.parents[id as usize] & !CLOSED
    }

    #[inline]
    pub(crate) fn is_closed(&self, id: Id) -> bool {
        self.parents[id as usize] & CLOSED != 0
    }

    #[inline]
    pub(crate) fn close(&mut self, id: Id) {
        self.parents[id as usize] |= CLOSED;
    }

    #[inline]
    pub(crate) fn reopen(&mut self, id: Id) {
        self.parents[id as usize] &= !CLOSED;
    }

    /// Returns the ids on the path from `id` back to its start.
    pub(crate) fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self.parent(id)).filter(|&id| id != NO_PARENT))
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: Id) {
        hints::prefetch(&self.parents, id as usize);
        hints::prefetch(&self.costs, id as usize);
    }

    /// Returns whether a path that costs `so_far` plus `step` may be cheaper than the known path to
    /// the state.
    #[inline(always)]
    pub(crate) fn is_improved_by(&self, id: Id, so_far: C, step: C, reopens: bool) -> bool
    where
        C: Cost,
    {
        self.costs.get(id as usize).is_some_and(|&known| match so_far.checked_add(step) {
            Some(cost) => cost < known && (reopens || !self.is_closed(id)),
            // A tuple that overflows in a later field may still be the lower cost.
            None => so_far.overflow_floor(step).is_some(),
        })
    }

    /// Records the cost of the best path to a state, and its number of moves if `depth` is given.
    #[inline(always)]
    pub(crate) fn set_path(
        &mut self,
        id: Id,
        cost: C,
        depth: Option<u32>,
        meter: &mut Meter,
    ) -> Step
    where
        C: Cost,
    {
        meter.set(&mut self.costs, id as usize, cost, C::ZERO)?;
        depth.map_or(Ok(()), |depth| meter.set(&mut self.depths, id as usize, depth, 0))
    }

    /// Removes every path, and keeps `count` nodes as starts.
    pub(super) fn reset(&mut self, count: usize) {
        self.parents.truncate(count);
        self.parents.fill(NO_PARENT);
        self.costs.clear();
        self.depths.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.parents) + bytes_of(&self.costs) + bytes_of(&self.depths)
    }
}
