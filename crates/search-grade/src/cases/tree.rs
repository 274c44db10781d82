//! LeetCode 111, the minimum depth of a binary tree.

use fastrand::Rng;

use crate::case::{Case, Input};

pub(super) fn cases() -> Vec<Case> {
    // Each text is a tree in level order, with `x` for a node and `.` for a missing child.
    let shapes = ["", "x", "xx", "x.x", "xxx", "xxxx", "xxx...x", "xxx..xx", "x.x.x.x.x"];
    let mut shapes =
        Vec::from_iter(shapes.map(|text| Vec::from_iter(text.chars().map(|c| c == 'x'))));
    let mut random = Rng::with_seed(111);
    shapes.extend((4..64).map(|nodes| random_shape(nodes, &mut random)));
    let case = |(index, shape): (usize, Vec<bool>)| {
        // Values may repeat and may be 0, so a program must not identify a node by its value.
        let value = |position: usize| if index % 4 == 3 { 0 } else { position as i32 + 1 };
        let items = shape.iter().enumerate().map(|(at, &is_node)| is_node.then(|| value(at)));
        let items = Vec::from_iter(items);
        let depth = leaf_depths(&items).into_iter().min().unwrap_or(0);
        Case::new(Input::Tree(items), Some(depth.into()), shape.len())
    };
    shapes.into_iter().enumerate().map(case).collect()
}

fn random_shape(nodes: usize, random: &mut Rng) -> Vec<bool> {
    let (mut shape, mut count) = (vec![true], 1);
    // Every node has two positions for children, so the list cannot grow past this length.
    while count < nodes && shape.len() < 2 * count + 1 {
        let is_node = random.u8(..10) < 7;
        shape.push(is_node);
        count += usize::from(is_node);
    }
    while shape.last() == Some(&false) {
        shape.pop();
    }
    shape
}

/// Returns the depth and the number of children of each node, from left to right with parents first.
fn nodes(items: &[Option<i32>]) -> Vec<(u32, usize)> {
    // The children of the k-th node are at the positions 2k + 1 and 2k + 2.
    let rank = |position: usize| items[..position].iter().flatten().count();
    let is_node = |position: &usize| items.get(*position).is_some_and(Option::is_some);
    let mut stack = Vec::from_iter(is_node(&0).then_some((0, 1)));
    let mut nodes = Vec::new();
    while let Some((position, depth)) = stack.pop() {
        let left = 2 * rank(position) + 1;
        let children = Vec::from_iter([left + 1, left].into_iter().filter(is_node));
        nodes.push((depth, children.len()));
        stack.extend(children.into_iter().map(|child| (child, depth + 1)));
    }
    nodes
}

/// Returns the depth of each leaf, from left to right.
pub(crate) fn leaf_depths(items: &[Option<i32>]) -> Vec<u32> {
    nodes(items).into_iter().filter(|node| node.1 == 0).map(|node| node.0).collect()
}

/// Returns the least depth of a node that lacks at least one child.
pub(crate) fn first_gap(items: &[Option<i32>]) -> Option<u32> {
    nodes(items).into_iter().filter(|node| node.1 < 2).map(|node| node.0).min()
}
