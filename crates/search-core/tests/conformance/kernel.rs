//! The frontiers, anytime paths, and lineups on other threads.

use std::cell::Cell;
use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::frontier::Queue;
use search_core::kernel::{Algorithm, Found, Kernel, Mode, Order, Profile};
use search_core::prelude::*;
use search_core::{Engine, EventKind, lineup};

use crate::graph::{Graph, unit, weighted};
use crate::random::seeded;

/// A* as a plain loop over a list: the least f, then the least h, then the state found last.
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

    /// Floats go into the calendar, and these tie often.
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
fn a_queue_takes_any_of_the_discovered_states() {
    /// BFS that queues no multiple of three, and expands no multiple of five.
    struct Picky;
    impl Algorithm for Picky {
        const PROFILE: Profile = Profile::new("picky", Order::Queue);
    }
    impl<S: Problem<State = u32, Cost = Unit>> Engine<S> for Picky {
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
    // Enough states for the kernel to list them ahead.
    let moves = |&n: &u32| [n * 2, n + 1, n + 7, n * 7 + 3].map(|next| next % 1_000_003);
    let allowed = search_core::filtered(Space::new(moves), |n| n % 3 != 0 && n % 5 != 0);
    let (goal, cost) = Search::new(&allowed, 1).reachable().nth(40_000).unwrap().unwrap();
    assert_eq!(Search::new(&Space::new(moves).goal(goal), 1).run(Picky).cost(), Some(cost));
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
fn a_lineup_goes_to_another_thread_if_asked_and_else_takes_anything() {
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
fn a_table_lines_up_wide_characters() {
    let graph = unit("a-b", 'b');
    let lineup = search_core::compare::Lineup::new()
        .with_custom("幅優先探索幅", |search| search.run(Bfs::new()));
    let table = lineup.compare(&Search::new(&graph, 'a')).to_string();
    assert!(
        table.starts_with("algorithm     cost") && table.contains("\n幅優先探索幅     1  "),
        "{table}"
    );
}
