//! Compares BFS with bidirectional BFS, which searches from both ends.

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let moves = |&n: &u32| [n + 1, n * 2];
    let moves_into = |&n: &u32| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2));
    let space = Space::new(moves).predecessors(moves_into).goal(54);
    let (search, mut recorder) = (Search::new(&space, 2), Recorder::new());
    vec![
        recorder.record(search.clone(), Bfs::new()),
        recorder.record(search, BidirectionalBfs::new()),
    ]
}
