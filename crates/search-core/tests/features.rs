//! The `petgraph` and `serde` features.

use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::stable_graph::StableUnGraph;
use petgraph::visit::EdgeRef;
use search_core::prelude::*;
use search_core::{GraphSpace, Report, checker};

const EDGES: [(u32, u32, u32); 4] = [(0, 1, 1), (0, 3, 9), (1, 2, 2), (2, 3, 3)];

#[test]
fn every_kind_of_graph_is_searched_with_edge_ids_as_actions() {
    macro_rules! actions {
        ($graph:expr, $from:expr, $to:expr) => {{
            let graph = $graph;
            let problem = with_goal(GraphSpace::new(&graph, |edge| *edge.weight()), $to);
            checker!(&problem, [$from]).run().assert_passed();
            let path =
                Search::new(&problem, $from).run(Dijkstra::new()).into_result().unwrap().unwrap();
            assert_eq!(path.cost(), 6);
            path.actions().to_vec()
        }};
    }
    let (first, last) = (NodeIndex::new(0), NodeIndex::new(3));
    assert_eq!(
        actions!(DiGraph::<(), _>::from_edges(EDGES), first, last),
        [0, 2, 3].map(EdgeIndex::new)
    );
    assert_eq!(
        actions!(UnGraph::<(), _>::from_edges(EDGES), last, first),
        [3, 2, 0].map(EdgeIndex::new)
    );
    assert_eq!(
        actions!(StableUnGraph::<(), _>::from_edges(EDGES), last, first),
        [3, 2, 0].map(EdgeIndex::new)
    );
    assert_eq!(actions!(DiGraphMap::<_, _>::from_edges(EDGES), 0, 3), [(0, 1), (1, 2), (2, 3)]);
    assert_eq!(actions!(UnGraphMap::<_, _>::from_edges(EDGES), 3, 0), [(3, 2), (2, 1), (1, 0)]);
    assert_eq!(actions!(Csr::<(), u32>::from_sorted_edges(&EDGES).unwrap(), 0, 3), [0, 2, 3]);
}

#[test]
fn an_exported_space_has_the_same_distances() {
    let space = Space::weighted(|&n: &u32| [((n + 1) % 50, 3), (n * 7 % 50, 2)]);
    let distances = Search::new(&space, 0).distances().unwrap();
    let graph = distances.to_petgraph().unwrap();
    assert_eq!((graph.node_count(), graph.edge_count()), (50, 100));
    for (node, cost) in
        petgraph::algo::dijkstra(&graph, NodeIndex::new(0), None, |edge| edge.weight().1)
    {
        assert_eq!(distances.cost_to(&graph[node]), Some(cost));
    }
}

#[test]
fn reports_survive_a_round_trip() {
    let space = |goal| {
        Space::new(fallible(|&n: &u32| if n < 3 { Ok([n + 1]) } else { Err("no disk") })).goal(goal)
    };
    for report in [2, 9].map(|goal| Search::new(&space(goal), 0).run(Bfs::new())) {
        let text = serde_json::to_string(&report).unwrap();
        assert_eq!(serde_json::from_str::<Report<u32, (), u32>>(&text).unwrap(), report);
        assert!(serde_json::from_str::<Report<u32, (), u32>>(&text.replace("[0,1,", "[")).is_err());
    }
}
