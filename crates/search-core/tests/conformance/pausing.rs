//! Tests what a paused search reports, and what memory a workspace keeps.

use std::sync::Arc;
use std::time::Duration;

use search_core::prelude::*;
use search_core::{Dense, Workspace};

use crate::graph::{Graph, endless, unit, weighted};

#[test]
fn the_memory_of_a_workspace_is_counted_once_over_many_queries() {
    let (graph, mut workspace) = (unit("a-b b-c c-d d-f", 'f'), Workspace::new());
    for query in 0..10_000 {
        let search = Search::new(&graph, 'a').max_memory(40_000);
        let report = match query % 4 {
            0 => search.run_in(&mut workspace, Bfs::new().store(Dense)),
            1 => search.run_in(&mut workspace, Fringe::new()),
            2 => search.run_in(&mut workspace, BidirectionalDijkstra::new()),
            _ => search.run_in(&mut workspace, Beam::new(3)),
        };
        assert_eq!(report.cost(), Some(4), "query {query}: {report}");
    }
}

#[test]
fn a_workspace_stops_growing() {
    let (space, mut workspace) = (endless(), Workspace::new());
    let mut peak = || {
        Search::new(&space, 1)
            .max_expansions(5000)
            .run_in(&mut workspace, Dijkstra::new())
            .stats
            .peak_bytes
    };
    let first = peak();
    assert_eq!([peak(), peak()], [first; 2]);
}

#[test]
fn a_paused_search_lists_its_frontier_in_order() {
    let graph = weighted("s>a:5 s>b:1 s>c:3 b>a:1 a>t:9", 't');
    let mut dijkstra = Search::new(&graph, 's').paused(Dijkstra::new());
    assert_eq!(dijkstra.frontier(), ['s']);
    dijkstra.step(2);
    assert_eq!((dijkstra.frontier(), dijkstra.lower_bound()), (vec!['a', 'c'], 2));
    let graph = unit("s>a s>b a>c a>d", 't');
    let mut dfs = Search::new(&graph, 's').paused(Dfs::new());
    dfs.step(2);
    assert_eq!(dfs.frontier(), ['c', 'd', 'b']);
}

#[test]
fn a_paused_search_moves_to_another_thread() {
    let space = Space::new(|&n: &u32| [n + 1]).goal(5000).heuristic(|n| 5000 - n);
    let mut search = Search::new(Arc::new(space), 0).paused(AStar::new());
    assert!(search.step_for(Duration::ZERO).is_none());
    assert_eq!(search.best_path().unwrap().states(), [0, 1]);
    assert_eq!(std::thread::spawn(|| search.finish()).join().unwrap().cost(), Some(5000));
}

#[test]
fn a_stopped_search_gives_its_best_path_and_bound() {
    let graph = Graph {
        estimates: [('s', 3), ('a', 9), ('b', 2), ('c', 1)].into(),
        ..weighted("s>a s>b:2 b>c c>d:4 d>t", 't')
    };
    let report = Search::new(&graph, 's').max_expansions(2).run(AStar::new());
    assert_eq!(
        (report.partial.unwrap().states(), report.lower_bound),
        (&['s', 'b', 'c'][..], Some(4))
    );
    let report = Search::new(&weighted("s>t:9 s>a a>b b>t", 't'), 's')
        .max_expansions(2)
        .run(BranchAndBound::new());
    assert_eq!(report.partial.unwrap().states(), ['s', 't']);
}
