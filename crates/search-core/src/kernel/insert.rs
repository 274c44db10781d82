//! Looking at a child: the one place where duplicates are found, and costs added and checked.

use super::batch::words;
use super::{Child, Found, Kernel, Mode, Node, NodeOf, Origin};
use crate::cost::Cost;
use crate::event::EventKind::{Duplicate, Generate, Improve, Prune, Start};
use crate::heuristic::{Heuristic, Zero};
use crate::runtime::Step;
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;
use crate::store::sealed::Keys;
use crate::store::{Id, Lookup};

/// What became of a child.
pub(crate) enum Arrival<C> {
    Stored(Node<C>),
    /// It is this state again, by a path of this cost.
    Duplicate(Node<C>),
    Dropped,
}

impl<C> Arrival<C> {
    #[inline]
    fn stored(self) -> Option<Node<C>> {
        if let Self::Stored(node) = self { Some(node) } else { None }
    }
}

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Stores a child that is new, and gives `None` for one that was seen before or is past a limit.
    #[inline(always)]
    pub fn discover(&mut self, child: Child<CostOf<S>>) -> Found<S> {
        if let (true, Node { origin: Origin::Queued { step, .. }, cost, depth, .. }) =
            (child.is_stored, child.parent)
        {
            // There are fewer states than any cost of unit moves can count.
            let (cost, origin) =
                (cost.checked_add(step).unwrap_or(cost), Origin::Discovered { later: u32::MAX });
            return Ok(Some(Node {
                cost,
                priority: cost,
                id: child.edge as Id,
                depth: depth + 1,
                origin,
                ..child.parent
            }));
        }
        Self::call(
            child.is_start,
            #[inline(always)]
            move || {
                self.insert(child, Origin::Discovered { later: child.later }, &Zero, &mut |_| true)
                    .map(Arrival::stored)
            },
        )
    }

    /// [`discover`](Self::discover), except that a state that was seen before is given again unless it is
    /// [closed](Self::close). It keeps its first parent. A [`Queue`](crate::frontier::Queue) cannot hold it twice.
    pub fn rediscover(&mut self, child: Child<CostOf<S>>) -> Found<S> {
        let (Child { parent, edge, later, is_start, .. }, tables) = (child, &self.context.tables);
        let registry = &tables.registries[parent.side];
        let known = tables.batch.edges.get(edge).filter(|_| !is_start).and_then(|slot| {
            let (state, words) = (slot.state.as_ref()?, words::<S>(&tables.batch.packed, edge));
            match registry.find::<S>(self.store.is_dense(), slot.key, state, words) {
                Lookup::Known(id) if !registry.is_closed(id) && slot.step.is_valid() => {
                    Some((id, parent.cost.checked_add(slot.step)?))
                }
                _ => None,
            }
        });
        let Some((id, cost)) = known else { return self.discover(child) };
        let (depth, origin) = (parent.depth + 1, Origin::Discovered { later });
        let node = Node { id, cost, priority: cost, depth, origin, ..parent };
        let is_allowed = self.allows(depth, cost);
        self.report(if is_allowed { Generate } else { Prune }, node, Some(edge), false);
        Ok(is_allowed.then_some(node))
    }

    /// Stores a child that is new or is reached more cheaply than before, and gives `None` for any other.
    #[inline(always)]
    pub fn relax(&mut self, child: Child<CostOf<S>>) -> Found<S> {
        self.relax_with(child, &Zero)
    }

    /// [`relax`](Self::relax), with the child's estimate.
    #[inline(always)]
    pub fn relax_with(
        &mut self,
        child: Child<CostOf<S>>,
        heuristic: &impl Heuristic<S>,
    ) -> Found<S> {
        Self::call(
            child.is_start,
            #[inline(always)]
            move || {
                self.insert(child, Origin::Relaxed, heuristic, &mut |_| true).map(Arrival::stored)
            },
        )
    }

    /// Steps into a child from a [`Stack`](crate::frontier::Stack), if `admits` accepts its *g* + *h*.
    /// It gives `None` for one that is on the path, or cannot beat the best path [offered](Self::offer).
    #[inline(always)]
    pub fn enter(
        &mut self,
        child: Child<CostOf<S>>,
        heuristic: &impl Heuristic<S>,
        mut admits: impl FnMut(CostOf<S>) -> bool,
    ) -> Found<S> {
        self.enter_erased(child, heuristic, &mut admits)
    }

    #[inline(always)]
    fn enter_erased(
        &mut self,
        child: Child<CostOf<S>>,
        heuristic: &impl Heuristic<S>,
        admits: &mut dyn FnMut(CostOf<S>) -> bool,
    ) -> Found<S> {
        Self::call(
            false,
            #[inline(always)]
            move || {
                let entered = self.insert(child, Origin::Entered, heuristic, admits)?.stored();
                Ok(entered.inspect(|&node| self.context.entered = Some(node)))
            },
        )
    }

    /// Marks a node as done with. A stack will not forget it, and an open list will pass over it.
    pub fn close(&mut self, node: NodeOf<S>) {
        self.context.tables.registries[node.side].close(node.id);
    }

    /// Has [`relax`](Self::relax) leave a closed state alone, however cheaply it is reached.
    pub fn forbid_reopening(&mut self) {
        self.context.reopens = false;
    }

    /// The node with the cost of the cheapest path to its state that has been relaxed so far.
    #[inline]
    pub fn latest(&self, node: NodeOf<S>) -> NodeOf<S> {
        node.refreshed(self.registry(node.side))
    }

    /// Drops a node unexpanded. If no goal is found, the search stops with `reason` and proves nothing.
    pub fn prune(&mut self, node: NodeOf<S>, reason: StopReason) -> Step {
        self.report_taken(Prune, node);
        self.context.cutoffs.record(reason, None);
        self.context.meter.tick(node.id as usize)
    }

    /// `origin` is a constant wherever this is called, so each caller gets only its own part.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        child: Child<CostOf<S>>,
        origin: Origin<CostOf<S>>,
        heuristic: &impl Heuristic<S>,
        admits: &mut dyn FnMut(CostOf<S>) -> bool,
    ) -> Step<Arrival<CostOf<S>>> {
        let (Child { parent, edge, is_start, .. }, is_entered) = (child, origin == Origin::Entered);
        // A start that is not stored is worth an event only where each round takes it anew.
        let reject = |kernel: &mut Self, kind, node, is_ranked| {
            (!is_start || is_entered).then(|| kernel.report(kind, node, Some(edge), is_ranked));
            Arrival::Dropped
        };
        self.catch_up();
        let (space, context) = (self.space, &mut *self.context);
        let (meter, cutoffs) = (&mut context.meter, &mut context.cutoffs);
        let registry = &mut context.tables.registries[Self::known(parent.side)];
        let Some(slot) = context.tables.batch.edges.get_mut(edge) else {
            return Ok(Arrival::Dropped);
        };
        let (Some(state), key, step) = (&slot.state, slot.key, slot.step) else {
            return Ok(Arrival::Dropped);
        };
        meter.require(step.is_valid(), || StopReason::InvalidCost)?;
        let mut node = Node { depth: parent.depth.wrapping_add(1), origin, ..parent };

        let words = words::<S>(&context.tables.batch.packed, edge);
        let lookup = registry.find::<S>(self.store.is_dense(), key, state, words);
        let sum = parent.cost.checked_add(step);
        if let Lookup::Known(id) = lookup {
            (node.id, node.cost) = (id, sum.unwrap_or(parent.cost));
            // A sum that overflows improves on nothing, unless it is a tuple's and may yet be less.
            let may_improve = |&known: &CostOf<S>| match sum {
                Some(cost) => cost < known && (context.reopens || !registry.is_closed(id)),
                None => parent.cost.overflow_floor(step).is_some(),
            };
            if origin != Origin::Relaxed
                || is_start
                || !registry.costs.get(id as usize).is_some_and(may_improve)
            {
                reject(self, Duplicate, node, false);
                return Ok(if sum.is_some() { Arrival::Duplicate(node) } else { Arrival::Dropped });
            }
        }
        let Some(cost) = cutoffs.add(parent.cost, step) else {
            return Ok(reject(self, Prune, node, false));
        };
        node.cost = cost;

        // A packed parent would first have to be unpacked, so its child is estimated afresh.
        node.estimate = match registry.states.get(parent.id as usize) {
            Some(from) => heuristic.estimate_successor(space, from, parent.estimate, state),
            None => heuristic.estimate(space, state),
        };
        meter.poll_if_slow()?;
        meter.require(node.estimate.is_valid(), || StopReason::InvalidEstimate)?;
        let Some(total) = cutoffs.add(node.cost, node.estimate) else {
            return Ok(reject(self, Prune, node, false));
        };
        node.priority = total;
        let is_allowed = match is_entered {
            true => {
                context.best.as_ref().is_none_or(|best| total < best.cost)
                    && cutoffs.allows(node.depth, total)
                    && admits(total)
            }
            false => {
                is_start
                    || matches!(parent.origin, Origin::Queued { .. })
                    || cutoffs.allows(node.depth, total)
            }
        };
        if !is_allowed {
            return Ok(reject(self, Prune, node, is_entered));
        }

        let kind = match (lookup, slot.state.take()) {
            (Lookup::Vacant(vacant), Some(state)) => {
                node.id = registry.insert(
                    (space, &self.store),
                    (vacant, key),
                    (state, words, parent.id),
                    meter,
                )?;
                if is_start { Start } else { Generate }
            }
            (_, state) => {
                if const { !std::mem::needs_drop::<S::State>() }
                    && let Some((stored, state)) =
                        registry.states.get_mut(node.id as usize).zip(state)
                {
                    *stored = state;
                }
                registry.set_parent(node.id, parent.id);
                Improve
            }
        };
        if origin == Origin::Relaxed {
            meter.set(&mut registry.costs, node.id as usize, node.cost, Cost::ZERO)?;
            if cutoffs.max_depth.is_some() {
                meter.set(&mut registry.depths, node.id as usize, node.depth, 0)?;
            }
            if self.is_observed() {
                self.context.relaxed = Some((kind, node, edge));
            }
        } else {
            self.report(kind, node, Some(edge), is_entered);
        }
        Ok(Arrival::Stored(node))
    }
}
