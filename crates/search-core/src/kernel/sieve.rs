//! Expanding a relaxed node in a dense store.
//!
//! On a map most moves lead to a state that has a path as cheap already. Every step of the kernel rejects such a child,
//! so one short loop drops them all first.

use std::ops::Range;

use super::batch::{Batch, Edge, list};
use super::together::RegistryOf;
use super::{Kernel, Mode, NodeOf, Origin, Plan};
use crate::cost::Cost;
use crate::event::Side::Forward;
use crate::space::{CostOf, StateSpace};
use crate::store::sealed::Keys;
use crate::store::{Id, Store};

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Counts a node's successors and gives the edges to those that it may improve, if the sieve serves it.
    #[inline(always)]
    pub(super) fn sift(&mut self, node: NodeOf<S>) -> Option<Range<usize>> {
        let serves = const { S::PACKING.is_none() && M::Plan::MAY_SIFT }
            && self.store.is_dense()
            && (node.origin, Self::known(node.side)) == (Origin::Relaxed, Forward)
            && self.context.kept_edges == 0
            && !self.is_observed();
        let tables = &mut self.context.tables;
        let (registry, batch) = (&tables.registries[Forward], &mut tables.batch);
        let (kept, count) = serves
            .then(|| sift(self.space, &self.store, registry, batch, (node.id, node.cost)))??;
        self.context.meter.generated += count;
        Some(0..kept)
    }
}

/// Writes over the batch's edges, unless there are too few or the space fails. Returns how many it kept, and of how many.
#[inline(never)]
fn sift<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &RegistryOf<S>,
    Batch { edges, failure, .. }: &mut Batch<S::State, CostOf<S>>,
    (id, cost): (Id, CostOf<S>),
) -> Option<(usize, u64)> {
    let mut room = edges.iter_mut();
    let count = list(space, &registry.states[id as usize], failure, |state, step| {
        if let Some(edge) = room.next() {
            (edge.state, edge.step) = (Some(state), step);
        }
    })?;
    let (edges, cost_of, mut kept) = (edges.get_mut(..count as usize)?, registry.cost_by_rank(), 0);
    for at in 0..edges.len() {
        let Edge { state: Some(state), step, .. } = &mut edges[at] else { continue };
        let (key, step) = (registry.key_of(space, store, state), *step);
        let sum = cost.checked_add(step).filter(|_| step.is_valid());
        if sum.zip(cost_of(key)).is_none_or(|(sum, known)| sum < known) {
            edges[kept] = Edge { state: edges[at].state.take(), key, step };
            kept += 1;
        }
    }
    Some((kept, count))
}
