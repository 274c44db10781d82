//! Inserts a child: detects duplicates, adds up costs, checks the limits on paths, and stores the state.

use super::node::ChildKind;
use super::{Child, Context, Found, Kernel, Mode, Node, NodeOf, Origin};
use crate::cost::{Cost, EdgeCost};
use crate::event::EventKind::{self, Duplicate, Generate, Improve, Prune, Start};
use crate::heuristic::{Heuristic, Zero};
use crate::runtime::Step;
use crate::space::{CostOf, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::store::{Id, Lookup, Registry};

/// The result of inserting a child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// Its state is new, or the path to it is the cheapest so far.
    Stored,
    /// Its state was stored before, and this path does not replace the known one.
    Duplicate,
    /// Its path is past a limit or a bound.
    Dropped,
}

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Returns a node for the child if its state is new, and stores that state unless `expand` already has. Returns `None` if the state was seen before, or if its path is past a limit.
    #[inline(always)]
    pub fn discover(&mut self, child: Child<CostOf<S>>) -> Found<S> {
        if let (ChildKind::Stored, Some(step)) = (child.kind, S::Cost::UNIT) {
            // With unit costs the sum cannot overflow, because a search holds fewer states than the cost type can
            // count.
            let cost = child.parent.cost.checked_add(step).unwrap_or(step);
            let (id, depth, origin) =
                (child.index, child.parent.depth + 1, Origin::DiscoveredInRun);
            return Ok(Some(Node { cost, priority: cost, id, depth, origin, ..child.parent }));
        }
        self.insert_as(Origin::Discovered, child, &Zero, &mut |_| true)
    }

    /// Like [`discover`](Self::discover), but it returns a node even if the child's state is already stored. The state
    /// keeps its first parent. Returns `None` if [`close`](Self::close) has been called for that state.
    ///
    /// A [`Queue`](crate::frontier::Queue) cannot hold a state twice, so use a `Vec` as the frontier.
    pub fn rediscover(&mut self, child: Child<CostOf<S>>) -> Found<S> {
        let nodes = &self.registry(child.side()).nodes;
        let (id, cost, edge) = match self.look_up(child) {
            Some((successor, Some(id)))
                if child.kind == ChildKind::Listed && !nodes.is_closed(id) =>
            {
                (id, successor.cost, child.index as usize)
            }
            _ => return self.discover(child),
        };
        let (depth, origin) = (child.parent.depth + 1, Origin::Discovered);
        let node = Node { id, cost, priority: cost, depth, origin, ..child.parent };
        self.context.unseen_children = self.context.tables.batch.len().saturating_sub(edge + 1);
        let is_allowed = self.allows(depth, cost);
        self.report(if is_allowed { Generate } else { Prune }, &node, Some(edge), false);
        Ok(is_allowed.then_some(node))
    }

    /// Stores a child if its state is new, or if its path is cheaper than the known one. Otherwise returns `None`.
    #[inline(always)]
    pub fn relax(&mut self, child: Child<CostOf<S>>) -> Found<S> {
        self.relax_with(child, &Zero)
    }

    /// Like [`relax`](Self::relax), and it also computes the child's estimate.
    #[inline(always)]
    pub fn relax_with(
        &mut self,
        child: Child<CostOf<S>>,
        heuristic: &impl Heuristic<S>,
    ) -> Found<S> {
        if child.kind != ChildKind::Relaxed {
            return self.insert_as(Origin::Relaxed, child, heuristic, &mut |_| true);
        }
        let (parent, Context { meter, cutoffs, tables, .. }) = (child.parent, &mut *self.context);
        let Some(&(id, cost)) = tables.batch.improved.get(child.index as usize) else {
            return Ok(None);
        };
        let registry = &tables.registries[parent.side];
        let estimate = if const { S::PACKING.is_some() } {
            estimate_packed(self.space, registry, id, heuristic)
        } else {
            let state = &registry.states[id as usize];
            estimate(
                self.space,
                registry.states.get(parent.id as usize),
                parent.estimate,
                state,
                heuristic,
            )
        };
        meter.poll_if_slow()?;
        meter.require(estimate.is_valid(), || StopReason::InvalidEstimate)?;
        let node =
            |priority| Node { cost, estimate, priority, id, origin: Origin::Relaxed, ..parent };
        Ok(cutoffs.add(cost, estimate).map(node))
    }

    /// Steps into a child from a [`Stack`](crate::frontier::Stack), if `admits` accepts its *g* + *h*. Returns `None` if
    /// the child is already on the path, or if it cannot beat the best path that was [offered](Self::offer).
    #[inline(always)]
    pub fn enter(
        &mut self,
        child: Child<CostOf<S>>,
        heuristic: &impl Heuristic<S>,
        mut admits: impl FnMut(CostOf<S>) -> bool,
    ) -> Found<S> {
        self.insert_as(Origin::Entered, child, heuristic, &mut admits)
    }

    /// Leaves a child unstored, for an algorithm that will expand its parent again. An observer sees the child as pruned.
    pub fn postpone(&mut self, child: Child<CostOf<S>>) {
        self.report_relaxed();
        let cost = self.inspect(child).map_or(child.parent.cost, |successor| successor.cost);
        self.report(Prune, &Node { cost, ..child.parent }, Some(child.index as usize), false);
    }

    /// Marks a node's state as closed. A stack then keeps it in the visited set, and an open list skips it.
    pub fn close(&mut self, node: NodeOf<S>) {
        self.context.tables.registries[node.side].nodes.close(node.id);
    }

    /// Undoes [`close`](Self::close). Call it before you push a node back on the open list that it came from.
    pub fn reopen(&mut self, node: NodeOf<S>) {
        self.context.tables.registries[node.side].nodes.reopen(node.id);
    }

    /// Makes [`relax`](Self::relax) ignore a closed state, even if it finds a cheaper path to it.
    pub fn forbid_reopening(&mut self) {
        self.context.reopens = false;
    }

    /// Drops a node without expanding it. If no goal is found, the search then stops with `reason` and proves nothing.
    pub fn prune(&mut self, node: NodeOf<S>, reason: StopReason) -> Step {
        self.report_taken(Prune, node);
        self.context.cutoffs.record(reason, None);
        self.context.meter.tick(node.id as usize)
    }

    #[inline(always)]
    fn insert_as(
        &mut self,
        origin: Origin,
        child: Child<CostOf<S>>,
        heuristic: &dyn Heuristic<S>,
        admits: &mut dyn FnMut(CostOf<S>) -> bool,
    ) -> Found<S> {
        let mut node = Node { origin, ..child.parent };
        let arrival = self.insert(&{ child }, &mut node, heuristic, admits)?;
        Ok((arrival == Arrival::Stored).then_some(Node { origin, side: child.parent.side, ..node }))
    }

    /// Inserts a child in the way that `node.origin` names, and fills in the rest of `node`.
    #[inline(never)]
    pub(crate) fn insert(
        &mut self,
        child: &Child<CostOf<S>>,
        node: &mut NodeOf<S>,
        heuristic: &dyn Heuristic<S>,
        admits: &mut dyn FnMut(CostOf<S>) -> bool,
    ) -> Step<Arrival> {
        self.report_relaxed();
        let (parent, origin, index) = (&child.parent, node.origin, child.index as usize);
        let (is_start, is_observed) = (child.kind == ChildKind::Start, self.is_observed);
        let is_misused = matches!(child.kind, ChildKind::Stored | ChildKind::Relaxed);
        self.context
            .meter
            .require(!is_misused, || StopReason::BrokenContract(Contract::WrongStep))?;
        self.context.unseen_children = self.context.tables.batch.len().saturating_sub(index + 1);
        // A rejected start is reported only in a depth-first search, which takes its starts again in each round.
        let reject = |kernel: &mut Self, kind: EventKind, node: &NodeOf<S>, is_ranked: bool| {
            if is_observed && (!is_start || origin == Origin::Entered) {
                kernel.report(kind, node, Some(index), is_ranked);
            }
        };
        let context = &mut *self.context;
        let (meter, cutoffs) = (&mut context.meter, &mut context.cutoffs);
        let registry = &mut context.tables.registries[parent.side];
        let Some((edge, words)) = context.tables.batch.get_mut::<S>(index) else {
            return Ok(Arrival::Dropped);
        };
        let (Some(state), key, step) = (&edge.state, edge.key, edge.step) else {
            return Ok(Arrival::Dropped);
        };
        meter.require(step.is_valid(), || StopReason::InvalidCost)?;
        node.depth = parent.depth.wrapping_add(1);

        // Is it a duplicate?
        let lookup = registry.find::<S>(self.store.is_dense(), key, state, words);
        if let Lookup::Known(id) = lookup {
            let sum = parent.cost.checked_add(step);
            (node.id, node.cost) = (id, sum.unwrap_or(parent.cost));
            let may_replace = origin == Origin::Relaxed && !is_start;
            if !(may_replace
                && registry.nodes.is_improved_by(id, parent.cost, step, context.reopens))
            {
                reject(self, Duplicate, node, false);
                return Ok(if sum.is_some() { Arrival::Duplicate } else { Arrival::Dropped });
            }
        }

        // Compute g, h and f.
        let Some(cost) = cutoffs.add(parent.cost, step) else {
            reject(self, Prune, node, false);
            return Ok(Arrival::Dropped);
        };
        node.cost = cost;
        let from = registry.states.get(parent.id as usize);
        node.estimate = estimate(self.space, from, parent.estimate, state, heuristic);
        meter.poll_if_slow()?;
        meter.require(node.estimate.is_valid(), || StopReason::InvalidEstimate)?;
        let Some(total) = cutoffs.add(cost, node.estimate) else {
            reject(self, Prune, node, false);
            return Ok(Arrival::Dropped);
        };
        node.priority = total;

        // Do the limits allow it? For a parent from a queue, `begin_expansion` has already checked the limits.
        let is_allowed = if origin == Origin::Entered {
            let may_improve = context.best.as_ref().is_none_or(|best| total < best.cost);
            may_improve && cutoffs.allows(node.depth, total) && admits(total)
        } else {
            is_start || parent.origin == Origin::Queued || cutoffs.allows(node.depth, total)
        };
        if !is_allowed {
            reject(self, Prune, node, origin == Origin::Entered);
            return Ok(Arrival::Dropped);
        }

        // Store it.
        let Some(state) = edge.state.take() else { return Ok(Arrival::Dropped) };
        let kind = match lookup {
            Lookup::Known(_) => Improve,
            Lookup::Vacant(_) if is_start => Start,
            Lookup::Vacant(_) => Generate,
        };
        registry.forget_recent::<S>();
        node.id = registry.record(
            (self.space, &self.store),
            (lookup, key),
            (state, words, edge.parent),
            meter,
        )?;
        if origin == Origin::Relaxed {
            let depth = cutoffs.max_depth.map(|_| node.depth);
            registry.nodes.set_path(node.id, cost, depth, meter)?;
        } else if origin == Origin::Entered {
            context.entered = Some(*node);
        }
        if is_observed && origin == Origin::Relaxed {
            context.unreported_node = Some((kind, *node, index));
        } else if is_observed {
            self.report(kind, node, Some(index), origin == Origin::Entered);
        }
        Ok(Arrival::Stored)
    }
}

/// Estimates a child. A start has no parent, and a packed parent would first have to be unpacked, so those children are
/// estimated from scratch.
#[inline(always)]
fn estimate<S: StateSpace>(
    space: &S,
    parent: Option<&S::State>,
    parent_estimate: CostOf<S>,
    state: &S::State,
    heuristic: &(impl Heuristic<S> + ?Sized),
) -> CostOf<S> {
    match parent {
        Some(parent) => heuristic.estimate_successor(space, parent, parent_estimate, state),
        None => heuristic.estimate(space, state),
    }
}

#[inline(never)]
fn estimate_packed<S: StateSpace>(
    space: &S,
    registry: &Registry<S::State, CostOf<S>>,
    id: Id,
    heuristic: &dyn Heuristic<S>,
) -> CostOf<S> {
    heuristic.estimate(space, &registry.state::<S>(id))
}
