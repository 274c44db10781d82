//! Neither pausing nor reusing memory changes what an engine does.

use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::prelude::*;
use search_core::{Engine, Stats, Workspace};

use crate::graph::{Graph, endless, unit, weighted};
use crate::random::{node, seeded};

fn same_every_way<E: Engine<Graph<Unit>> + Copy>(
    graph: &Graph<Unit>,
    workspace: &mut Workspace<char>,
    engine: E,
) {
    let search = || Search::new(graph, 'a');
    let mut paused = search().paused(engine);
    let mut steps = 0;
    while paused.step(1).is_none() {
        steps += 1;
        assert_eq!(paused.stats().expanded, steps);
        assert_eq!(paused.best_path().map_or('a', |path| path.states()[0]), 'a');
    }
    let counts = |stats: Stats| (stats.expanded, stats.generated);
    let plain = search().run(engine);
    for other in [paused.finish(), search().run_in(workspace, engine)] {
        assert_eq!(
            (other.outcome, counts(other.stats)),
            (plain.outcome.clone(), counts(plain.stats))
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn on_random_graphs(edges in vec((node(), node(), Just(Unit)), 0..30), goal in node()) {
        let (graph, workspace) = (&Graph::new(edges, goal), &mut Workspace::new());
        same_every_way(graph, workspace, Bfs::new());
        same_every_way(graph, workspace, BidirectionalBfs::new());
        same_every_way(graph, workspace, Dijkstra::new());
        same_every_way(graph, workspace, AStar::new());
        same_every_way(graph, workspace, Dfs::new());
        same_every_way(graph, workspace, BranchAndBound::new());
        same_every_way(graph, workspace, Iddfs::new());
        same_every_way(graph, workspace, IdaStar::new());
        same_every_way(graph, workspace, BidirectionalDijkstra::new());
        same_every_way(graph, workspace, BidirectionalAStar::new());
        same_every_way(graph, workspace, WeightedAStar::new(1.5));
        same_every_way(graph, workspace, Greedy::new());
        same_every_way(graph, workspace, Beam::new(2));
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
fn the_frontier_is_in_order() {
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
