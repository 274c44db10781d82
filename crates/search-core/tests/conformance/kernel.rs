//! Tests the frontiers, the kernel's interface for algorithms, anytime paths and lineups.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::compare::Lineup;
use search_core::frontier::{OpenList, Queue};
use search_core::kernel::{Algorithm, Found, Kernel, Mode, Order, Profile};
use search_core::prelude::*;
use search_core::{Engine, EventKind, lineup};

use crate::graph::{Graph, unit, weighted};
use crate::random::seeded;

/// Runs a reference A* over an unsorted list, and returns the nodes in the order of expansion. It
/// prefers the lowest *f*, then the lowest *h*, and then the state that was found last.
fn expansions(edges: &[Vec<(usize, f64)>], estimates: &[f64]) -> Vec<usize> {
    let (mut known, mut open, mut order) = (HashMap::from([(0, (0, 0.0))]), vec![0], Vec::new());
    let rank = |known: &HashMap<usize, (i32, f64)>, node| {
        (known[&node].1 + estimates[node], estimates[node], -known[&node].0)
    };
    while let Some(&node) =
        open.iter().min_by(|&&a, &&b| rank(&known, a).partial_cmp(&rank(&known, b)).unwrap())
    {
        open.retain(|&other| other != node);
        order.push(node);
        for &(next, step) in &edges[node] {
            let (cost, count) = (known[&node].1 + step, known.len() as i32);
            let entry = known.entry(next).or_insert((count, f64::INFINITY));
            if cost < entry.1 {
                entry.1 = cost;
                open.push(next);
            }
        }
    }
    order
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    /// Float priorities use the calendar queue. These values produce many ties.
    #[test]
    fn the_calendar_breaks_ties_as_one_heap_would(
        edges in vec(vec((0..120_usize, (0..4).prop_map(f64::from)), 2..7), 120),
        estimates in vec((0..3).prop_map(f64::from), 120),
    ) {
        let space = Space::weighted(|&node: &usize| edges[node].clone()).goal(999).heuristic(|&node| estimates[node]);
        let mut order = Vec::new();
        let search = Search::new(&space, 0).on_event(|event| order.extend((event.kind == EventKind::Expand).then_some(*event.state)));
        assert_eq!(search.run(AStar::new()).outcome, Outcome::Unreachable);
        assert_eq!(order, expansions(&edges, &estimates));
    }
}

#[test]
fn an_algorithm_can_queue_only_some_of_the_discovered_states() {
    /// A BFS that never queues a multiple of three, and never expands a multiple of five.
    struct FilteringBfs;
    impl Algorithm for FilteringBfs {
        const PROFILE: Profile = Profile::new("picky", Order::Queue);
    }
    impl<S: Problem<State = u32, Cost = Unit>> Engine<S> for FilteringBfs {
        type Frontier = Queue;
        fn search(&self, queue: &mut Queue, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
            while let Some(start) = search.next_start()? {
                search.discover(start)?.map_or(Ok(()), |new| queue.push(search, new))?;
            }
            while let Some(node) = queue.pop() {
                if search.is_goal(node) {
                    return Ok(Some(node));
                } else if search.state(node).is_multiple_of(5) {
                    continue;
                }
                for child in search.expand(node)? {
                    let new =
                        search.discover(child)?.filter(|&new| !search.state(new).is_multiple_of(3));
                    new.map_or(Ok(()), |new| queue.push(search, new))?;
                }
            }
            Ok(None)
        }
    }
    // The space is large enough for the kernel to expand its nodes in batches.
    let moves = |&n: &u32| [n * 2, n + 1, n + 7, n * 7 + 3].map(|next| next % 1_000_003);
    let allowed = search_core::filtered(Space::new(moves), |n| n % 3 != 0 && n % 5 != 0);
    let (goal, cost) = Search::new(&allowed, 1).reachable().nth(40_000).unwrap().unwrap();
    assert_eq!(Search::new(&Space::new(moves).goal(goal), 1).run(FilteringBfs).cost(), Some(cost));
}

#[test]
fn anytime_astar_reports_each_better_path_and_keeps_the_best() {
    let roads = weighted("s>t:20 s>a:4 a>t:10 s>b:1 b>c:4 c>t:4", 't');
    let graph = Graph { estimates: [('s', 9), ('a', 5), ('b', 8), ('c', 4)].into(), ..roads };
    let mut found = Vec::new();
    let search = Search::new(&graph, 's')
        .on_better_path(|path, bound| found.push((String::from_iter(path.states()), bound)));
    assert_eq!(
        search.run(AnytimeAStar::new(10.0)).to_string(),
        "cost 9 (optimal if admissible); 4 expanded, 6 generated"
    );
    assert_eq!(found, [("st".into(), 9), ("sat".into(), 9), ("sbct".into(), 9)]);

    let report = Search::new(&graph, 's').max_expansions(2).run(AnytimeAStar::new(10.0));
    assert_eq!(report.outcome, Outcome::Stopped(StopReason::ExpansionLimit));
    assert_eq!((report.partial.unwrap().cost(), report.lower_bound), (14, Some(9)));
}

