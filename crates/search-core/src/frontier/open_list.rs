//! The frontier of a best-first search.
//!
//! The list uses a bucket queue while all priorities and estimates are small integers. It switches
//! to a calendar queue at the first value that is not.
//!
//! When a cheaper path to a state is found, the state gets a second entry. The better entry is
//! removed first and closes the state, so the other entry is skipped later.

use super::buckets::Buckets;
use super::calendar::Calendar;
use super::entry::Entry;
use super::{Frontier, HasPathCost, SpareAllocations};
use crate::cost::{Cost, greatest};
use crate::debug::opaque_debug;
use crate::event::Side;
use crate::hints;
use crate::kernel::{Context, Kernel, Mode, Node, NodeOf, Origin};
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, StateSpace};
use crate::store::{Id, Nodes};

/// A priority queue of relaxed nodes. The node with the lowest priority value is removed first.
/// Ties go to the lowest estimate, which in A* is the node that is farthest along its path, and
/// then to the newest node.
pub struct OpenList<C> {
    /// The first entry, if it was peeked at or put back.
    head: Option<Entry<C>>,
    /// Whether the head was put back. Its state is closed, but has not been expanded.
    is_head_closed: bool,
    buckets: Buckets<C>,
    calendar: Calendar<C>,
    uses_calendar: bool,
    side: Side,
    reached: C,
    /// The state that will probably be popped next. Its data is prefetched.
    likely_next: Id,
}

opaque_debug!(OpenList<C>);

impl<C: Cost> Default for OpenList<C> {
    #[inline(never)]
    fn default() -> Self {
        let (buckets, calendar, side) = (Buckets::new(), Calendar::new(), Side::Forward);
        Self {
            head: None,
            is_head_closed: false,
            buckets,
            calendar,
            uses_calendar: false,
            side,
            reached: C::ZERO,
            likely_next: 0,
        }
    }
}

