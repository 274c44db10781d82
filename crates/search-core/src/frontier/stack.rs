//! The frontier of a depth-first search. It is an explicit stack, so a long path cannot overflow
//! the call stack.

use super::{Frontier, HasPathCost, SpareAllocations};
use crate::cost::Cost;
use crate::event::{EventKind, Side};
use crate::kernel::{Child, ChildKind, Children, Context, Kernel, Mode, Node, NodeOf, Step};
use crate::space::{CostOf, StateSpace};
use crate::stop::{Contract, StopReason};

/// The current path, with the untried children of each node on it.
///
/// When the search backtracks from a node, the kernel forgets the node's state, unless that state
/// was [closed](Kernel::close).
#[derive(Debug)]
pub struct Stack<C> {
    pub(crate) frames: Vec<Children<C>>,
    /// The last node of the path, if the search paused before expanding it.
    unexpanded: Option<Node<C>>,
}

impl<C> Default for Stack<C> {
    fn default() -> Self {
        Self { frames: Vec::new(), unexpanded: None }
    }
}

impl<C: Cost> Stack<C> {
    /// Extends the path with the node that was just expanded, and keeps its `children` to be tried.
    #[inline(always)]
    pub fn push<S: HasPathCost<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
        children: Children<C>,
    ) -> Step {
        let is_listed = children.kind == ChildKind::Listed;
        search
            .context
            .meter
            .require(is_listed, || StopReason::BrokenContract(Contract::WrongStep))?;
        // `pop` counts each child as generated when it returns that child.
        search.context.meter.generated -= children.indices.len() as u64;
        (search.context.entered, search.context.kept_edges) = (None, children.indices.end as usize);
        search.push(&mut self.frames, children)
    }

    /// Returns the next untried child of the deepest node that has one. If no node has one, returns
    /// the next start.
    #[inline(always)]
    pub fn pop<S: HasPathCost<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Step<Option<Child<C>>> {
        let has_child = self.frames.last().is_some_and(|top| !top.indices.is_empty());
        if !has_child || search.context.entered.is_some() || self.unexpanded.is_some() {
            self.backtrack(search)?;
        }
        let Some(top) = self.frames.last_mut() else { return search.next_start() };
        search.context.meter.generated += 1;
        Ok(top.next())
    }

    /// Backtracks until the last node of the path has an untried child, or until the path is empty.
    #[inline(never)]
    fn backtrack<S: HasPathCost<C>>(&mut self, search: &mut Kernel<S, impl Mode<S>>) -> Step {
        if search.context.entered.is_some() || self.unexpanded.is_some() {
            self.finish_entered_node(search)?;
        }
        while let Some(top) = self.frames.last().filter(|top| top.indices.is_empty()) {
            Self::leave(search, &top.parent);
            self.frames.pop();
            search.context.kept_edges =
                self.frames.last().map_or(0, |top| top.indices.end as usize);
        }
        Ok(())
    }

    /// Handles a node that was entered but not pushed. If a pause prevented its expansion, expands
    /// it. Otherwise the node is a dead end, so backtracks from it.
    #[cold]
    fn finish_entered_node<S: HasPathCost<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Step {
        match self.unexpanded.take() {
            Some(node) => search.expand(node).and_then(|children| self.push(search, children)),
            None => {
                if let Some(node) = search.context.entered.take() {
                    Self::leave(search, &node);
                }
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn leave<S: HasPathCost<C>>(search: &mut Kernel<S, impl Mode<S>>, node: &Node<C>) {
        search.report(EventKind::Backtrack, node, None, false);
        let registry = &mut search.context.tables.registries[node.side];
        if node.id + 1 == registry.len() && !registry.nodes.is_closed(node.id) {
            registry.pop(search.space, &search.store, &mut search.context.meter);
        }
    }
}

impl<S: StateSpace> Frontier<S> for Stack<CostOf<S>> {
    fn put_back(&mut self, node: NodeOf<S>) {
        self.unexpanded = Some(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        let edges = self
            .frames
            .iter()
            .rev()
            .cloned()
            .flatten()
            .map(|child| &context.tables.batch.edges()[child.index as usize]);
        let (end, untried) =
            (self.unexpanded.map(|node| context.state(node)), edges.flat_map(|edge| &edge.state));
        end.into_iter()
            .chain(untried.chain(&context.starts[context.next_start..]).cloned())
            .collect()
    }

    fn most_promising(&self) -> Option<NodeOf<S>> {
        let path = self.frames.iter().map(|frame| frame.parent).chain(self.unexpanded).take(10_000);
        path.reduce(|best, node| if node.estimate <= best.estimate { node } else { best })
    }

    fn exchange(&mut self, spare: &mut SpareAllocations<CostOf<S>>, _: Side) {
        std::mem::swap(&mut self.frames, &mut spare.stack.frames);
    }
}
