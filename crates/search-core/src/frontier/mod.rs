//! Frontiers, which hold the nodes that are waiting to be expanded.
//!
//! [`Queue`] is for breadth-first search, [`OpenList`] is for best-first search, and [`Stack`] is
//! for depth-first search.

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

/// The data that an algorithm keeps between expansions, and therefore across a pause.
///
/// The frontiers in this module implement this trait, and you can implement it for your own. It is
/// also implemented for a [`Sides`] of two frontiers, and for a pair of a frontier and any other
/// data.
pub trait Frontier<S: StateSpace>: Default {
    /// Takes back a node that could not be expanded because of a limit or a pause. The frontier
    /// must return this node first when the search resumes.
    fn put_back(&mut self, node: NodeOf<S>);

    /// Returns the waiting states, starting with the next to be expanded.
    /// [`Paused::frontier`](crate::Paused::frontier) calls this method.
    fn waiting(&self, _context: &Context<S>) -> Vec<S::State> {
        Vec::new()
    }

    /// Returns the last node of the most promising path, if the frontier can choose it better than
    /// the kernel can.
    #[doc(hidden)]
    fn most_promising(&self) -> Option<NodeOf<S>> {
        None
    }

    /// Swaps the frontier's allocations with those of a workspace. This is called once before the
    /// search and once after it.
    #[doc(hidden)]
    fn exchange(&mut self, _spare: &mut SpareAllocations<CostOf<S>>, _side: Side) {}
}

pub(crate) use sealed::{HasPathCost, SpareAllocations};

mod sealed {
    use super::*;

    /// A space whose path costs have the type `C`.
    pub trait HasPathCost<C>: StateSpace<Cost: crate::EdgeCost<Total = C>> {}

    impl<S: StateSpace> HasPathCost<CostOf<S>> for S {}

    /// The allocations that a workspace keeps for frontiers between searches.
    pub struct SpareAllocations<C> {
        pub(crate) open: Sides<OpenList<C>>,
        pub(crate) stack: Stack<C>,
    }
}

/// A plain list. The last node is expanded next.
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

    fn exchange(&mut self, spare: &mut SpareAllocations<CostOf<S>>, side: Side) {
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

    fn exchange(&mut self, spare: &mut SpareAllocations<CostOf<S>>, _: Side) {
        [Side::Forward, Side::Backward]
            .into_iter()
            .for_each(|side| self[side].exchange(spare, side));
    }
}
