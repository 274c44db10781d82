//! Finds the leaf that is nearest to the root of a tree, with BFS and with backtracking.

use puzzles::tree::BinaryTree;
use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let tree: BinaryTree = "[1,2,3,4,5,null,null,6,7,8,null,9]".parse().unwrap();
    let search = Search::from_starts(&tree, tree.root());
    let value = |&node: &usize| tree.value(node).unwrap().to_string();
    let mut recorder = Recorder::showing(value, |&child: &usize| ["left", "right"][child].into());
    vec![
        recorder.record(search.clone(), Bfs::new()),
        recorder.record(search, BranchAndBound::new()),
    ]
}
