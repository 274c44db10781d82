//! The states that wait to be expanded, and the tuning that goes with each order.

mod bound;
mod buckets;
mod calendar;
mod entry;
mod open_list;
mod queue;
mod stack;

pub use bound::Bound;
pub use open_list::OpenList;
pub use queue::Queue;
pub use stack::Stack;

use crate::event::Side;
use crate::kernel::{Context, NodeOf, Sides};
use crate::space::{CostOf, StateSpace};

/// What an algorithm keeps while it is paused: a frontier of this module or your own, a [`Sides`] of
/// two, or a pair of a frontier and anything else.
pub trait Frontier<S: StateSpace>: Default {
    /// Takes back the node that a limit or a pause kept from being expanded, to give it first next time.
    fn put_back(&mut self, node: NodeOf<S>);

    /// The states that wait, the next one first, for [`Paused::frontier`](crate::Paused::frontier).
    fn waiting(&self, _context: &Context<S>) -> Vec<S::State> {
        Vec::new()
    }

    /// The end of the most promising path, where the frontier knows better than the kernel.
    #[doc(hidden)]
    fn most_promising(&self) -> Option<NodeOf<S>> {
        None
    }

    /// Swaps its memory with a workspace's: once before the search, and once after.
    #[doc(hidden)]
    fn exchange(&mut self, _spare: &mut Spare<CostOf<S>>, _side: Side) {}
}

pub(crate) use sealed::{Costing, Spare};

mod sealed {
    use super::*;

    /// A space whose paths cost `C`.
    pub trait Costing<C>: StateSpace<Cost: crate::EdgeCost<Total = C>> {}

    impl<S: StateSpace> Costing<CostOf<S>> for S {}

    /// The memory of frontiers, between searches.
    pub struct Spare<C> {
        pub(crate) open: Sides<OpenList<C>>,
        pub(crate) stack: Stack<C>,
    }
}

/// A plain list, whose last node is the next.
impl<S: StateSpace> Frontier<S> for Vec<NodeOf<S>> {
    fn put_back(&mut self, node: NodeOf<S>) {
        self.push(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        self.iter().rev().map(|&node| context.state(node)).collect()
    }
}

impl<S: StateSpace, F: Frontier<S>, T: Default> Frontier<S> for (F, T) {
    fn put_back(&mut self, node: NodeOf<S>) {
        self.0.put_back(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        self.0.waiting(context)
    }

    fn most_promising(&self) -> Option<NodeOf<S>> {
        self.0.most_promising()
    }

    fn exchange(&mut self, spare: &mut Spare<CostOf<S>>, side: Side) {
        self.0.exchange(spare, side);
    }
}

impl<S: StateSpace, F: Frontier<S>> Frontier<S> for Sides<F> {
    fn put_back(&mut self, node: NodeOf<S>) {
        self[node.side].put_back(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        self.0.each_ref().map(|side| side.waiting(context)).concat()
    }

    fn exchange(&mut self, spare: &mut Spare<CostOf<S>>, _: Side) {
        [Side::Forward, Side::Backward]
            .into_iter()
            .for_each(|side| self[side].exchange(spare, side));
    }
}
