//! Expanding a node.
//!
//! An expansion first lists the successors with [`Batch::collect`](super::batch::Batch::collect). They are then stored in
//! one of three ways, depending on what the kernel knows about the algorithm.
//!
//! 1. In general, the algorithm passes each [`Child`](super::Child) back to the kernel, and `insert.rs` stores it.
//! 2. A best-first search relaxes every child. So `expand` relaxes them all itself, and gives the algorithm only those that
//!    improved. Without this, A* takes 1.9 times as long on a game map. A limit on depth or cost turns this off.
//! 3. Plain breadth-first search discovers every child. So `run.rs` stores the children of several nodes at once. If the space
//!    can list the ranks of its successors, `run.rs` uses those and skips the batch.
//!
//! An observer needs an event for each child, so an observed search always takes the first way. Tests check that the three
//! ways give the same paths and counts.

use super::batch::ListBackward;
use super::collector::{Filter, MoveBack, RejectIf, SlowPath};
use super::node::ChildKind;
use super::{Children, Context, Kernel, Mode, NodeOf, Origin};
use crate::cost::{Cost, EdgeCost};
use crate::event::{EventKind, Side};
use crate::runtime::Step;
use crate::space::{CostOf, StateSpace};
use crate::store::Id;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Counts an expansion and returns the node's children, unless a limit or a pause halts the search.
    ///
    /// If `node` came from [`relax`](Self::relax) or [`relax_with`](Self::relax_with), pass its children to one of those. They
    /// may have been stored already, and those that improve no path may be left out. An algorithm that
    /// [discovers every child](super::Profile::discovers_all) may get the children of the next nodes in its queue early.
    #[inline(always)]
    pub fn expand(&mut self, node: NodeOf<S>) -> Step<Children<CostOf<S>>> {
        if const { S::Cost::UNIT.is_some() }
            && node.origin == Origin::Queued
            && self.expands_in_runs
        {
            return Ok(Children {
                parent: node,
                indices: self.expand_in_run(node)?,
                kind: ChildKind::Stored,
            });
        }
        if node.origin == Origin::Relaxed && self.relaxes_at_once {
            self.context.begin_expansion(node)?;
            relax_children(self.space, &self.store, self.context, node.side, node.id, node.cost)?;
            let count = self.context.tables.batch.improved.len() as u32;
            return Ok(Children { parent: node, indices: 0..count, kind: ChildKind::Relaxed });
        }
        self.expand_lazily(node)
    }

    /// Like [`expand`](Self::expand), but it returns every child, and stores none of them. The algorithm can then
    /// [`inspect`](Self::inspect) each child before it decides what to do with it.
    #[inline(always)]
    pub fn expand_lazily(&mut self, node: NodeOf<S>) -> Step<Children<CostOf<S>>> {
        let end = self.count_and_list(&{ node })?;
        Ok(Children {
            parent: node,
            indices: self.context.kept_edges as u32..end,
            kind: ChildKind::Listed,
        })
    }

    /// Counts the expansion and lists the children. Returns the end of the node's edges in the batch.
    #[inline(never)]
    fn count_and_list(&mut self, node: &NodeOf<S>) -> Step<u32> {
        if !self.context.begin_expansion(*node)? {
            return Ok(self.context.kept_edges as u32);
        }
        self.report_taken(EventKind::Expand, *node);
        self.list_children(node.side, node.id)?;
        Ok(self.context.tables.batch.len() as u32)
    }

    /// Fills the batch with all the children of one node, gives them keys, and counts them.
    pub(crate) fn list_children(&mut self, side: Side, id: Id) -> Step {
        self.clear_batch();
        let (space, backward) = (self.space, self.context.backward_lister(side));
        let Context { meter, tables, actions, kept_edges, .. } = self.context;
        let (batch, registry) = (&mut tables.batch, &tables.registries[side]);
        let state = &*registry.state::<S>(id);
        let mut slow_path = SlowPath::new(meter, self.is_observed.then_some(actions));
        let listed = match backward {
            Some(predecessors) => batch.collect(id, MoveBack(None), &mut slow_path, |sink| {
                predecessors(space, state, sink)
            }),
            None => {
                batch.collect(id, RejectIf::<_, false>(|_: &_, _| false), &mut slow_path, |sink| {
                    space.successors(state, sink)
                })
            }
        };
        let listing = slow_path.into_failure().map_or(Ok(()), Err);
        let keying =
            listing.and_then(|()| batch.compute_keys(*kept_edges, space, &self.store, registry));
        keying.map_err(|reason| meter.stop(reason))?;
        meter.generated += listed.unwrap_or(0);
        Ok(())
    }

    /// Empties the batch, except for the edges that a depth-first stack has yet to visit.
    #[inline(always)]
    pub(crate) fn clear_batch(&mut self) {
        let context = &mut *self.context;
        if self.is_observed {
            context.actions.truncate(context.kept_edges);
        }
        context.tables.batch.truncate(context.kept_edges);
    }
}

