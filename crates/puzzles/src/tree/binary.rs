//! A binary tree read from a level-order list.

use std::str::FromStr;
use std::sync::Arc;

use search_core::Encoded;
use search_core::prelude::*;
use search_formats::excerpt;

use crate::notation::{self, SyntaxFault};

/// A [`Fault`], with its position in the text if it has one.
pub type Error = search_formats::Error<Fault>;

/// The ways in which a tree's list can be invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("{0:?} is neither a whole number nor null")]
    NotAValue(String),
    #[error(
        "item {position}, {value}, would be the child of a null: every node before it already has both of its children listed"
    )]
    ChildOfNull { value: i64, position: usize },
    #[error("a tree's list may have at most {} items", BinaryTree::MAX_ITEMS)]
    TooLarge,
    #[error("the search stopped: {0}")]
    Stopped(#[from] StopReason),
}

/// A binary tree of whole numbers. Its nodes are numbered level by level, from 0 at the root.
///
/// As a search problem, its goals are its leaves. Action 0 goes to the left child, and action 1 to the right child.
///
/// It is parsed from a list such as `[3,9,20,null,null,15,7]`. A missing child is `null`, `None` or `nil`, in any case.
/// The brackets and a leading `root =` are optional. The nodes are stored in one shared array, so a tree of any depth
/// is dropped without recursion and cloned without copying.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BinaryTree {
    /// Each node's value, children and parent.
    nodes: Arc<[(i64, Children, Option<usize>)]>,
}

type Children = [Option<usize>; 2];

impl BinaryTree {
    /// Returns a random tree as a list in level order. It has `nodes` nodes, or one node if `nodes` is 0.
    pub fn random_list(nodes: u32, random: &mut fastrand::Rng) -> String {
        // `open` counts the places where a child can still go. The last of them is never given a null while nodes
        // remain.
        let (mut items, mut open) = (vec!["1".to_owned()], 2);
        for value in 2..=nodes {
            while open > 1 && random.u8(..3) == 0 {
                items.push("null".into());
                open -= 1;
            }
            items.push(value.to_string());
            open += 1;
        }
        format!("[{}]", items.join(","))
    }

    /// The largest number of items that a list may have.
    pub const MAX_ITEMS: usize = 50_000_000;

    /// Returns the value of a node, or `None` if there is no such node.
    pub fn value(&self, node: usize) -> Option<i64> {
        self.nodes.get(node).map(|node| node.0)
    }

    /// Returns a node's left and right children.
    pub fn children(&self, node: usize) -> [Option<usize>; 2] {
        self.nodes.get(node).map_or([None; 2], |node| node.1)
    }

    /// Returns a node's parent, or `None` for the root.
    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes.get(node)?.2
    }

    /// Returns the root, which is the start of a search, or `None` if the tree is empty.
    pub fn root(&self) -> Option<usize> {
        self.value(0).map(|_| 0)
    }
}

impl FromStr for BinaryTree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.bytes().filter(|&byte| byte == b',').count() >= Self::MAX_ITEMS {
            return Err(Fault::TooLarge.into());
        }
        let mut nodes: Vec<(i64, Children, _)> = Vec::new();
        for (index, item) in notation::single_list(text)?.iter().enumerate() {
            if ["null", "none", "nil"].iter().any(|null| item.text.eq_ignore_ascii_case(null)) {
                continue;
            }
            let value = item
                .text
                .parse()
                .map_err(|_| Error::at(item.place, Fault::NotAValue(excerpt(item.text))))?;
            // After the root, the items are the two children of each node in turn.
            if let Some(slot) = index.checked_sub(1) {
                let child = nodes.len();
                let orphan =
                    Error::at(item.place, Fault::ChildOfNull { value, position: index + 1 });
                nodes.get_mut(slot / 2).ok_or(orphan)?.1[slot % 2] = Some(child);
            }
            nodes.push((value, [None; 2], index.checked_sub(1).map(|slot| slot / 2)));
        }
        Ok(Self { nodes: nodes.into() })
    }
}

impl StateSpace for BinaryTree {
    type State = usize;
    type Action = usize;
    type Cost = Unit;

    fn successors(&self, &node: &usize, out: &mut impl Sink<Self>) {
        for (side, child) in self.children(node).into_iter().enumerate() {
            child.into_iter().for_each(|child| out.push(side, child, Unit));
        }
    }

    fn is_tree(&self) -> bool {
        true
    }
}

impl Problem for BinaryTree {
    fn is_goal(&self, &node: &usize) -> bool {
        self.nodes.get(node).is_some_and(|node| node.1 == [None; 2])
    }
}

impl Encoded for BinaryTree {
    fn encoded_len(&self) -> usize {
        4
    }

    #[inline]
    fn encode(&self, &node: &usize, bytes: &mut [u8]) {
        crate::bytes::write(node as u64, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> usize {
        crate::bytes::read(bytes) as usize
    }
}

/// Returns the minimum depth, in nodes, of a binary tree that is listed level by level. The empty tree has depth 0.
///
/// This is LeetCode 111.
///
/// # Errors
/// Returns an error if the text is not such a list.
pub fn minimum_depth(list: &str) -> Result<u32, Error> {
    let tree: BinaryTree = list.parse()?;
    let report = Search::from_starts(&tree, tree.root()).run(Bfs::new());
    Ok(report.into_result().map_err(Fault::from)?.map_or(0, |path| path.cost() + 1))
}
