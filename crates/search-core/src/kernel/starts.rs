//! The first children of a search: its starts and, for a backward side, its goals.

use super::batch::Edge;
use super::{Child, Kernel, Mode, Node, NodeOf, Plan, Tables};
use crate::cost::{Cost, least};
use crate::event::Side;
use crate::heuristic::Heuristic;
use crate::runtime::Step;
use crate::space::{CostOf, Goals, Predecessors, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::store::sealed::Keys;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// The starts as they are stored, without those that the problem proves unsolvable.
    pub fn starts(&self) -> impl Iterator<Item = S::State> {
        self.context.starts_from(self.space, 0).map(|start| start.1)
    }

    /// Gives each start once, also across pauses.
    #[inline(always)]
    pub fn next_start(&mut self) -> Step<Option<Child<CostOf<S>>>> {
        self.seed_start().map(as_start)
    }

    /// Gives each start, and then each goal. The descendants of a goal are expanded backward.
    #[inline(always)]
    pub fn next_start_or_goal(&mut self) -> Step<Option<Child<CostOf<S>>>>
    where
        S: Goals + Predecessors,
    {
        const { assert!(M::Plan::HAS_TWO_SIDES, "the algorithm's profile must say `is_bidirectional`") };
        self.seed_either().map(as_start)
    }

    fn seed_start(&mut self) -> Step<Option<Child<CostOf<S>>>> {
        let start = self.context.take_start(self.space)?;
        start.map(|start| self.seed(start, Node::root(Side::Forward), Cost::ZERO)).transpose()
    }

    fn seed_either(&mut self) -> Step<Option<Child<CostOf<S>>>>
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
            context.predecessors = Some(crate::declarations::predecessors);
            context.backward =
                Some((|space, state, out| space.predecessors(state, out), goals.into_iter()));
        }
        if let Some(start) = self.seed_start()? {
            return Ok(Some(start));
        }
        let goal = self.context.backward.as_mut().and_then(|backward| backward.1.next());
        self.context.is_seeded = goal.is_none();
        goal.map(|goal| self.seed(goal, Node::root(Side::Backward), Cost::ZERO)).transpose()
    }

    /// Sets the [lower bound](Self::lower_bound) to the least estimate of any start, unless it is set, and returns it.
    pub fn estimate_starts(&mut self, heuristic: &impl Heuristic<S>) -> Step<CostOf<S>> {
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

    /// A start as the child of `root`, at this cost.
    pub(crate) fn seed(
        &mut self,
        state: S::State,
        root: NodeOf<S>,
        step: CostOf<S>,
    ) -> Step<Child<CostOf<S>>> {
        self.catch_up();
        let (edge, key) = (self.clear_batch(), self.store.key(self.space, &state));
        self.context
            .meter
            .push(&mut self.context.tables.batch.edges, Edge { state: Some(state), key, step })?;
        if const { S::PACKING.is_some() } {
            let Tables { batch, registries } = &mut self.context.tables;
            batch.prepare(
                edge..edge + 1,
                (self.space, &self.store),
                &registries[root.side],
                None,
                false,
            );
            self.context.confirm_listed()?;
        }
        Ok(Child { parent: root, edge, later: 0, is_start: true, is_stored: false })
    }
}

/// Repeats what the child says where the compiler can see it, so that it leaves out the path for successors.
#[inline(always)]
fn as_start<C>(child: Option<Child<C>>) -> Option<Child<C>> {
    child.map(|child| Child { is_start: true, is_stored: false, ..child })
}
