//! The frontier of a depth-first search, as an explicit stack so that no path is too long for it.

use super::{Costing, Frontier, Spare};
use crate::cost::Cost;
use crate::event::{EventKind, Side};
use crate::kernel::{Child, ChildKind, Children, Context, Kernel, Mode, Node, NodeOf, Step};
use crate::space::{CostOf, StateSpace};
use crate::stop::{Contract, StopReason};

/// The current path, with the untried children of each node on it.
///
/// On stepping back from a node it has the kernel forget that state, unless it was [closed](Kernel::close).
#[derive(Debug)]
pub struct Stack<C> {
    pub(crate) frames: Vec<Children<C>>,
    /// The end of the path, if a pause came before its expansion.
    unexpanded: Option<Node<C>>,
}

impl<C> Default for Stack<C> {
    fn default() -> Self {
        Self { frames: Vec::new(), unexpanded: None }
    }
}

impl<C: Cost> Stack<C> {
    /// Lengthens the path by the node that was just expanded.
    #[inline(always)]
    pub fn push<S: Costing<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
        children: Children<C>,
    ) -> Step {
        let is_listed = children.kind == ChildKind::Listed;
        search
            .context
            .meter
            .require(is_listed, || StopReason::BrokenContract(Contract::WrongStep))?;
        // Each child is counted when its turn comes.
        search.context.meter.generated -= children.indices.len() as u64;
        (search.context.entered, search.context.kept_edges) = (None, children.indices.end as usize);
        search.push(&mut self.frames, children)
    }

    /// The next untried child of the deepest node that has one, and else the next start.
    #[inline(always)]
    pub fn pop<S: Costing<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Step<Option<Child<C>>> {
        let has_child = self.frames.last().is_some_and(|top| !top.indices.is_empty());
        if !has_child || search.context.entered.is_some() || self.unexpanded.is_some() {
            self.step_back(search)?;
        }
        let Some(top) = self.frames.last_mut() else { return search.next_start() };
        search.context.meter.generated += 1;
        Ok(top.next())
    }

    /// Steps back until the end of the path has an untried child, or the path is empty.
    #[inline(never)]
    fn step_back<S: Costing<C>>(&mut self, search: &mut Kernel<S, impl Mode<S>>) -> Step {
        if search.context.entered.is_some() || self.unexpanded.is_some() {
            self.settle(search)?;
        }
        while let Some(top) = self.frames.last().filter(|top| top.indices.is_empty()) {
            Self::leave(search, &top.parent);
            self.frames.pop();
            search.context.kept_edges =
                self.frames.last().map_or(0, |top| top.indices.end as usize);
        }
        Ok(())
    }

    /// Deals with a node that was entered and not pushed: a pause came between, or it was a dead end.
    #[cold]
    fn settle<S: Costing<C>>(&mut self, search: &mut Kernel<S, impl Mode<S>>) -> Step {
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
    fn leave<S: Costing<C>>(search: &mut Kernel<S, impl Mode<S>>, node: &Node<C>) {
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

    fn exchange(&mut self, spare: &mut Spare<CostOf<S>>, _: Side) {
        std::mem::swap(&mut self.frames, &mut spare.stack.frames);
    }
}