/// Relaxes all the children of a node whose path costs `cost`. The batch then lists those that improved.
#[inline(never)]
fn relax_children<S: StateSpace>(
    space: &S,
    store: &impl Mode<S>,
    context: &mut Context<S>,
    side: Side,
    id: Id,
    cost: CostOf<S>,
) -> Step {
    let backward = context.backward_lister(side);
    let Context { meter, cutoffs, tables, reopens, .. } = context;
    let (batch, registry) = (&mut tables.batch, &mut tables.registries[side]);
    batch.truncate(0);
    let (state, mut slow_path) = (registry.state::<S>(id), SlowPath::new(meter, None));
    // A dense store rejects the move back as quickly as a comparison would.
    let move_back = if store.is_dense() { MoveBack(None) } else { MoveBack::from(registry, id) };
    let listed = match backward {
        Some(predecessors) => {
            batch.collect(id, move_back, &mut slow_path, |sink| predecessors(space, &state, sink))
        }
        None => {
            let filter = RejectIf::<_, false>(|child: &S::State, step| {
                Filter::<S>::rules_out(&move_back, child, step)
            });
            batch.collect(id, filter, &mut slow_path, |sink| space.successors(&state, sink))
        }
    };
    drop(state);
    if let Some(reason) = slow_path.into_failure() {
        return Err(meter.stop(reason));
    }
    let prefetches = registry.needs_prefetching::<S>(store.is_dense()) && !store.is_dense()
        || S::PACKING.is_some();
    if prefetches {
        batch.compute_keys(0, space, store, registry).map_err(|reason| meter.stop(reason))?;
    }
    meter.generated += listed.unwrap_or(0);
    batch.relax_all((cost, *reopens), prefetches, (space, store), registry, cutoffs, meter)
}

impl<S: StateSpace> Context<S> {
    /// Returns the way to list the moves of the backward side. It is `None` for the forward side.
    #[inline(always)]
    pub(super) fn backward_lister(&self, side: Side) -> Option<ListBackward<S>> {
        if side == Side::Forward {
            None
        } else {
            self.backward.as_ref().map(|backward| backward.list)
        }
    }

    /// Counts the expansion of a node. Returns `false` if the limits on paths leave it no children to generate.
    #[inline(always)]
    pub(super) fn begin_expansion(&mut self, node: NodeOf<S>) -> Step<bool> {
        match (node.origin, S::Cost::UNIT) {
            (Origin::Queued, Some(step)) => {
                let cost = node.cost.checked_add(step).unwrap_or(step);
                if !self.cutoffs.allows(node.depth + 1, cost) {
                    return Ok(false);
                }
            }
            (Origin::Relaxed, _) => {
                let is_closest = self.closest.is_none_or(|(_, estimate)| node.estimate <= estimate);
                if is_closest && node.side == Side::Forward {
                    self.closest = Some((node.id, node.estimate));
                }
            }
            _ => {}
        }
        self.meter.expand().inspect_err(|_| self.denied = Some(node))?;
        Ok(true)
    }
}
