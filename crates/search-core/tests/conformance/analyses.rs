//! Compares the analyses with a brute-force enumeration of every simple path.

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::analysis::CountError;
use search_core::prelude::*;
use search_core::{PathOf, reversed};

use crate::graph::{Graph, endless, unit, weighted};
use crate::random::{distances, seeded, with_heuristic};

/// A path's cost, start and edges.
type Walk = (u32, char, Vec<usize>);

fn every_simple_path(graph: &Graph<u32>, starts: &[char]) -> Vec<Walk> {
    let mut pending: Vec<_> = starts.iter().map(|&start| (0, vec![start], vec![])).collect();
    let mut found = Vec::new();
    while let Some((cost, nodes, edges)) = pending.pop() {
        let end = nodes[nodes.len() - 1];
        if graph.is_goal(&end) {
            found.push((cost, nodes[0], edges));
            continue;
        }
        for (edge, &(from, to, step)) in graph.edges.iter().enumerate() {
            if from == end && !nodes.contains(&to) {
                pending.push((
                    cost + step,
                    [&nodes[..], &[to]].concat(),
                    [&edges[..], &[edge]].concat(),
                ));
            }
        }
    }
    found.sort();
    found.dedup();
    found
}

fn walks(paths: impl Iterator<Item = Result<PathOf<Graph<u32>>, StopReason>>) -> Vec<Walk> {
    paths
        .map(Result::unwrap)
        .map(|path| (path.cost(), path.states()[0], path.actions().to_vec()))
        .collect()
}

fn node() -> impl Strategy<Value = char> {
    proptest::char::range('a', 'g')
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_analyses_match_brute_force_on_random_graphs(
        edges in vec((node(), node(), 0..3_u32), 0..22),
        starts in vec(node(), 1..3),
        goals in vec(node(), 1..3),
        shares in vec(0..=3_u32, 7),
    ) {
        let graph = with_heuristic(Graph { goals, ..Graph::new(edges, 'a') }, &shares);
        let search = || Search::from_starts(&graph, starts.clone());
        let expected = every_simple_path(&graph, &starts);

        let mut simple = walks(search().simple_paths());
        assert!(simple.is_sorted_by_key(|walk| walk.0));
        simple.sort();
        assert_eq!(simple, expected);
        let mut short = walks(search().max_cost(2).simple_paths().filter(Result::is_ok));
        short.sort();
        assert!(short.iter().eq(expected.iter().filter(|walk| walk.0 <= 2)));

        let best: Vec<Walk> = expected.iter().filter(|walk| walk.0 == expected[0].0).cloned().collect();
        for all in [search().shortest_paths().unwrap(), search().shortest_paths_with(heuristic::Own).unwrap()] {
            let mut listed = all.as_ref().map(|all| walks(all.iter())).unwrap_or_default();
            listed.sort();
            assert_eq!(listed, best);
            let Some((all, count)) = all.as_ref().and_then(|all| Some((all, all.count().ok()?))) else { continue };
            assert_eq!(count, best.len() as u128);
            for node in 'a'..='g' {
                let visits = |walk: &Walk| walk.1 == node || walk.2.iter().any(|&edge| graph.edges[edge].1 == node);
                assert_eq!(all.contains(&node), best.iter().any(visits));
            }
        }

        let backward = reversed(&graph);
        let (map, exact) = (Search::from_starts(&backward, graph.goals.clone()).distances().unwrap(), distances(&graph));
        for node in 'a'..='g' {
            assert_eq!(map.cost_to(&node), exact.get(&node).copied());
            assert_eq!(map.path_to(&node).unwrap().map(|path| path.cost()), map.cost_to(&node));
        }
    }
}

