//! The minimum depth of a tree: the number of nodes on the path from the root to the nearest leaf.
//!
//! [`NearestLeaf`] searches a tree of your own type without copying it. [`BinaryTree`] parses the list that LeetCode
//! prints.

mod binary;
mod nearest_leaf;
mod picture;

pub use binary::{BinaryTree, Error, Fault, minimum_depth};
pub use nearest_leaf::{Handle, NearestLeaf, Node};
