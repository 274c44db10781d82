//! Tests the `petgraph` and `serde` features.

use std::collections::BTreeSet;

use petgraph::Undirected;
use petgraph::acyclic::Acyclic;
use petgraph::adj::List;
use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, EdgeIndex, Frozen, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::matrix_graph::{DiMatrix, UnMatrix};
use petgraph::stable_graph::{StableDiGraph, StableUnGraph};
use petgraph::visit::{EdgeFiltered, EdgeRef, NodeFiltered, Reversed, UndirectedAdaptor};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use search_core::prelude::*;
use search_core::{GraphSpace, Report, Successors, checker};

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
fn every_graph_type_and_adaptor_has_the_moves_of_its_edge_list() {
    let mut runner = TestRunner::deterministic();
    let edges = proptest::collection::btree_map((0..NODES, 0..NODES), 0..9_u32, 0..15);
    for _ in 0..100 {
        let edges = edges.new_tree(&mut runner).unwrap().current();
        let edges = Vec::from_iter(edges.into_iter().map(|((from, to), cost)| (from, to, cost)));
        let kept = |keep: fn(&Edge) -> bool| Vec::from_iter(edges.iter().copied().filter(keep));
        let (rising, upward) = (kept(|edge| edge.0 < edge.1), kept(|edge| edge.0 <= edge.1));
        let both_ways = |edges: &[Edge]| [edges, &turned(edges)].concat();

        // `$id` converts a node's number to its id.
        macro_rules! forward {
            ($graph:expr, $id:expr, $expected:expr) => {{
                let space = GraphSpace::new($graph, |edge| *edge.weight());
                let found = moves($id, |node| {
                    Successors::new()
                        .of(&space, node)
                        .unwrap()
                        .map(|step| (step.1, step.2))
                        .collect()
                });
                assert_eq!(
                    found,
                    BTreeSet::from_iter($expected.iter().copied()),
                    "{}",
                    stringify!($graph)
                );
            }};
        }
        macro_rules! two_ways {
            ($graph:expr, $id:expr, $expected:expr) => {{
                forward!($graph, $id, $expected);
                let space = GraphSpace::new($graph, |edge| *edge.weight());
                let found = moves($id, |node| {
                    Successors::new()
                        .leading_to(&space, node)
                        .unwrap()
                        .map(|step| (step.1, step.2))
                        .collect()
                });
                assert_eq!(
                    found,
                    BTreeSet::from_iter(turned(&$expected)),
                    "{}",
                    stringify!($graph)
                );
            }};
        }
        macro_rules! adapted {
            ($graph:expr, $id:expr, $expected:expr) => {{
                let (graph, expected): (_, &[Edge]) = (&$graph, &$expected);
                let without = |drop: fn(&&Edge) -> bool| {
                    Vec::from_iter(expected.iter().filter(|edge| !drop(edge)).copied())
                };
                two_ways!(graph, $id, expected);
                two_ways!(Reversed(graph), $id, turned(expected));
                forward!(UndirectedAdaptor(graph), $id, both_ways(expected));
                let cheap = EdgeFiltered::from_fn(graph, |edge| *edge.weight() < 5);
                two_ways!(&cheap, $id, without(|edge| edge.2 >= 5));
                let fewer = NodeFiltered::from_fn(graph, |node| node != $id(2));
                two_ways!(&fewer, $id, without(|edge| edge.0 == 2 || edge.1 == 2));
            }};
        }
        macro_rules! filled {
            ($graph:ty, $edges:expr) => {{
                let mut graph = <$graph>::default();
                let ids = [(); NODES as usize].map(|()| graph.add_node(()));
                $edges.iter().for_each(|edge| {
                    _ = graph.add_edge(ids[edge.0 as usize], ids[edge.1 as usize], edge.2)
                });
                graph
            }};
        }
        let (index, plain) = (|node: u32| NodeIndex::<u32>::new(node as usize), |node: u32| node);
        let short = |node: u32| NodeIndex::<u16>::new(node as usize);
        adapted!(filled!(DiGraph<(), u32>, edges), index, edges);
        adapted!(filled!(UnGraph<(), u32>, edges), index, both_ways(&edges));
        adapted!(filled!(StableDiGraph<(), u32>, edges), index, edges);
        adapted!(filled!(StableUnGraph<(), u32>, edges), index, both_ways(&edges));
        adapted!(DiGraphMap::<_, u32>::from_edges(&edges), plain, edges);
        adapted!(UnGraphMap::<_, u32>::from_edges(&upward), plain, both_ways(&upward));
        adapted!(filled!(DiMatrix<(), u32>, edges), short, edges);
        let acyclic = Acyclic::try_from_graph(filled!(DiGraph<(), u32>, rising)).unwrap();
        adapted!(acyclic, index, rising);
        let graph = filled!(DiGraph<(), u32>, edges);
        let mut borrowed = &graph;
        let frozen = Frozen::new(&mut borrowed);
        two_ways!(&frozen, index, edges);
        let matrix = filled!(UnMatrix<(), u32>, upward);
        forward!(&matrix, short, both_ways(&upward));
        let rows = filled!(Csr<(), u32>, edges);
        forward!(&rows, plain, edges);
        let rows = filled!(Csr<(), u32, Undirected>, upward);
        forward!(&rows, plain, both_ways(&upward));
        let mut list = List::<u32>::new();
        (0..NODES).for_each(|_| _ = list.add_node());
        edges.iter().for_each(|edge| _ = list.add_edge(edge.0, edge.1, edge.2));
        forward!(&list, plain, edges);
    }
}

const NODES: u32 = 6;
type Edge = (u32, u32, u32);

fn turned(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect()
}

/// Returns every move that `list` produces, as the numbers of its two nodes and its cost.
fn moves<Id: PartialEq>(
    id: impl Fn(u32) -> Id,
    list: impl Fn(&Id) -> Vec<(Id, u32)>,
) -> BTreeSet<Edge> {
    let mut moves = BTreeSet::new();
    for node in 0..NODES {
        for (other, cost) in list(&id(node)) {
            moves.insert((node, (0..NODES).find(|&number| id(number) == other).unwrap(), cost));
        }
    }
    moves
}

#[test]
fn a_matrix_is_searched_from_both_ends() {
    let graph =
        DiMatrix::<(), u32>::from_edges([(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1), (0, 4, 9)]);
    // The cost depends on which end of an edge is its source, so neither side may swap the ends.
    let space =
        GraphSpace::new(&graph, |edge| *edge.weight() + u32::from(edge.source() > edge.target()));
    let problem = with_goal(space, 4.into());
    assert_eq!(Search::new(&problem, 0.into()).run(BidirectionalDijkstra::new()).cost(), Some(4));
    checker!(&problem, [0.into()]).run().assert_passed();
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
