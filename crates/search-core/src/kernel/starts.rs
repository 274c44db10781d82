//! The first children of a search: its starts and, for a backward side, its goals.

use super::context::Backward;
use super::node::ChildKind;
use super::{Child, Context, Kernel, Mode, Node, NodeOf};
use crate::cost::{Cost, least};
use crate::event::Side;
use crate::heuristic::Heuristic;
use crate::runtime::Step;
use crate::space::{CostOf, Goals, Predecessors, StateSpace};
use crate::stop::{Contract, StopReason};

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Returns the starts as they are stored, without those that the problem proves unsolvable.
    pub fn starts(&self) -> impl Iterator<Item = S::State> {
        self.context.starts_from(self.space, 0).map(|start| start.1)
    }

    /// Returns the next start. Each is returned once, even across pauses.
    #[inline(always)]
    pub fn next_start(&mut self) -> Step<Option<Child<CostOf<S>>>> {
        Ok(self.seed_start()?.map(|index| start(Node::root(Side::Forward), index)))
    }

    /// Returns the next start, or else the next goal. The descendants of a goal are expanded backward.
    #[inline(always)]
    pub fn next_start_or_goal(&mut self) -> Step<Option<Child<CostOf<S>>>>
    where
        S: Goals + Predecessors,
    {
        Ok(self.seed_either()?.map(|(side, index)| start(Node::root(side), index)))
    }

    #[inline(never)]
    fn seed_start(&mut self) -> Step<Option<u32>> {
        let Some(state) = self.context.take_start(self.space)? else { return Ok(None) };
        Ok(Some(self.seed(state, Node::root(Side::Forward), Cost::ZERO)?.index))
    }

    #[inline(never)]
    fn seed_either(&mut self) -> Step<Option<(Side, u32)>>
    where
        S: Goals + Predecessors,
    {
        let (space, context) = (self.space, &mut *self.context);
        if context.backward.is_none() {
            let mut goals = Vec::new();
            for mut goal in space.goals() {
                let broken = || StopReason::BrokenContract(Contract::ListedGoalIsNotAGoal);
                context.meter.require(space.is_goal(&goal), broken)?;
                space.canonicalize(&mut goal);
                context.meter.tick(goals.len())?;
                context.meter.push(&mut goals, goal)?;
            }
            context.backward = Some(Backward {
                list: |space, state, out| space.predecessors(state, out),
                list_for_audit: crate::declarations::predecessors,
                goals: goals.into_iter(),
            });
        }
        if let Some(index) = self.seed_start()? {
            return Ok(Some((Side::Forward, index)));
        }
        let goal = self.context.backward.as_mut().and_then(|backward| backward.goals.next());
        self.context.is_seeded = goal.is_none();
        let Some(goal) = goal else { return Ok(None) };
        Ok(Some((Side::Backward, self.seed(goal, Node::root(Side::Backward), Cost::ZERO)?.index)))
    }

    /// Sets the [lower bound](Self::lower_bound) to the least estimate of any start, unless it is set, and returns it.
    pub fn estimate_starts(&mut self, heuristic: &dyn Heuristic<S>) -> Step<CostOf<S>> {
        let (mut bound, mut first) = (self.context.lower_bound, 0);
        while self.context.lower_bound.is_none()
            && let Some((position, start)) = { self.context.starts_from(self.space, first).next() }
        {
            let estimate = heuristic.estimate(self.space, &start);
            self.context.meter.require(estimate.is_valid(), || StopReason::InvalidEstimate)?;
            self.context.meter.tick(position)?;
            (bound, first) = (Some(least(bound.unwrap_or(estimate), estimate)), position + 1);
        }
        self.context.lower_bound = bound;
        Ok(self.lower_bound())
    }

    /// Returns a start as a child of `root`, at this cost.
    pub(crate) fn seed(
        &mut self,
        state: S::State,
        root: NodeOf<S>,
        step: CostOf<S>,
    ) -> Step<Child<CostOf<S>>> {
        self.report_relaxed();
        self.clear_batch();
        let Context { meter, tables, .. } = self.context;
        let (batch, index) = (&mut tables.batch, self.context.kept_edges);
        batch.push(state, step, root.id, meter)?;
        let keyed =
            batch.compute_keys(index, self.space, &self.store, &tables.registries[root.side]);
        keyed.map_err(|reason| meter.stop(reason))?;
        Ok(start(root, index as u32))
    }
}

#[inline(always)]
fn start<C>(root: Node<C>, index: u32) -> Child<C> {
    Child { parent: root, index, kind: ChildKind::Start }
}
