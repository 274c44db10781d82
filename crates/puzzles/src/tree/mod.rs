//! A tree's minimum depth: the number of nodes on the way to the nearest leaf.
//!
//! [`NearestLeaf`] searches a tree of your own type where it lies. [`BinaryTree`] reads the list
//! that LeetCode writes.

mod binary;
mod nearest_leaf;
mod picture;

pub use binary::BinaryTree;
pub use nearest_leaf::{Handle, NearestLeaf, Node};
use search_core::prelude::*;

use crate::SyntaxFault;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a tree's list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("{0:?} is neither a whole number nor null")]
    NotAValue(String),
    #[error(
        "item {position}, {value}, would be the child of a null: every node before it has both its children"
    )]
    ChildOfNull { value: i64, position: usize },
    #[error("a tree's list may have at most {} items", BinaryTree::MAX_ITEMS)]
    TooLarge,
    #[error("the search stopped: {0}")]
    Stopped(#[from] StopReason),
}

/// The minimum depth, in nodes, of a binary tree listed level by level. The empty tree's is 0.
///
/// This is LeetCode 111.
///
/// # Errors
/// The text is not such a list.
pub fn minimum_depth(list: &str) -> Result<u32, Error> {
    let tree: BinaryTree = list.parse()?;
    let report = Search::from_starts(&tree, tree.root()).run(Bfs::new());
    Ok(report.into_result().map_err(Fault::from)?.map_or(0, |path| path.cost() + 1))
}
