//! The handles that an algorithm holds in place of states.

use std::ops::{Index, IndexMut, Range};

use crate::cost::Cost;
use crate::event::Side;
use crate::space::CostOf;
use crate::store::{Id, NO_PARENT, Registry};

/// The [`Node`] type of the space `S`.
pub type NodeOf<S> = Node<CostOf<S>>;

/// A stored state, with the numbers of the path that reached it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Node<C> {
    /// The cost of the path: *g*.
    pub cost: C,
    /// The heuristic's estimate of the rest, or zero: *h*.
    pub estimate: C,
    /// Its priority in the [`OpenList`](crate::frontier::OpenList) that it came from, and else *g* + *h*.
    pub priority: C,
    /// Whether it was reached from a start or from a goal.
    pub side: Side,
    pub(crate) id: Id,
    /// The moves in the path. An open list keeps it only under a depth limit.
    pub(crate) depth: u32,
    pub(crate) origin: Origin<C>,
}

/// The step of the kernel or the frontier that gave a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin<C> {
    /// As for a [`Child`]. Those siblings were counted, and may never be looked at.
    Discovered {
        later: u32,
    },
    Relaxed,
    Entered,
    /// A queue, in which this many states with the next ids follow it. Each move costs `step`.
    Queued {
        followers: u32,
        step: C,
    },
}

impl<C: Cost> Node<C> {
    /// The least that a solution through it can cost: *f* = *g* + *h*.
    #[inline]
    pub fn total(self) -> C {
        // A node whose sum overflows is never made.
        self.cost.checked_add(self.estimate).unwrap_or(self.cost)
    }

    #[inline]
    pub(crate) fn refreshed<State>(self, registry: &Registry<State, C>) -> Self {
        let cost = registry.costs.get(self.id as usize).copied().unwrap_or(self.cost);
        Self { cost, depth: *registry.depths.get(self.id as usize).unwrap_or(&self.depth), ..self }
    }

    /// The parent of every start on one side.
    pub(crate) fn root(side: Side) -> Self {
        let (cost, origin) = (C::ZERO, Origin::Discovered { later: 0 });
        Self { cost, estimate: cost, priority: cost, side, id: NO_PARENT, depth: u32::MAX, origin }
    }
}

/// A successor or a start that is yet to be looked at. It is good until the next expansion, unless
/// it is on a [`Stack`](crate::frontier::Stack).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Child<C> {
    pub(crate) parent: Node<C>,
    pub(crate) edge: usize,
    /// How many siblings follow it, or `u32::MAX` if that is not known.
    pub(crate) later: u32,
    pub(crate) is_start: bool,
    /// Whether it is new and stored already, with `edge` for its id.
    pub(crate) is_stored: bool,
}

impl<C> Child<C> {
    /// Whether it descends from a start or from a goal.
    pub fn side(&self) -> Side {
        self.parent.side
    }
}

/// The children of one node, in the order of the space's moves.
#[derive(Clone, Debug)]
#[must_use]
pub struct Children<C> {
    pub(crate) parent: Node<C>,
    pub(crate) edges: Range<usize>,
    pub(crate) are_stored: bool,
}

impl<C: Copy> Iterator for Children<C> {
    type Item = Child<C>;

    #[inline(always)]
    fn next(&mut self) -> Option<Child<C>> {
        let edge = self.edges.next()?;
        let later =
            if self.are_stored { u32::MAX } else { (self.edges.end - self.edges.start) as u32 };
        Some(Child {
            parent: self.parent,
            edge,
            later,
            is_start: false,
            is_stored: self.are_stored,
        })
    }
}

/// One of a thing for each [`Side`] of a bidirectional search, by which it is indexed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides<T>(pub [T; 2]);

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
