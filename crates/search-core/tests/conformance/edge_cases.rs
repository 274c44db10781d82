//! Tests small inputs on which other libraries give wrong answers.

use std::hash::{Hash, Hasher};

use search_core::prelude::*;

use crate::graph::{Graph, Rule, unit, weighted};
use crate::reports;

/// Asserts that every engine finds a path, and that every optimal engine finds the given path.
macro_rules! assert_best {
    ($graph:expr, $start:expr, $cost:expr, $states:expr) => {
        let graph = $graph;
        for (name, report) in reports!(Search::new(&graph, $start)) {
            let path = report.path().unwrap_or_else(|| panic!("{name}: {:?}", report.outcome));
            if !crate::INEXACT.contains(&name.as_str()) {
                assert!(report.guarantee.is_optimal(), "{name}");
                assert_eq!(
                    (path.cost(), String::from_iter(path.states())),
                    ($cost, $states.into()),
                    "{name}"
                );
            }
        }
    };
}

#[test]
fn overflow_stops_the_search() {
    let graph = weighted("a>b:2147483647 b>c:2147483647 c>d:2147483647", 'd');
    for (name, report) in reports!(Search::new(&graph, 'a')) {
        assert_eq!(report.outcome, Outcome::Stopped(StopReason::Overflow), "{name}");
    }
}

#[test]
fn an_irrelevant_overflow_does_not_affect_the_answer() {
    assert_best!(weighted("s>x:4294967295 x>t:5 s>y:1 y>t:1", 't'), 's', 2, "syt");
}

#[test]
fn a_tuple_that_overflows_in_a_later_field_loses_the_guarantee() {
    let graph =
        Graph::new([('s', 'a', (1_u8, 200_u8)), ('a', 't', (0, 200)), ('s', 't', (5, 0))], 't');
    for (name, report) in reports!(Search::new(&graph, 's')) {
        assert_eq!((report.cost(), report.guarantee), (Some((5, 0)), Guarantee::None), "{name}");
    }
}

#[test]
fn the_start_is_the_goal() {
    assert_best!(unit("a-b", 'a'), 'a', 0, "a");
}

#[test]
fn the_first_meeting_is_not_the_best() {
    assert_best!(weighted("s-v:6 v-t:6 s-t:10", 't'), 's', 10, "st");
}

#[test]
fn a_directed_graph_is_searched_backward_along_true_predecessors() {
    assert_best!(unit("a>b b>c c>a", 'c'), 'a', 2, "abc");
}

#[test]
fn an_inconsistent_heuristic_reopens_states() {
    let graph = weighted("A>B:3 B>C:3 C>D:3 A>C:8 A>D:10", 'D');
    assert_best!(Graph { estimates: [('A', 9), ('B', 6)].into(), ..graph }, 'A', 9, "ABCD");
}

#[test]
fn the_goal_seen_first_is_not_the_cheapest() {
    assert_best!(weighted("s>g:10 s>a:1 a>g:1", 'g'), 's', 2, "sag");
}

#[test]
fn a_cycle_with_no_goal_is_unreachable() {
    let graph = unit("a-b b-c c-a", 'd');
    for (name, report) in reports!(Search::new(&graph, 'a')) {
        assert_eq!(report.outcome, Outcome::Unreachable, "{name}");
    }
}

#[test]
fn a_search_terminates_despite_zero_cost_cycles() {
    assert_best!(weighted("0>1:1 1>1:0 1>2:1", '2'), '0', 2, "012");
    assert_best!(weighted("1>0:0 0>2:0 2>1:0", '0'), '1', 0, "10");
}

#[test]
fn parallel_edges_give_the_cheap_action() {
    let graph = weighted("s>a:1 s>b:1 a>c:1 b>c:5 c>d:9 c>d:1", 'd');
    for (name, report) in reports!(Search::new(&graph, 's')) {
        let actions = report.path().unwrap().actions();
        assert!(actions == [0, 2, 5] || name == "greedy" && actions == [1, 3, 5], "{name}");
    }
}

#[test]
fn the_path_agrees_with_its_cost() {
    assert_best!(weighted("2-3:10 3-4:10 4-5:10 2-7:1 7-5:1", '3'), '5', 12, "5723");
}

