//! Listing the moves of a node.

use std::ops::Range;

use super::batch::Collector;
use super::{Children, Context, Kernel, Mode, NodeOf, Origin};
use crate::cost::Cost;
use crate::event::{EventKind, Side};
use crate::observer::Observer;
use crate::runtime::Step;
use crate::space::{CostOf, StateSpace};
use crate::store::Id;
use crate::store::sealed::Keys;

/// An index with more slots than the first has outgrown the nearer caches, and with the second, all.
pub(super) const LARGE: usize = 1 << 17;
const HUGE: usize = 1 << 19;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Counts an expansion and gives the node's children, unless a limit or a pause halts the search.
    ///
    /// With no observer it may leave out children that are sure to be rejected. An algorithm that
    /// [discovers every child](super::Profile::discovers_all) may be given those of the queue's next nodes early.
    #[inline(always)]
    pub fn expand(&mut self, node: NodeOf<S>) -> Step<Children<CostOf<S>>> {
        if self.is_eager(node)
            && let Some(edges) = self.expand_eagerly(node)?
        {
            return Ok(Children { parent: node, edges, are_stored: true });
        }
        let edges = Self::call(
            false,
            #[inline(always)]
            move || {
                let (NodeOf::<S> { id, origin, .. }, side, context) =
                    (node, Self::known(node.side), &mut *self.context);
                if let Origin::Queued { step, .. } = origin {
                    if !context.allows_children(node, step) {
                        return Ok(0..0);
                    }
                } else if origin == Origin::Relaxed
                    && side == Side::Forward
                    && context.closest.is_none_or(|closest| node.estimate <= closest.1)
                {
                    context.closest = Some((id, node.estimate));
                }
                context.count(node)?;
                self.report_taken(EventKind::Expand, node);
                let slots = self.registry(side).slot_count(self.store.is_dense());
                if let Origin::Queued { followers, .. } = origin
                    && slots > LARGE
                {
                    let edges = self.take_listed(node, followers)?;
                    self.context.meter.generated += edges.len() as u64;
                    return Ok(edges);
                }
                if let Some(edges) = self.sift(node) {
                    return Ok(edges);
                }
                self.clear_batch();
                let edges = self.list(side, id, slots > HUGE);
                self.context.confirm_listed()?;
                self.context.meter.generated += (edges.end - edges.start) as u64;
                Ok(edges)
            },
        )?;
        Ok(Children { parent: node, edges, are_stored: false })
    }

    /// Adds the edges of a state to the batch, with their keys.
    #[inline(always)]
    pub(super) fn list(&mut self, side: Side, id: Id, is_large: bool) -> Range<usize> {
        let (edges, is_observed, tables) =
            (self.collect(side, id), self.is_observed(), &mut self.context.tables);
        let (is_dense, registry) = (self.store.is_dense(), &tables.registries[side]);
        let may_go_back =
            self.space.is_reversible() || is_large && registry.slot_count(false) > HUGE;
        let back = (may_go_back && !is_dense && !is_observed).then(|| registry.parent(id));
        tables.batch.prepare(edges.clone(), (self.space, &self.store), registry, back, is_large);
        edges
    }

    /// Drops the edges that no one needs, and returns how many are left.
    #[inline(always)]
    pub(super) fn clear_batch(&mut self) -> usize {
        if self.is_observed() {
            self.context.actions.truncate(self.context.kept_edges);
        }
        let batch = &mut self.context.tables.batch;
        batch.ahead.clear();
        batch.edges.truncate(self.context.kept_edges);
        batch.edges.len()
    }

    /// Adds the edges of a state to the batch.
    #[inline(always)]
    pub(super) fn collect(&mut self, side: Side, id: Id) -> Range<usize> {
        let (space, is_observed, context) = (self.space, self.is_observed(), &mut *self.context);
        let (meter, batch, state) = (
            &mut context.meter,
            &mut context.tables.batch,
            &*context.tables.registries[side].state::<S>(id),
        );
        let (first, actions) = (batch.edges.len(), is_observed.then_some(&mut context.actions));
        match (side, &context.backward) {
            (Side::Backward, Some((back, _))) => {
                back(space, state, &mut Collector { batch, actions, meter })
            }
            _ if const { M::Observer::ACTIVE } => {
                space.successors(state, &mut Collector::<S, true> { batch, actions, meter })
            }
            _ => space.successors(state, &mut Collector::<S, false> { batch, actions, meter }),
        }
        first..batch.edges.len()
    }
}

impl<S: StateSpace> Context<S> {
    /// Counts the expansion of a node, or keeps it to be put back.
    #[inline(always)]
    pub(super) fn count(&mut self, node: NodeOf<S>) -> Step {
        self.meter.expand().inspect_err(|_| self.denied = Some(node))
    }

    /// Whether the limits allow one more move, at this cost.
    #[inline(always)]
    pub(super) fn allows_children(&mut self, node: NodeOf<S>, step: CostOf<S>) -> bool {
        self.cutoffs.allows(node.depth + 1, node.cost.checked_add(step).unwrap_or(step))
    }

    #[inline(always)]
    pub(super) fn confirm_listed(&mut self) -> Step {
        self.tables
            .batch
            .failure
            .as_ref()
            .map_or(Ok(()), |reason| Err(self.meter.stop(reason.clone())))
    }
}
