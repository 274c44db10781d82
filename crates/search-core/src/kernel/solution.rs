//! What a search has found and proven so far.

use super::{Context, Found, Kernel, Mode, NodeId, NodeOf, Origin, Solution};
use crate::cost::{Cost, greatest, least};
use crate::declarations::ending_in_goal;
use crate::event::{Event, EventKind, Side};
use crate::path::replay_from;
use crate::runtime::Step;
use crate::space::{CostOf, Problem, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::store::Id;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Returns the lower bound on the cost of a solution that the algorithm has proven so far.
    pub fn lower_bound(&self) -> CostOf<S> {
        self.context.lower_bound()
    }

    /// Records that every solution which has not been offered yet costs at least `bound`.
    #[inline]
    pub fn raise_lower_bound(&mut self, bound: CostOf<S>) {
        self.context.lower_bound = Some(greatest(self.lower_bound(), bound));
    }

    /// Returns whether a solution of this cost would be cheaper than every one offered.
    #[inline]
    pub fn would_improve(&self, cost: CostOf<S>) -> bool {
        self.context.best.as_ref().is_none_or(|best| cost < best.cost)
    }

    /// Keeps the path to a goal if it is the best so far. That path becomes the answer if the algorithm runs out of
    /// nodes. If the search is stopped, it becomes the report's [`partial`](crate::Report::partial) path.
    #[inline(never)]
    pub fn offer(&mut self, goal: NodeOf<S>) -> Step
    where
        S: Problem,
    {
        self.report_taken(EventKind::Goal, goal);
        let states = self.registry(goal.side).path_to::<S>(goal.id);
        let path = replay_from(self.space, &self.context.starts, states.clone(), &[])
            .and_then(|path| ending_in_goal(self.space, path));
        let path = path.map_err(|reason| self.context.meter.stop(reason))?;
        // An ancestor may have been reached more cheaply since the goal was relaxed, so the path may now be cheaper and
        // longer.
        let cost = if goal.origin == Origin::Relaxed { path.cost() } else { goal.cost };
        if self.would_improve(cost) && self.allows(path.actions().len() as u32, cost) {
            self.context.best = Some(Solution { states, cost, meeting: None });
            let bound =
                self.context.cutoffs.cap_lower_bound(least(self.lower_bound(), path.cost()));
            self.observer.on_better_path(&path, bound);
        }
        Ok(())
    }

    /// Returns whether the other side has stored this node's state too.
    #[inline]
    pub fn is_met(&self, node: NodeOf<S>) -> bool {
        self.id_on_other_side(node.id()).is_some()
    }

    /// [Offers](Self::offer) the path through a node, if both sides have relaxed its state.
    #[inline(never)]
    pub fn offer_if_met(&mut self, node: NodeOf<S>) {
        let Some(id) = self.id_on_other_side(node.id()) else { return };
        let other = &self.registry(node.side.opposite()).nodes;
        let Some(&rest) = other.costs.get(id as usize) else { return };
        let moves = node.depth.saturating_add(other.depths.get(id as usize).copied().unwrap_or(0));
        let Some(cost) = self.context.cutoffs.add(node.cost, rest) else { return };
        // Of equally good meetings in one expansion, the last is kept.
        let now = self.expanded();
        let is_better = self.context.best.as_ref().is_none_or(|best| {
            let is_from_this_expansion =
                now > 0 && best.meeting.is_some_and(|(_, when)| when == now);
            cost < best.cost || cost == best.cost && is_from_this_expansion
        });
        if is_better && self.allows(moves, cost) {
            self.context.best = Some(self.join(node, id, cost));
        }
    }

    /// Returns the id that the other side has given to this node's state.
    #[inline(never)]
    fn id_on_other_side(&self, NodeId { side, index }: NodeId) -> Option<Id> {
        self.registry(side.opposite()).id_of_state_in(
            (self.space, &self.store),
            self.registry(side),
            index,
        )
    }

    #[cold]
    fn join(&self, node: NodeOf<S>, counterpart: Id, cost: CostOf<S>) -> Solution<S> {
        let [forward, backward] = if node.side == Side::Forward {
            [node.id, counterpart]
        } else {
            [counterpart, node.id]
        };
        let (mut states, rest) =
            (self.registry(Side::Forward).path_to::<S>(forward), self.registry(Side::Backward));
        let meeting = Some((states.len() - 1, self.expanded()));
        states.extend(
            rest.nodes.ancestors(backward).skip(1).map(|id| rest.state::<S>(id).into_owned()),
        );
        Solution { states, cost, meeting }
    }

    /// Takes the node at which an algorithm ended, if any, as the best solution.
    pub(crate) fn conclude(&mut self, found: Found<S>) -> Step
    where
        S: Problem,
    {
        self.report_relaxed();
        if let Some(node) = found? {
            self.uncount_after(&node)?;
            let counterpart =
                self.context.backward.as_ref().and_then(|_| self.id_on_other_side(node.id()));
            self.context.best = Some(match counterpart {
                Some(id) => self.join(node, id, node.cost),
                None => {
                    let is_goal = node.side == Side::Forward && self.is_goal(node);
                    self.context
                        .meter
                        .require(is_goal, || StopReason::BrokenContract(Contract::NotAGoal))?;
                    self.report_taken(EventKind::Goal, node);
                    Solution {
                        states: self.registry(node.side).path_to::<S>(node.id),
                        cost: node.cost,
                        meeting: None,
                    }
                }
            });
        }
        if cfg!(debug_assertions) && self.store.is_dense() {
            let Context { best, cutoffs, backward, .. } = &*self.context;
            self.audit_ranks(best.is_none() && cutoffs.reason.is_none() && backward.is_none())?;
        }
        let sides =
            &self.context.tables.registries.0[..1 + usize::from(self.context.backward.is_some())];
        match &self.context.best {
            Some(Solution { states, cost, meeting: Some((at, _)) }) if self.is_observed => {
                let whole = replay_from(self.space, &[], states.clone(), &[])
                    .map_or(*cost, |path| path.cost());
                self.observer.observe(Event::new(EventKind::Meet, &states[*at], whole));
            }
            // An algorithm that gave up with states unexpanded has proven nothing.
            None if self.context.cutoffs.reason.is_none()
                && (!self.context.is_seeded
                    || sides.iter().all(|side| self.expanded() < side.len().into())) =>
            {
                self.context.cutoffs.record(StopReason::Pruned, Some(Cost::ZERO));
            }
            _ => {}
        }
        Ok(())
    }
}