#[test]
fn the_k_shortest_paths_omit_no_path() {
    let costs = |graph: &Graph<u32>, start, k| -> Vec<u32> {
        Search::new(graph, start).simple_paths().take(k).map(|path| path.unwrap().cost()).collect()
    };
    let graph = weighted("a>b a>c a>d b>c c>b b>d c>d", 'd');
    assert_eq!((costs(&graph, 'a', 9), costs(&graph, 'a', 0)), (vec![1, 2, 2, 3, 3], vec![]));
    assert_eq!(costs(&weighted("s>a:1 s>b:1 a>c:1 b>c:5 c>d:1 c>d:9", 'd'), 's', 2), [3, 7]);
}

#[test]
fn paths_through_zero_cost_cycles_are_counted_or_give_an_error() {
    let count = |graph: Graph<u32>, start| {
        Search::new(&graph, start).shortest_paths().unwrap().unwrap().count()
    };
    assert_eq!(count(weighted("0>1:1 1>1:0 1>2:1", '2'), '0'), Ok(1));
    assert_eq!(count(weighted("1>0:0 0>2:0 2>1:0", '0'), '1'), Ok(1));
    assert_eq!(count(weighted("s>a a-b:0 a>t", 't'), 's'), Err(CountError::ZeroCostCycle));

    // The edges of this clique cost nothing, and its only exit is the node where it is entered. It
    // has one simple path to the goal, but 30! walks inside the clique.
    let clique = Space::weighted(|&n: &u32| {
        (0..30).map(|next| (next, 0)).chain((n == 0).then_some((99, 1)))
    })
    .goal(99);
    assert_eq!(Search::new(&clique, 0).shortest_paths().unwrap().unwrap().iter().count(), 1);
}

#[test]
fn a_path_count_is_exact_or_reports_an_overflow() {
    let count = |end| {
        Search::new(&Space::new(|&n: &u32| [n + 1, n + 1]).goal(end), 0)
            .shortest_paths()
            .unwrap()
            .unwrap()
            .count()
    };
    assert_eq!((count(127), count(128)), (Ok(1 << 127), Err(CountError::Overflow)));
}

#[test]
fn float_costs_that_differ_only_by_rounding_are_equal() {
    let graph = Graph::new([('s', 'a', 0.1), ('a', 't', 0.2), ('s', 't', 0.3)], 't');
    assert_eq!(Search::new(&graph, 's').shortest_paths().unwrap().unwrap().count(), Ok(2));
}

#[test]
fn a_deep_path_is_counted_on_a_small_stack() {
    let count = || {
        let chain = Space::new(|&n: &u32| [n + 1]).goal(199_999);
        let all = Search::new(&chain, 0).shortest_paths().unwrap().unwrap();
        assert_eq!((all.count(), all.iter().count()), (Ok(1), 1));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(count).unwrap().join().unwrap();
}

#[test]
fn an_analysis_reports_the_limit_that_stopped_it() {
    let space = endless();
    let search = || Search::new(&space, 1).max_expansions(100);
    let stopped = Some(StopReason::ExpansionLimit);
    assert_eq!(search().reachable().last().unwrap().err(), stopped);
    assert_eq!(search().layers().last().unwrap().err(), stopped);
    assert_eq!(search().distances().err(), stopped);
    assert_eq!(search().shortest_paths().err(), stopped);
    assert_eq!(search().simple_paths().next().unwrap().err(), stopped);
    assert_eq!(search().max_cost(2).distances().unwrap().farthest().unwrap().1, 2);
    assert_eq!(
        Search::new(&unit("a>b b>c", 'c'), 'a').max_depth(1).distances().err(),
        Some(StopReason::DepthLimit)
    );
}

#[test]
fn distances_fail_only_if_a_cutoff_could_change_them() {
    let graph = weighted("0>9:100 0>3:8 0>1 1>2 2>3", 'z');
    assert_eq!(
        Search::new(&graph, '0').max_cost(10).max_depth(2).distances().err(),
        Some(StopReason::DepthLimit)
    );
    assert_eq!(
        Search::new(&weighted("0>1 1>0:4294967295", 'z'), '0').distances().unwrap().cost_to(&'1'),
        Some(1)
    );
}
