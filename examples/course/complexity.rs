//! Shows that BFS expands each state once and follows each edge once.

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    // The square grid has no goal, so the search visits every cell.
    let grid = |side: i32| {
        let inside = move |&(x, y): &(i32, i32)| (0..side).contains(&x) && (0..side).contains(&y);
        Space::new(move |&(x, y): &(i32, i32)| {
            [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter().filter(inside)
        })
        .goal_where(|_| false)
    };
    println!("| V | E | Expanded | Generated | Bytes a state |");
    for side in [10, 100, 1000] {
        let (states, edges) = ((side * side) as u64, (4 * side * (side - 1)) as u64);
        let stats = Search::new(&grid(side), (0, 0)).run(Bfs::new()).stats;
        assert_eq!((stats.expanded, stats.generated), (states, edges));
        println!(
            "| {states} | {edges} | {} | {} | {} |",
            stats.expanded,
            stats.generated,
            stats.peak_bytes as u64 / states
        );
    }
    vec![Recorder::new().record(Search::new(&grid(3), (0, 0)), Bfs::new())]
}
