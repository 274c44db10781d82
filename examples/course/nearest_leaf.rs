//! A tree's nearest leaf, by BFS and by backtracking.

use puzzles::tree::{BinaryTree, Node};
use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let tree: BinaryTree = "[1,2,3,4,5,null,null,6,7,8,null,9]".parse().unwrap();
    let problem = tree.clone().into_problem();
    let search = Search::from_starts(&problem, problem.root());
    let value = |node: &Node<usize>| tree.value(node.0).unwrap().to_string();
    let mut recorder = Recorder::showing(value, |&child: &usize| ["left", "right"][child].into());
    vec![
        recorder.record(search.clone(), Bfs::new()),
        recorder.record(search, BranchAndBound::new()),
    ]
}
