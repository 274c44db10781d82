//! Compares every engine with petgraph on random directed graphs.

use std::collections::HashMap;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::prelude::*;
use search_core::{EdgeCost, ReportOf};

use crate::graph::Graph;
use crate::reports;

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(773),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn node() -> impl Strategy<Value = char> {
    proptest::char::range('a', 'j')
}

/// Returns each node's distance to the nearest goal.
pub fn distances<C: EdgeCost<Total = u32>>(graph: &Graph<C>) -> HashMap<char, u32> {
    const SOURCE: u32 = 0;
    let edges = graph.edges.iter().map(|&(from, to, cost)| (to.into(), from.into(), cost.total()));
    let reversed = DiGraph::<(), u32>::from_edges(
        edges.chain(graph.goals.iter().map(|&goal| (SOURCE, u32::from(goal), 0))),
    );
    let distances =
        petgraph::algo::dijkstra(&reversed, NodeIndex::new(0), None, |edge| *edge.weight());
    distances
        .into_iter()
        .map(|(node, distance)| (char::from(node.index() as u8), distance))
        .collect()
}

/// Gives the graph an admissible heuristic that is seldom consistent.
pub fn with_heuristic<C: EdgeCost<Total = u32>>(mut graph: Graph<C>, shares: &[u32]) -> Graph<C> {
    let exact = distances(&graph);
    graph.estimates = ('a'..)
        .zip(shares)
        .map(|(node, share)| (node, exact.get(&node).unwrap_or(&7) * share / 3))
        .collect();
    graph
}

/// Gives the graph a consistent heuristic and a consistent `Distance`. Each is the true distance
/// multiplied by the given number of thirds.
fn with_consistent_heuristic(
    mut graph: Graph<u32>,
    [goal_thirds, pair_thirds]: [u32; 2],
) -> Graph<u32> {
    let share = |graph: &Graph<u32>, thirds: u32| {
        let exact = distances(graph);
        ('a'..='j')
            .map(move |node| (node, exact.get(&node).map_or(40, |&cost| cost.min(40)) * thirds / 3))
    };
    graph.estimates = share(&graph, goal_thirds).collect();
    for to in 'a'..='j' {
        let toward = share(&Graph::new(graph.edges.clone(), to), pair_thirds);
        graph.distances.extend(toward.map(|(from, distance)| ((from, to), distance)));
    }
    graph
}

pub fn verify<C: EdgeCost<Total = u32>>(
    graph: &Graph<C>,
    starts: &[char],
    limited: bool,
    (name, report): (String, ReportOf<Graph<C>>),
) {
    let exact = distances(graph);
    let best = starts.iter().filter_map(|start| exact.get(start)).min().copied();
    let path = match report.outcome {
        Outcome::Found(path) => path,
        Outcome::Unreachable => return assert_eq!(best, None, "{name}"),
        Outcome::Stopped(reason) => {
            assert!(limited, "{name}: {reason}");
            return assert!(report.lower_bound.unwrap() <= best.unwrap_or(u32::MAX), "{name}");
        }
    };
    assert!(starts.contains(&path.states()[0]) && graph.is_goal(path.end()), "{name}");
    let edges = path.actions().iter().map(|&edge| graph.edges[edge]);
    assert!(edges.clone().map(|edge| [edge.0, edge.1]).eq(path.states().windows(2)), "{name}");
    assert_eq!(edges.map(|edge| edge.2.total()).sum::<u32>(), path.cost(), "{name}");
    assert!(
        limited || crate::INEXACT.contains(&name.as_str()) || report.guarantee.is_optimal(),
        "{name}"
    );
    if let Guarantee::WithinFactor(factor) = report.guarantee {
        assert!(f64::from(path.cost()) <= factor * f64::from(best.unwrap()), "{name}");
    }
    assert!(!report.guarantee.is_optimal() || Some(path.cost()) == best, "{name}");
}

macro_rules! check_every_engine {
    ($graph:expr, $starts:expr, $limit:expr) => {
        let (graph, starts) = ($graph, $starts);
        let search = || Search::from_starts(&graph, starts.clone());
        reports!(search()).into_iter().for_each(|row| verify(&graph, &starts, false, row));
        for limited in [
            search().max_expansions($limit.into()),
            search().max_depth($limit),
            search().max_cost($limit),
        ] {
            reports!(limited).into_iter().for_each(|row| verify(&graph, &starts, true, row));
        }
    };
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn engines_agree_with_petgraph_on_weighted_graphs(
        edges in vec((node(), node(), prop_oneof![8 => 0..6_u32, 1 => 500..2000_u32]), 0..30),
        starts in vec(node(), 0..3),
        goals in vec(node(), 1..3),
        shares in vec(0..=3_u32, 10),
        limit in 0..6_u32,
    ) {
        check_every_engine!(with_heuristic(Graph { goals, ..Graph::new(edges, 'a') }, &shares), starts, limit);
    }

    #[test]
    fn engines_agree_with_petgraph_given_consistent_heuristics(
        edges in vec((node(), node(), 0..9_u32), 0..30),
        starts in vec(node(), 0..3),
        goals in vec(node(), 1..3),
        shares in [0..=3_u32, 0..=3_u32],
        limit in 0..6_u32,
    ) {
        let graph = with_consistent_heuristic(Graph { goals, ..Graph::new(edges, 'a') }, shares);
        assert!(graph.is_consistent());
        let search = || Search::from_starts(&graph, starts.clone());
        verify(&graph, &starts, false, ("weighted-astar".into(), search().run(WeightedAStar::new(1.3))));
        verify(&graph, &starts, true, ("beam".into(), search().run(Beam::new(limit as usize))));
        check_every_engine!(graph, starts, limit);
    }

    #[test]
    fn engines_agree_with_petgraph_on_unit_cost_graphs(
        edges in vec((node(), node(), Just(Unit)), 0..24),
        starts in vec(node(), 0..3),
        goals in vec(node(), 1..3),
        shares in vec(0..=3_u32, 10),
        limit in 0..6_u32,
    ) {
        check_every_engine!(with_heuristic(Graph { goals, ..Graph::new(edges, 'a') }, &shares), starts, limit);
    }
}

/// The graphs are large enough for the calendar queue to be rebuilt many times, and their costs
/// have very different magnitudes.
#[test]
fn dijkstra_agrees_with_petgraph_whatever_the_range_of_costs() {
    let mut seed = 1_u64;
    let mut random = move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        seed >> 33
    };
    for (powers, offset) in [(1, 0), (3, 0), (12, -6), (60, -30), (500, -250), (2, -300)] {
        let mut edge = |_| {
            let cost = (random() % 10) as f64 * 10_f64.powi((random() % powers) as i32 + offset);
            ((random() % 3000) as u32, (random() % 3000) as u32, cost)
        };
        let graph = DiGraph::<(), f64>::from_edges((0..15_000).map(&mut edge));
        let expected = petgraph::algo::dijkstra(&graph, 0.into(), None, |edge| *edge.weight());
        let space = Space::weighted(|&node: &NodeIndex| {
            graph.edges(node).map(|edge| (edge.target(), *edge.weight()))
        });
        let found: Vec<_> = Search::new(&space, 0.into()).reachable().map(Result::unwrap).collect();
        assert!(
            found.len() == expected.len()
                && found.len() > 2000
                && found.is_sorted_by_key(|entry| entry.1)
        );
        assert!(found.iter().all(|(node, cost)| expected[node] == *cost));
    }
}
