//! The frontier of a best-first search.
//!
//! Entries go into buckets for as long as priorities are small whole numbers, and into a calendar from
//! the first one that is not. A state that is reached more cheaply gets a second entry; the better one
//! comes out first and closes the state, and the other is then passed over.

use super::buckets::Buckets;
use super::calendar::Calendar;
use super::entry::Entry;
use super::{Costing, Frontier, Spare};
use crate::cost::{Cost, greatest};
use crate::debug::opaque_debug;
use crate::event::Side;
use crate::kernel::{Context, Kernel, Mode, Node, NodeOf, Origin};
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, StateSpace};
use crate::store::Registry;

/// A priority queue of relaxed nodes. The least priority comes first; among equals the least estimate,
/// which is the deepest state; and then the newest.
pub struct OpenList<C> {
    /// The first node, if it was looked at or put back. It is closed already.
    head: Option<Node<C>>,
    buckets: Buckets<C>,
    calendar: Calendar<C>,
    uses_calendar: bool,
    side: Side,
    reached: C,
}

opaque_debug!(OpenList<C>);

impl<C: Cost> Default for OpenList<C> {
    fn default() -> Self {
        let (buckets, calendar, side) = (Buckets::new(), Calendar::new(), Side::Forward);
        Self { head: None, buckets, calendar, uses_calendar: false, side, reached: C::ZERO }
    }
}

impl<C: Cost> OpenList<C> {
    /// Adds a node, or gives its state a new place.
    #[inline(always)]
    pub fn push<S: Costing<C>, M: Mode<S>>(
        &mut self,
        search: &mut Kernel<S, M>,
        node: Node<C>,
        priority: C,
    ) -> Step {
        Kernel::<S, M>::call(
            false,
            #[inline(always)]
            move || {
                if search.is_observed()
                    && let Some((_, relaxed, _)) = &mut search.context.relaxed
                    && relaxed.id == node.id
                {
                    relaxed.priority = priority;
                }
                let Context { meter, tables, .. } = search.context;
                if let Some(head) = self.head {
                    self.reinsert(head, &mut tables.registries[head.side], meter)?;
                }
                self.side = node.side;
                self.insert(Entry { priority, estimate: node.estimate, id: node.id }, meter)
            },
        )
    }

    /// Removes the first node, and closes its state.
    #[inline(always)]
    pub fn pop<S: Costing<C>, M: Mode<S>>(&mut self, search: &mut Kernel<S, M>) -> Option<Node<C>> {
        Kernel::<S, M>::call(
            false,
            #[inline(always)]
            move || {
                if self.head.is_some() {
                    return self.head.take().map(|head| Node { origin: Origin::Relaxed, ..head });
                }
                let registry =
                    &mut search.context.tables.registries[Kernel::<S, M>::known(self.side)];
                loop {
                    let entry = if self.uses_calendar {
                        self.calendar.pop(|id| registry.is_closed(id))?
                    } else {
                        let ((priority, estimate), id, next) = self.buckets.pop()?;
                        next.inspect(|&id| registry.prefetch_state(id));
                        Entry { priority, estimate, id }
                    };
                    if !registry.is_closed(entry.id) {
                        registry.close(entry.id);
                        self.reached = greatest(self.reached, entry.priority);
                        return Some(self.node(entry, registry));
                    }
                }
            },
        )
    }

    /// The node that [`pop`](Self::pop) will give.
    pub fn peek<S: Costing<C>>(&mut self, search: &mut Kernel<S, impl Mode<S>>) -> Option<Node<C>> {
        self.head = self.pop(search);
        self.head
    }

    /// The nodes that wait, the next one first. A state that got a second place comes twice.
    pub fn iter<'a, S: Costing<C>>(
        &'a self,
        search: &'a Kernel<S, impl Mode<S>>,
    ) -> impl Iterator<Item = Node<C>> {
        self.nodes(search.registry(self.side))
    }

    /// The greatest priority that has come out.
    pub fn reached(&self) -> C {
        self.reached
    }

    fn nodes<State>(&self, registry: &Registry<State, C>) -> impl Iterator<Item = Node<C>> {
        let open = self
            .bucketed()
            .chain(self.calendar.in_order())
            .filter(|entry| !registry.is_closed(entry.id));
        self.head.into_iter().chain(open.map(|entry| self.node(entry, registry)))
    }

    fn bucketed(&self) -> impl Iterator<Item = Entry<C>> + use<'_, C> {
        self.buckets.iter().map(|((priority, estimate), id)| Entry { priority, estimate, id })
    }

    #[inline]
    fn node<State>(
        &self,
        Entry { priority, estimate, id }: Entry<C>,
        registry: &Registry<State, C>,
    ) -> Node<C> {
        let (side, origin) = (self.side, Origin::Relaxed);
        Node { cost: C::ZERO, estimate, priority, side, id, depth: 0, origin }.refreshed(registry)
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
    fn reinsert<State>(
        &mut self,
        Node { priority, estimate, id, .. }: Node<C>,
        registry: &mut Registry<State, C>,
        meter: &mut Meter,
    ) -> Step {
        self.head = None;
        registry.set_parent(id, registry.parent(id));
        self.insert(Entry { priority, estimate, id }, meter)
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

    /// Empties it, and returns the bytes that it keeps.
    pub(crate) fn clear(&mut self) -> usize {
        (self.head, self.uses_calendar, self.reached) = (None, false, C::ZERO);
        self.buckets.clear() + self.calendar.clear()
    }
}

impl<S: StateSpace> Frontier<S> for OpenList<CostOf<S>> {
    fn put_back(&mut self, node: NodeOf<S>) {
        self.head = Some(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        let (mut listed, nodes) =
            (rustc_hash::FxHashSet::default(), self.nodes(&context.tables.registries[self.side]));
        nodes.filter(|node| listed.insert(node.id)).map(|node| context.state(node)).collect()
    }

    fn exchange(&mut self, spare: &mut Spare<CostOf<S>>, side: Side) {
        std::mem::swap(self, &mut spare.open[side]);
    }
}
