//! Shows that a heuristic lets A* find the same cost as BFS with less work.

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
    let field = Space::new(steps).goal((2, 1)).heuristic(|&(x, y)| x.abs_diff(2) + y.abs_diff(1));
    let (search, mut recorder) = (Search::new(&field, (0, 0)), Recorder::new());
    vec![recorder.record(search.clone(), Bfs::new()), recorder.record(search, AStar::new())]
}
