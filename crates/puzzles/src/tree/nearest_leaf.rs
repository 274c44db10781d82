//! Turns a tree of any type into a search problem.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use search_core::prelude::*;

/// A cheap way to refer to a node: a reference, an `Rc`, an `Arc` or an index.
pub trait Handle: Clone {
    /// Returns a number that is different for every node of the tree, even for nodes with equal values.
    fn identity(&self) -> usize;
}

impl<T> Handle for &T {
    fn identity(&self) -> usize {
        std::ptr::from_ref::<T>(self).addr()
    }
}

impl<T> Handle for Rc<T> {
    fn identity(&self) -> usize {
        Rc::as_ptr(self).addr()
    }
}

impl<T> Handle for Arc<T> {
    fn identity(&self) -> usize {
        Arc::as_ptr(self).addr()
    }
}

impl Handle for usize {
    fn identity(&self) -> usize {
        *self
    }
}

/// A node as a search state. Two are equal only if they are the same node.
#[derive(Clone, Copy, Debug)]
pub struct Node<H>(pub H);

impl<H: Handle> PartialEq for Node<H> {
    fn eq(&self, other: &Self) -> bool {
        self.0.identity() == other.0.identity()
    }
}

impl<H: Handle> Eq for Node<H> {}

impl<H: Handle> Hash for Node<H> {
    fn hash<S: Hasher>(&self, hasher: &mut S) {
        self.0.identity().hash(hasher);
    }
}

/// The problem of finding the leaf that is nearest to a tree's root. A tree has no duplicate states, so the algorithms
/// skip duplicate detection.
///
/// An action is a child's position among its siblings. The minimum depth is the number of states
/// in the path.
///
/// ```
/// use puzzles::tree::NearestLeaf;
/// use search_core::prelude::*;
///
/// struct Folder(Vec<Folder>);
/// let root = Folder(vec![Folder(vec![Folder(vec![])]), Folder(vec![])]);
///
/// let problem = NearestLeaf::new(Some(&root), |folder| &folder.0);
/// let report = Search::from_starts(&problem, problem.root()).run(Bfs::new());
/// assert_eq!(report.path().unwrap().actions(), [1]);
/// ```
#[derive(Clone)]
pub struct NearestLeaf<H, F> {
    root: Option<H>,
    children: F,
}

impl<H: Handle, F: Fn(H) -> I, I: IntoIterator<Item: Into<Option<H>>>> NearestLeaf<H, F> {
    /// Creates the problem for the tree under `root`. `children` lists a node's children, each as a handle or as an
    /// `Option` of a handle.
    pub fn new(root: Option<H>, children: F) -> Self {
        Self { root, children }
    }

    /// Returns the root, which is the start of a search, or `None` if the tree is empty.
    pub fn root(&self) -> Option<Node<H>> {
        self.root.clone().map(Node)
    }

    fn children(&self, node: &Node<H>) -> impl Iterator<Item = (usize, H)> {
        let children = (self.children)(node.0.clone()).into_iter().enumerate();
        children.filter_map(|(position, child)| Some((position, child.into()?)))
    }
}

impl<H: Handle, F: Fn(H) -> I, I: IntoIterator<Item: Into<Option<H>>>> StateSpace
    for NearestLeaf<H, F>
{
    type State = Node<H>;
    type Action = usize;
    type Cost = Unit;

    fn successors(&self, node: &Node<H>, out: &mut impl Sink<Self>) {
        for (position, child) in self.children(node) {
            out.push(position, Node(child), Unit);
        }
    }

    fn is_tree(&self) -> bool {
        true
    }
}

impl<H: Handle, F: Fn(H) -> I, I: IntoIterator<Item: Into<Option<H>>>> Problem
    for NearestLeaf<H, F>
{
    fn is_goal(&self, node: &Node<H>) -> bool {
        self.children(node).next().is_none()
    }
}

impl<H, F> std::fmt::Debug for NearestLeaf<H, F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NearestLeaf").finish_non_exhaustive()
    }
}
