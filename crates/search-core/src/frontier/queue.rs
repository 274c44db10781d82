//! The frontier of a breadth-first search.

use super::Frontier;
use crate::cost::UnitCost;
use crate::event::Side;
use crate::kernel::{Context, Kernel, Mode, Node, Origin, Step};
use crate::runtime::Meter;
use crate::space::StateSpace;
use crate::store::Id;

/// A first-in, first-out queue, for problems whose moves all cost [`Unit`](crate::Unit).
///
/// States get their ids in the order in which they are discovered. A layer that is pushed in that
/// order is stored as one range of ids, so the queue needs no memory per node.
#[derive(Debug, Default)]
pub struct Queue {
    front: Span,
    /// The spans between `front` and `back`. The first `taken` of them have already been removed.
    middle: Vec<Span>,
    taken: usize,
    back: Span,
    side: Side,
}

/// Nodes of one depth with consecutive ids.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: Id,
    end: Id,
    depth: u32,
}

impl Queue {
    /// Adds a node at the back.
    #[inline]
    pub fn push<S: StateSpace<Cost: UnitCost>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
        node: Node<u32>,
    ) -> Step {
        if (node.id, node.cost, node.side) != (self.back.end, self.back.depth, self.side) {
            self.begin_span(node.id, node.cost, node.side, &mut search.context.meter)?;
        }
        self.back.end += 1;
        Ok(())
    }

    /// Removes the node at the front.
    #[inline]
    pub fn pop(&mut self) -> Option<Node<u32>> {
        let depth = self.depth()?;
        let (id, side) = (self.front.start, self.side);
        self.front.start += 1;
        let (origin, followers) = (Origin::Queued, self.front.end - self.front.start);
        Some(Node { cost: depth, estimate: 0, priority: depth, side, id, depth, origin, followers })
    }

    /// Removes the node at the front if it is at this depth.
    #[inline]
    pub fn pop_at(&mut self, depth: u32) -> Option<Node<u32>> {
        self.depth().filter(|&front| front == depth).and_then(|_| self.pop())
    }

    /// Returns the depth of the node at the front, or `None` if the queue is empty.
    #[inline]
    pub fn depth(&mut self) -> Option<u32> {
        if self.front.start == self.front.end {
            return self.advance();
        }
        Some(self.front.depth)
    }

    #[inline(never)]
    fn begin_span(&mut self, id: Id, depth: u32, side: Side, meter: &mut Meter) -> Step {
        let last = std::mem::replace(&mut self.back, Span { start: id, end: id, depth });
        self.side = side;
        if last.start < last.end { meter.push(&mut self.middle, last) } else { Ok(()) }
    }

    /// Moves the next span to the front. Returns its depth, or `None` if the queue is empty.
    #[inline(never)]
    fn advance(&mut self) -> Option<u32> {
        if let Some(&span) = self.middle.get(self.taken) {
            self.front = span;
            self.taken += 1;
        } else {
            self.front = self.back;
            self.back.start = self.back.end;
        }
        (self.front.start < self.front.end).then_some(self.front.depth)
    }

    /// Returns the depth of the layer that is being expanded.
    pub fn layer(&self) -> u32 {
        self.front.depth
    }

    /// Returns the number of nodes in the queue.
    #[expect(clippy::len_without_is_empty, reason = "`depth` returns `None` for an empty queue")]
    pub fn len(&self) -> usize {
        self.spans().map(|ids| ids.len()).sum()
    }

    fn spans(&self) -> impl Iterator<Item = std::ops::Range<Id>> {
        [&self.front]
            .into_iter()
            .chain(&self.middle[self.taken..])
            .chain([&self.back])
            .map(|run| run.start..run.end)
    }

    /// Lowers every id by `count`, after the registry has removed its first `count` states. The
    /// queue must hold only one layer.
    pub(crate) fn renumber(&mut self, count: Id) {
        self.depth();
        self.front =
            Span { start: self.front.start - count, end: self.front.end - count, ..self.front };
    }
}

impl<S: StateSpace<Cost: UnitCost>> Frontier<S> for Queue {
    fn put_back(&mut self, node: Node<u32>) {
        self.front.start = node.id;
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        let registry = &context.tables.registries[self.side];
        self.spans().flatten().map(|id| registry.state::<S>(id).into_owned()).collect()
    }
}
