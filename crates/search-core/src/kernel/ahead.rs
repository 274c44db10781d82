//! Expanding the nodes of a queue one at a time, where `eager` does not serve.
//!
//! A look-up in a large table misses the cache. Listing the moves of several states, and asking for all
//! their slots before using any, lets the misses overlap. The algorithm is still given one state's
//! children at a time, so no count and no event changes.

use std::ops::Range;

use super::batch::Listed;
use super::{Kernel, Mode, NodeOf, Tables};
use crate::event::Side;
use crate::runtime::Step;
use crate::space::StateSpace;
use crate::store::Id;
use crate::store::sealed::Keys;

/// The most states to list after the first, and the edges after which no further state is taken.
const MOST_AHEAD: u32 = 31;
const ENOUGH_EDGES: usize = 96;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// The edges of a node, with their keys.
    #[inline(always)]
    pub(super) fn take_listed(&mut self, node: NodeOf<S>, followers: u32) -> Step<Range<usize>> {
        loop {
            match self.context.tables.batch.ahead.pop() {
                Some(listed) if listed.parent == (node.side, node.id) => {
                    return Ok(listed.edges);
                }
                _ => self.list_ahead(node.side, node.id, followers)?,
            }
        }
    }

    #[inline(never)]
    fn list_ahead(&mut self, side: Side, id: Id, followers: u32) -> Step {
        let (first, side) = (self.clear_batch(), Self::known(side));
        self.context.confirm_listed()?;
        // Early on, successors past the goal would be a noticeable share of the work.
        let ahead =
            self.context.meter.allowance().min(MOST_AHEAD.min(followers).min(id / 16).into());
        for next in id..id + ahead as Id + 1 {
            let (edges, context) = (self.list(side, next, true), &mut *self.context);
            let (batch, end) = (&mut context.tables.batch, edges.end);
            if batch.failure.is_none() {
                context.meter.push(&mut batch.ahead, Listed { parent: (side, next), edges })?;
            }
            if batch.failure.is_some() || end >= first + ENOUGH_EDGES {
                break;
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
