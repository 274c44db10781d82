//! Expanding the nodes of a queue, which knows what comes next.
//!
//! A look-up in a large table misses the cache. Listing the moves of several states, and asking for all
//! their slots before using any, lets the misses overlap. The algorithm is still given one state's
//! children at a time, so no count and no event changes.

use std::ops::Range;

use super::batch::{Edge, Listed};
use super::{Kernel, Mode, NodeOf, Tables};
use crate::event::Side;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::store::sealed::Keys;
use crate::store::{Id, NO_PARENT, Registry, Store};

/// The most states to list after the first, and the edges after which no further state is taken.
const MOST_AHEAD: u32 = 31;
const ENOUGH_EDGES: usize = 96;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// The edges of a node, with their keys, and how many children it has in all.
    #[inline(always)]
    pub(super) fn take_listed(
        &mut self,
        node: NodeOf<S>,
        followers: u32,
        step: CostOf<S>,
    ) -> Step<(Range<usize>, usize)> {
        if const { S::PACKING.is_none() }
            && self.store.is_dense()
            && Self::known(node.side) == Side::Forward
            && !self.is_observed()
            && self.context.tables.batch.ahead.is_empty()
        {
            let (first, context) = (self.clear_batch(), &mut *self.context);
            let (registry, edges) =
                (&context.tables.registries[Side::Forward], &mut context.tables.batch.edges);
            if let Some(count) = list_by_key(
                self.space,
                &self.store,
                registry,
                (node.id, step),
                edges,
                &mut context.meter,
            )? {
                return Ok((first..edges.len(), count));
            }
        }
        loop {
            match self.context.tables.batch.ahead.pop() {
                Some(listed) if listed.parent == (node.side, node.id) => {
                    return Ok((listed.edges, listed.count));
                }
                _ => self.list_ahead(node.side, node.id, followers)?,
            }
        }
    }

    #[inline(never)]
    fn list_ahead(&mut self, side: Side, id: Id, followers: u32) -> Step {
        let (first, side) = (self.clear_batch(), Self::known(side));
        self.context.confirm_listed()?;
        if !self.on_all_threads.map_or(Ok(false), |list| list(self, id, followers))? {
            // Early on, successors past the goal would be a noticeable share of the work.
            let ahead =
                self.context.meter.allowance().min(MOST_AHEAD.min(followers).min(id / 16).into());
            for next in id..id + ahead as Id + 1 {
                let (edges, context) = (self.list(side, next, true), &mut *self.context);
                let (batch, end) = (&mut context.tables.batch, edges.end);
                if batch.failure.is_none() {
                    context.meter.push(
                        &mut batch.ahead,
                        Listed { parent: (side, next), count: end - edges.start, edges },
                    )?;
                }
                if batch.failure.is_some() || end >= first + ENOUGH_EDGES {
                    break;
                }
            }
        }
        let Tables { batch, registries } = &mut self.context.tables;
        if const { S::PACKING.is_some() } && !self.store.is_dense() {
            let edges = batch.edges[first..].iter().filter(|edge| edge.state.is_some());
            edges.for_each(|edge| registries[side].prefetch_match::<S>(edge.key));
        }
        batch.ahead.reverse();
        Ok(())
    }

    /// How many siblings come after a state that was just discovered, where some may have been left out.
    pub(super) fn siblings_after(&mut self, node: NodeOf<S>) -> usize {
        let Some(parent) = self.registry(node.side).ancestors(node.id).nth(1) else { return 0 };
        self.clear_batch();
        let (edges, tables) = (self.collect(node.side, parent), &mut self.context.tables);
        let mut siblings = tables.batch.edges.drain(edges).flat_map(|edge| edge.state);
        let state = tables.registries[node.side].state::<S>(node.id);
        siblings.any(|mut sibling| (self.space.canonicalize(&mut sibling), sibling == *state).1);
        siblings.count()
    }
}

/// Adds an edge for each new successor of a state, from their ranks, and returns how many there are in all.
/// `None` if the space has no such ranks.
#[inline(never)]
fn list_by_key<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &Registry<S::State, CostOf<S>>,
    (id, step): (Id, CostOf<S>),
    edges: &mut Vec<Edge<S::State, CostOf<S>>>,
    meter: &mut Meter,
) -> Step<Option<usize>> {
    let (mut new, mut found, mut count) = ([0; 16], 0, 0);
    let visit = |key| {
        if registry.ranked.id(key) >= NO_PARENT {
            (new[found % 16], found) = (key, found + 1);
        }
        count += 1;
    };
    if !registry.is_indexed(space)
        || !store.successor_keys(space, &registry.state::<S>(id), visit)
        || found > 16
    {
        return Ok(None);
    }
    for &key in &new[..found] {
        meter.require(key < registry.slot_count(true) as u64, || {
            StopReason::BrokenContract(Contract::RankOutOfRange)
        })?;
        meter.push(edges, Edge { state: store.state_of(space, key), key, step })?;
    }
    Ok(Some(count))
}
