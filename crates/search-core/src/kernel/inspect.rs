//! What an algorithm can ask about a node or a child. None of it changes the search.

use std::borrow::Cow;

use super::node::ChildKind;
use super::{Child, Kernel, Mode, NodeId, NodeOf};
use crate::cost::{Cost, EdgeCost};
use crate::event::Side;
use crate::path::canonical;
use crate::space::{CostOf, Problem, StateSpace, Successors};
use crate::store::Id;

type SuccessorOf<'a, S> = Successor<'a, <S as StateSpace>::State, CostOf<S>>;

/// A child that has not been stored yet. [`Kernel::inspect`] returns it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Successor<'a, State, C> {
    /// The state that the move leads to.
    pub state: &'a State,
    /// The cost of the move.
    pub step_cost: C,
    /// The cost of the whole path to the state: *g*.
    pub cost: C,
}

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Returns the state of a node. It is borrowed, unless it had to be [unpacked](crate::packed).
    #[inline]
    pub fn state(&self, node: impl Into<NodeId>) -> Cow<'_, S::State> {
        let NodeId { side, index } = node.into();
        self.registry(side).state::<S>(index)
    }

    /// Returns whether the state of a node is a goal.
    #[inline(always)]
    pub fn is_goal(&self, node: NodeOf<S>) -> bool
    where
        S: Problem,
    {
        self.holds_goal(node.id())
    }

    fn holds_goal(&self, node: NodeId) -> bool
    where
        S: Problem,
    {
        self.space.is_goal(&self.state(node))
    }

    /// Returns the node before this one on the best path to it, or `None` for a start.
    pub fn parent(&self, node: impl Into<NodeId>) -> Option<NodeId> {
        let NodeId { side, index } = node.into();
        self.registry(side).nodes.ancestors(index).nth(1).map(|index| NodeId { side, index })
    }

    /// Counts the moves in the best path to a node, by following its parents.
    pub fn depth(&self, node: impl Into<NodeId>) -> u32 {
        let NodeId { side, index } = node.into();
        self.registry(side).nodes.ancestors(index).count() as u32 - 1
    }

    /// Returns the node with the cost of the cheapest path to its state that has been relaxed so far.
    #[inline]
    pub fn latest(&self, node: NodeOf<S>) -> NodeOf<S> {
        node.refreshed(&self.registry(node.side).nodes)
    }

    /// Shows the state and the cost of a child from [`expand_lazily`](Self::expand_lazily), without storing it.
    ///
    /// Returns `None` if [`relax`](Self::relax) would not store the child. That is so if its state already has a path that
    /// is at least as cheap, or if its cost is invalid or overflows. Pass such a child on to `relax` as usual, so that the
    /// search can record what was wrong with it.
    pub fn inspect(&self, child: Child<CostOf<S>>) -> Option<Successor<'_, S::State, CostOf<S>>> {
        let (successor, known) = self.look_up(child)?;
        let known_cost =
            known.and_then(|id| self.registry(child.side()).nodes.costs.get(id as usize));
        let is_better = known.is_none() || known_cost.is_some_and(|&known| successor.cost < known);
        is_better.then_some(successor)
    }

    /// Returns the move that leads to a child. Returns `None` for a start, for a child on the backward side, and for a
    /// child that has been stored.
    ///
    /// A search does not keep actions, so this lists the parent's successors again.
    pub fn action(&self, child: Child<CostOf<S>>) -> Option<S::Action> {
        let is_forward_move = child.kind == ChildKind::Listed && child.side() == Side::Forward;
        let (successor, _) = self.look_up(child).filter(|_| is_forward_move)?;
        let mut moves = Successors::new();
        let mut moves = moves.of(self.space, &self.state(child.parent)).ok()?;
        let (action, ..) = moves.find(|(_, state, cost)| {
            cost.total() == successor.step_cost && canonical(self.space, state) == *successor.state
        })?;
        Some(action)
    }

    /// Returns a child that is still in the batch and has a valid cost, with the id of its state if that is stored.
    pub(super) fn look_up(
        &self,
        child: Child<CostOf<S>>,
    ) -> Option<(SuccessorOf<'_, S>, Option<Id>)> {
        let (batch, index) = (&self.context.tables.batch, child.index as usize);
        let edge = batch
            .get(index)
            .filter(|_| matches!(child.kind, ChildKind::Start | ChildKind::Listed))?;
        let cost = child.parent.cost.checked_add(edge.step).filter(|_| edge.step.is_valid())?;
        let (state, words) = (edge.state.as_ref()?, batch.words.get::<S>(index));
        let lookup =
            self.registry(child.side()).find::<S>(self.store.is_dense(), edge.key, state, words);
        Some((Successor { state, step_cost: edge.step, cost }, lookup.known()))
    }
}
