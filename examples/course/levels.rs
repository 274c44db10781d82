//! Runs BFS level by level, first with a hand-written loop and then with the library.

use std::collections::HashSet;

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

fn moves(&n: &u32) -> [u32; 2] {
    [n + 1, n * 2]
}

fn fewest_moves(start: u32, goal: u32) -> Option<u32> {
    let (mut level, mut seen, mut depth) = (vec![start], HashSet::from([start]), 0);
    while !level.is_empty() {
        if level.contains(&goal) {
            return Some(depth);
        }
        // A state is marked when it is added to the next level, so it is added only once.
        level = level.iter().flat_map(moves).filter(|&next| seen.insert(next)).collect();
        depth += 1;
    }
    None
}

pub fn run() -> Vec<Trace> {
    let space = Space::new(moves).goal(14);
    for (depth, level) in Search::new(&space, 2).layers().take(4).enumerate() {
        println!("level {depth}: {:?}", level.unwrap());
    }
    assert_eq!(fewest_moves(2, 14), Search::new(&space, 2).run(Bfs::new()).cost());
    vec![Recorder::new().record(Search::new(&space, 2), Bfs::new())]
}