#[test]
fn a_bidirectional_search_ends_when_one_side_is_exhausted() {
    // Infinitely many numbers can be reached from 0. Only -2 and -3 lead to -1, and nothing leads to -4.
    let forward = |&n: &i64| {
        Ok(Vec::from_iter(
            [n + 1]
                .into_iter()
                .filter(|_| n >= 0)
                .chain([-1].into_iter().filter(|_| n == -2 || n == -3)),
        ))
    };
    let backward = |&n: &i64| match n {
        1.. => vec![n - 1],
        -1 => vec![-2, -3],
        _ => vec![],
    };
    for goal in [-4, -1] {
        let rule = Rule { forward, backward, estimate: |_| 0, goal };
        let reports = reports!(Search::new(&rule, 0).max_expansions(30));
        let both: Vec<_> =
            reports.iter().filter(|row| row.0.starts_with("bidirectional")).collect();
        assert!(both.len() == 3 && both.iter().all(|row| row.1.outcome == Outcome::Unreachable));
    }
}

#[test]
fn a_deep_path_does_not_overflow_the_stack() {
    fn solve<const END: u32>(is_wanted: fn(&str) -> bool) -> usize {
        let backward = |n: &u32| n.checked_sub(1).into_iter().collect();
        let chain =
            Rule { forward: |n| Ok(vec![n + 1]), backward, estimate: |n| END - n, goal: END };
        let search = Search::new(&chain, 0).max_expansions(u64::from(END) * 2);
        let lineup =
            search_core::lineup!(&chain).filter(|entrant| is_wanted(&entrant.label().algorithm));
        let rows = lineup.compare(&search).rows.into_iter();
        let costs = Vec::from_iter(
            rows.filter_map(|row| Some((row.label.algorithm, row.report.ok()?.cost()))),
        );
        assert!(costs.iter().all(|row| row.1 == Some(END)), "{costs:?}");
        costs.len()
    }
    // Even the shorter chain is long enough for any recursion to overflow this stack. IDDFS is left
    // out, because it would need one round for each state.
    let both = || {
        (
            solve::<49_999>(|name| name != "iddfs"),
            solve::<999_999>(|name| ["dfs", "astar", "idastar"].contains(&name)),
        )
    };
    let (all, deepest) =
        std::thread::Builder::new().stack_size(256 << 10).spawn(both).unwrap().join().unwrap();
    assert!(all >= 6 && deepest == 3, "too few engines fit");
}

#[test]
fn astar_breaks_ties_towards_the_goal() {
    fn beside(&(x, y): &(u32, u32)) -> Vec<(u32, u32)> {
        let cells = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)];
        cells.into_iter().filter(|&(x, y)| x < 120 && y < 120).collect()
    }
    // The second estimate is too large for buckets, so it tests the heap.
    type Estimate = fn(&(u32, u32)) -> u32;
    let estimates: [Estimate; 2] = [|(x, y)| 238 - x - y, |(x, y)| 5238 - x - y];
    for estimate in estimates {
        let grid =
            Rule { forward: |cell| Ok(beside(cell)), backward: beside, estimate, goal: (119, 119) };
        let report = Search::new(&grid, (0, 0)).run(AStar::new());
        assert_eq!((report.cost(), report.stats.expanded), (Some(238), 238));
    }
}

#[test]
fn states_with_the_same_hash_are_distinguished() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Mute(i32);
    impl Hash for Mute {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }
    let forward = |n: &Mute| Ok(vec![Mute(n.0 + 1), Mute(n.0)]);
    let rule = Rule {
        forward,
        backward: |n| vec![Mute(n.0 - 1), Mute(n.0)],
        estimate: |_| 0,
        goal: Mute(300),
    };
    for (name, report) in reports!(Search::new(&rule, Mute(0))) {
        assert_eq!(report.cost(), Some(300), "{name}");
    }
}

#[test]
fn states_that_differ_only_in_their_top_bits_do_not_collide() {
    thread_local!(static COMPARISONS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    #[derive(Clone, Debug, Eq)]
    struct Counted(u64);
    impl Hash for Counted {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }
    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }
    let forward = |n: &Counted| Ok(vec![Counted(n.0 + (1 << 48))]);
    let rule = Rule { forward, backward: |_| vec![], estimate: |_| 0, goal: Counted(0xFFFF << 48) };
    assert_eq!(Search::new(&rule, Counted(0)).run(Bfs::new()).cost(), Some(0xFFFF));
    assert!(COMPARISONS.get() < 5 * 0xFFFF, "{} comparisons", COMPARISONS.get());
}
