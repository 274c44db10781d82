//! A tree's minimum depth: the number of nodes on the way to the nearest leaf.
//!
//! [`NearestLeaf`] searches a tree of your own type where it lies. [`BinaryTree`] reads the list
//! that LeetCode writes.

mod binary;
mod nearest_leaf;
mod picture;

pub use binary::{BinaryTree, Error, Fault, minimum_depth};
pub use nearest_leaf::{Handle, NearestLeaf, Node};