#[test]
fn only_a_send_lineup_requires_send_and_moves_between_threads() {
    let graph = unit("a-b b-c", 'c');
    let lineup = lineup!(&graph, weight: 3.0, send).with(Bfs::new().parallel());
    let compare = move |graph| lineup.compare(&Search::new(graph, 'a'));
    let rows = std::thread::scope(|scope| scope.spawn(|| compare(&graph).rows).join().unwrap());
    assert!(rows.len() == 16 && rows.into_iter().all(|row| row.report.unwrap().cost() == Some(2)));

    let runs = Cell::new(0);
    let lineup = lineup!(&graph)
        .with_custom("counted", |search| (runs.set(runs.get() + 1), search.run(Bfs::new())).1);
    assert_eq!((lineup.compare(&Search::new(&graph, 'a')).disagreement(), runs.get()), (None, 1));
}

#[test]
fn a_table_aligns_wide_characters() {
    let graph = unit("a-b", 'b');
    let lineup = search_core::compare::Lineup::new()
        .with_custom("幅優先探索幅", |search| search.run(Bfs::new()));
    let table = lineup.compare(&Search::new(&graph, 'a')).to_string();
    assert!(
        table.starts_with("algorithm     cost") && table.contains("\n幅優先探索幅     1  "),
        "{table}"
    );
}

#[test]
fn an_algorithm_can_inspect_children_and_nodes_without_changing_the_search() {
    /// Dijkstra's algorithm, which records what it sees.
    struct Curious(RefCell<Vec<String>>);
    impl Algorithm for &Curious {
        const PROFILE: Profile = Profile::new("curious", Order::Priority("g"));
    }
    impl<S: Problem<State = u32, Action = &'static str, Cost = u32>> Engine<S> for &Curious {
        type Frontier = OpenList<u32>;
        fn search(
            &self,
            open: &mut OpenList<u32>,
            search: &mut Kernel<S, impl Mode<S>>,
        ) -> Found<S> {
            while let Some(start) = search.next_start()? {
                search.relax(start)?.map_or(Ok(()), |node| open.push(search, node, 0))?;
            }
            while let Some(node) = open.peek(search) {
                assert_eq!(
                    open.iter(search).next(),
                    Some(node),
                    "peeking must leave the node open"
                );
                assert_eq!(open.pop(search), Some(node));
                let parent = search.parent(node).map(|parent| *search.state(parent));
                let (state, depth) = (*search.state(node), search.depth(node));
                self.0.borrow_mut().push(format!("{state} from {parent:?} at depth {depth}"));
                if search.is_goal(node) {
                    return Ok(Some(node));
                }
                for child in search.expand_lazily(node)? {
                    if let Some((next, action)) = search.inspect(child).zip(search.action(child)) {
                        self.0
                            .borrow_mut()
                            .push(format!("{action}: {} for {}", next.state, next.cost));
                    }
                    search
                        .relax(child)?
                        .map_or(Ok(()), |node| open.push(search, node, node.cost))?;
                }
            }
            Ok(None)
        }
    }
    let space =
        Space::named_weighted(|&n: &u32| [("reset", 0, 1), ("step", n + 1, 2), ("leap", n + 2, 5)])
            .goal(2);
    let curious = Curious(RefCell::default());
    assert_eq!(Search::new(&space, 0).run(&curious).cost(), Some(4));
    let seen = [
        "0 from None at depth 0",
        "step: 1 for 2",
        "leap: 2 for 5",
        "1 from Some(0) at depth 1",
        "step: 2 for 4",
        "leap: 3 for 7",
        "2 from Some(1) at depth 2",
    ];
    assert_eq!(curious.0.take(), seen);
}

#[test]
fn lineup_entries_with_the_same_engine_keep_their_own_labels() {
    let graph = unit("a-b b-c", 'c');
    let weighted = |weight| WeightedAStar::new(weight);
    let lineup = Lineup::new().with_label("timid", weighted(1.0)).with_label("bold", weighted(9.0));
    let merged = Lineup::new().with(AStar::new()).merge(Lineup::new().with(AStar::new()));
    let rows = lineup.merge(merged).compare(&Search::new(&graph, 'a')).rows;
    let labels = Vec::from_iter(rows.iter().map(|row| row.label.to_string()));
    assert_eq!(labels, ["timid", "bold", "astar", "astar (heuristic 2)"]);
}