impl<C: Cost> OpenList<C> {
    /// Adds a node, or gives its state a new priority.
    #[inline(always)]
    pub fn push<S: HasPathCost<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
        node: Node<C>,
        priority: C,
    ) -> Step {
        let Context { meter, tables, unreported_node, .. } = search.context;
        if let Some((_, relaxed, _)) = unreported_node
            && relaxed.id == node.id
        {
            relaxed.priority = priority;
        }
        self.side = node.side;
        self.add(priority, node.estimate, node.id, &mut tables.registries[node.side].nodes, meter)
    }

    /// Removes the first node, and closes its state.
    #[inline(always)]
    pub fn pop<S: HasPathCost<C>>(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Option<Node<C>> {
        let registry = &mut search.context.tables.registries[self.side];
        let node = self.take_first(&mut registry.nodes)?;
        hints::prefetch(&registry.states, self.likely_next as usize);
        Some(Node { origin: Origin::Relaxed, ..node })
    }

    /// Returns the node that [`pop`](Self::pop) would return. The search is not changed.
    pub fn peek<S: HasPathCost<C>>(&mut self, search: &Kernel<S, impl Mode<S>>) -> Option<Node<C>> {
        self.peek_entry(&search.registry(self.side).nodes)
    }

    /// Returns the waiting nodes, in the order in which they would be popped. A state that was
    /// pushed twice appears twice.
    pub fn iter<'a, S: HasPathCost<C>>(
        &'a self,
        search: &'a Kernel<S, impl Mode<S>>,
    ) -> impl Iterator<Item = Node<C>> {
        self.waiting_nodes(&search.registry(self.side).nodes).into_iter()
    }

    /// Returns the highest priority value that has been popped so far.
    pub fn reached(&self) -> C {
        self.reached
    }

    #[inline(never)]
    fn add(
        &mut self,
        priority: C,
        estimate: C,
        id: Id,
        nodes: &mut Nodes<C>,
        meter: &mut Meter,
    ) -> Step {
        if self.head.is_some() {
            self.reinsert_head(nodes, meter)?;
        }
        self.insert(Entry { priority, estimate, id }, meter)
    }

    #[inline(never)]
    fn take_first(&mut self, nodes: &mut Nodes<C>) -> Option<Node<C>> {
        let entry = self.remove_first(nodes)?;
        self.is_head_closed = false;
        nodes.close(entry.id);
        self.reached = greatest(self.reached, entry.priority);
        Some(self.node(entry, nodes))
    }

    #[inline(never)]
    fn peek_entry(&mut self, nodes: &Nodes<C>) -> Option<Node<C>> {
        self.head = self.remove_first(nodes);
        Some(self.node(self.head?, nodes))
    }

    /// Removes the first entry whose state still has to be expanded, and any outdated entries before it.
    #[inline(always)]
    fn remove_first(&mut self, nodes: &Nodes<C>) -> Option<Entry<C>> {
        if let Some(head) = self.head.as_ref().map(Entry::read) {
            self.head = None;
            if self.is_head_closed || !nodes.is_closed(head.id) {
                return Some(head);
            }
        }
        loop {
            let entry = if self.uses_calendar {
                self.calendar.pop(|id| nodes.is_closed(id))?
            } else {
                let ((priority, estimate), id, next) = self.buckets.pop()?;
                self.likely_next = next.unwrap_or(id);
                nodes.prefetch(self.likely_next);
                Entry { priority, estimate, id }
            };
            if !nodes.is_closed(entry.id) {
                return Some(entry);
            }
        }
    }

    #[inline(never)]
    fn waiting_nodes(&self, nodes: &Nodes<C>) -> Vec<Node<C>> {
        let head = self.head.filter(|head| self.is_head_closed || !nodes.is_closed(head.id));
        let rest = self
            .bucketed()
            .chain(self.calendar.in_order())
            .filter(|entry| !nodes.is_closed(entry.id));
        head.into_iter().chain(rest).map(|entry| self.node(entry, nodes)).collect()
    }

    fn bucketed(&self) -> impl Iterator<Item = Entry<C>> + use<'_, C> {
        self.buckets.iter().map(|((priority, estimate), id)| Entry { priority, estimate, id })
    }

    #[inline]
    fn node(&self, Entry { priority, estimate, id }: Entry<C>, nodes: &Nodes<C>) -> Node<C> {
        Node { estimate, priority, id, depth: 0, origin: Origin::Relaxed, ..Node::root(self.side) }
            .refreshed(nodes)
    }

    #[inline(always)]
    fn insert(&mut self, entry: Entry<C>, meter: &mut Meter) -> Step {
        if !self.uses_calendar {
            let small = |cost: C| cost.to_integer().filter(|&n| n < Buckets::<C>::LIMIT);
            if let (Some(row), Some(column)) = (small(entry.priority), small(entry.estimate)) {
                let label = (entry.priority, entry.estimate);
                return self.buckets.push((row as usize, column as usize), label, entry.id, meter);
            }
            self.move_to_calendar(meter)?;
        }
        self.calendar.push(entry, meter)
    }

    #[cold]
    fn reinsert_head(&mut self, nodes: &mut Nodes<C>, meter: &mut Meter) -> Step {
        let Some(head) = self.head.take() else { return Ok(()) };
        if std::mem::take(&mut self.is_head_closed) {
            nodes.reopen(head.id);
        }
        self.insert(head, meter)
    }

    #[cold]
    fn move_to_calendar(&mut self, meter: &mut Meter) -> Step {
        for ((priority, estimate), id) in self.buckets.iter() {
            self.calendar.push(Entry { priority, estimate, id }, meter)?;
        }
        self.buckets.clear();
        self.uses_calendar = true;
        Ok(())
    }

    /// Empties the list, and returns the number of bytes that stay allocated.
    pub(crate) fn clear(&mut self) -> usize {
        (self.head, self.is_head_closed) = (None, false);
        (self.uses_calendar, self.reached) = (false, C::ZERO);
        self.buckets.clear() + self.calendar.clear()
    }
}

impl<S: StateSpace> Frontier<S> for OpenList<CostOf<S>> {
    fn put_back(&mut self, node: NodeOf<S>) {
        self.head = Some(Entry { priority: node.priority, estimate: node.estimate, id: node.id });
        self.is_head_closed = true;
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        let mut listed = rustc_hash::FxHashSet::default();
        let nodes = self.waiting_nodes(&context.tables.registries[self.side].nodes).into_iter();
        nodes.filter(|node| listed.insert(node.id)).map(|node| context.state(node)).collect()
    }

    fn exchange(&mut self, spare: &mut SpareAllocations<CostOf<S>>, side: Side) {
        std::mem::swap(self, &mut spare.open[side]);
    }
}
