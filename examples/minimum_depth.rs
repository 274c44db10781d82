//! Finds the minimum depth of a tree (LeetCode 111) on your own node type, both breadth first and
//! depth first.

use puzzles::tree::NearestLeaf;
use search_core::prelude::*;

struct Tree {
    value: i32,
    children: Vec<Tree>,
}

fn main() {
    let tree = |value, children| Tree { value, children };
    let root = tree(3, vec![tree(20, vec![tree(15, vec![]), tree(7, vec![])]), tree(9, vec![])]);

    let problem = NearestLeaf::new(Some(&root), |node| &node.children);
    let search = Search::from_starts(&problem, problem.root());
    for (method, report) in [
        ("level order", search.clone().run(Bfs::new())),
        ("backtracking", search.run(BranchAndBound::new())),
    ] {
        let path = report.path().expect("a finite tree has a leaf");
        let values: Vec<i32> = path.states().iter().map(|node| node.0.value).collect();
        println!(
            "{method}: depth {} along {values:?}, {} nodes expanded",
            values.len(),
            report.stats.expanded
        );
    }
}
