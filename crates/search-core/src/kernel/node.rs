//! The handles that an algorithm holds in place of states.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut, Range};

use crate::cost::Cost;
use crate::event::Side;
use crate::space::CostOf;
use crate::store::{Id, NO_PARENT, Nodes};

/// The [`Node`] type of the space `S`.
pub type NodeOf<S> = Node<CostOf<S>>;

/// Identifies a stored state. The ids of one side are ordered by when their states were first stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub(crate) side: Side,
    pub(crate) index: Id,
}

impl NodeId {
    /// Returns the number of states that its side stored before this one. Use it to index a `Vec` of your own.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A stored state, with the costs of the path that reached it.
///
/// Nodes are compared and hashed by their [`id`](Self::id) alone, so a node can be a key in a map, or break ties in a
/// heap. The [`Kernel`](super::Kernel) gives a node's `state`, `parent` and `depth`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Node<C> {
    /// The cost of the path: *g*.
    pub cost: C,
    /// The heuristic's estimate of the remaining cost, or zero if there is no heuristic: *h*.
    pub estimate: C,
    /// Its priority, if it came from an [`OpenList`](crate::frontier::OpenList). Otherwise this is *g* + *h*.
    pub priority: C,
    /// Whether it was reached from a start or from a goal.
    pub side: Side,
    pub(crate) id: Id,
    /// The number of moves in the path. An open list keeps it only if there is a depth limit.
    pub(crate) depth: u32,
    pub(crate) origin: Origin,
    /// For a node from a queue, how many nodes with the next ids and the same depth come after it.
    pub(crate) followers: u32,
}

/// The step that produced a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Discovered,
    /// It was stored with the other children of a run of nodes.
    DiscoveredInRun,
    Relaxed,
    Entered,
    Queued,
}

impl<C: Cost> Node<C> {
    /// Identifies its state.
    #[inline]
    pub fn id(self) -> NodeId {
        NodeId { side: self.side, index: self.id }
    }

    /// Returns *f* = *g* + *h*, the estimated cost of the best solution through this node.
    #[inline]
    pub fn total(self) -> C {
        // The kernel never makes a node whose sum overflows.
        self.cost.checked_add(self.estimate).unwrap_or(self.cost)
    }

    #[inline]
    pub(crate) fn refreshed(self, nodes: &Nodes<C>) -> Self {
        let cost = nodes.costs.get(self.id as usize).copied().unwrap_or(self.cost);
        let depth = nodes.depths.get(self.id as usize).copied().unwrap_or(self.depth);
        Self { cost, depth, ..self }
    }

    /// Returns the imaginary parent of every start on one side. Its depth wraps around to 0 for its children.
    #[inline]
    pub(crate) fn root(side: Side) -> Self {
        Self {
            cost: C::ZERO,
            estimate: C::ZERO,
            priority: C::ZERO,
            side,
            id: NO_PARENT,
            depth: u32::MAX,
            origin: Origin::Discovered,
            followers: 0,
        }
    }
}

impl<C: Cost> From<Node<C>> for NodeId {
    #[inline]
    fn from(node: Node<C>) -> Self {
        node.id()
    }
}

impl<C: Cost> PartialEq for Node<C> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<C: Cost> Eq for Node<C> {}

impl<C: Cost> PartialOrd for Node<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Node<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id().cmp(&other.id())
    }
}

impl<C: Cost> Hash for Node<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id().hash(hasher);
    }
}

/// A successor or a start that the algorithm has not dealt with yet.
///
/// It is valid until the next expansion, or for as long as it is on a [`Stack`](crate::frontier::Stack).
/// [`Kernel::inspect`](super::Kernel::inspect) shows its state and its cost.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Child<C> {
    pub(crate) parent: Node<C>,
    /// For `Start` and `Listed`, this is an index into the batch. For `Stored`, it is the state's id. For `Relaxed`, it is
    /// an index into `Batch::improved`.
    pub(crate) index: u32,
    pub(crate) kind: ChildKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChildKind {
    Start,
    /// A successor in the batch.
    Listed,
    /// A new state that was stored with the other children of a run of nodes.
    Stored,
    /// A state that was stored or improved when its parent was expanded.
    Relaxed,
}

impl<C> Child<C> {
    /// Returns whether it descends from a start or from a goal.
    pub fn side(&self) -> Side {
        self.parent.side
    }
}

/// The children of one node, in the order of the space's moves.
///
/// An algorithm that [discovers every child](super::Profile::discovers_all) may get the children of several nodes at once.
#[derive(Clone, Debug)]
#[must_use]
pub struct Children<C> {
    pub(crate) parent: Node<C>,
    pub(crate) indices: Range<u32>,
    pub(crate) kind: ChildKind,
}

impl<C: Copy> Iterator for Children<C> {
    type Item = Child<C>;

    #[inline(always)]
    fn next(&mut self) -> Option<Child<C>> {
        Some(Child { parent: self.parent, index: self.indices.next()?, kind: self.kind })
    }
}

/// One value for each [`Side`] of a bidirectional search. Index it with a `Side`.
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
