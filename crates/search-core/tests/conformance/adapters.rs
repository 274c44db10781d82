//! Tests closure spaces, adapters and cost types, on every engine.

use search_core::prelude::*;
use search_core::{Cost, checker, filtered, symmetric, unweighted};

use crate::graph::{Graph, weighted};
use crate::reports;

/// Asserts that all the optimal engines find the same cost, and returns that cost.
macro_rules! best {
    ($problem:expr, $start:expr) => {{
        let problem = $problem;
        checker!(&problem, [$start]).run().assert_passed();
        let reports = reports!(Search::new(&problem, $start));
        let mut costs: Vec<_> = reports
            .iter()
            .filter(|row| row.1.guarantee.is_optimal())
            .map(|row| row.1.cost())
            .collect();
        costs.dedup();
        assert_eq!(costs.len(), 1);
        costs[0]
    }};
}

#[test]
fn the_builder_methods_of_a_space_work_in_any_order() {
    let (up, down) = (|&n: &u32| (n < 9).then_some(n + 1), |&n: &u32| n.checked_sub(1));
    let estimate = |n: &u32| 7_u32.saturating_sub(*n);
    assert_eq!(
        best!(Space::new(up).goal(7).heuristic(estimate).consistent().predecessors(down), 0),
        Some(7)
    );
    assert_eq!(best!(Space::new(up).predecessors(down).heuristic(estimate).goal(7), 0), Some(7));
    fn is_sync(_: impl Sync) {}
    is_sync(Space::new(up).goal(7));
}

#[test]
fn an_unsuffixed_cost_compiles() {
    let space = Space::named_weighted(|&n: &u8| [("step", n + 1, 1), ("leap", n + 3, 2)]).goal(4);
    assert_eq!(Search::new(&space, 0).run(Dijkstra::new()).cost(), Some(3));
}

#[test]
fn each_adapter_changes_the_answer_as_it_should() {
    let graph = weighted("s>a:1 a>b:1 b>t:1 s>t:9", 't');
    assert_eq!(best!(&graph, 's'), Some(3));
    assert_eq!(best!(with_goal(&graph, 'b'), 's'), Some(2));
    assert_eq!(best!(unweighted(&graph), 's'), Some(1));
    assert_eq!(best!(with_goal(search_core::reversed(&graph), 'a'), 't'), Some(2));
    assert_eq!(best!(filtered(&graph, |&node| node != 'a'), 's'), Some(9));
    assert_eq!(best!(filtered(&graph, |&node| node != 't'), 't'), None);
}

#[test]
fn a_path_in_a_symmetric_space_begins_at_the_real_start() {
    let moves = |&n: &i32| [(1, n + 1), (-1, n - 1)].into_iter().filter(|next| next.1.abs() < 9);
    let back = |&n: &i32| [(1, n - 1), (-1, n + 1)].into_iter().filter(|next| next.1.abs() < 9);
    let line = symmetric(Space::named(moves).predecessors(back).goal(0), |n| n.abs());
    for (name, report) in reports!(Search::new(&line, -3)) {
        let path = report.path().unwrap();
        assert_eq!(
            (path.states(), path.actions()),
            (&[-3, -2, -1, 0][..], &[1, 1, 1][..]),
            "{name}"
        );
    }
}

#[test]
fn every_kind_of_cost_gives_the_cheapest_path() {
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    struct Cents(u8);
    impl Cost for Cents {
        const ZERO: Self = Cents(0);
        fn checked_add(self, other: Self) -> Option<Self> {
            self.0.checked_add(other.0).map(Cents)
        }
    }
    macro_rules! detour_wins {
        ($($cost:expr),*) => {$(
            let graph = Graph::new([('s', 't', $cost(5)), ('s', 'a', $cost(1)), ('a', 't', $cost(2))], 't');
            assert_eq!(Search::new(&graph, 's').run(Dijkstra::new()).cost(), Some($cost(3)));
        )*};
    }
    detour_wins!(
        |n: u8| n,
        |n: u16| n,
        |n: u64| n,
        |n: u128| n,
        |n: usize| n,
        |n: i16| n,
        |n: i64| n,
        |n: i128| n,
        |n: isize| n
    );
    detour_wins!(
        |n: i8| n,
        |n: u8| f32::from(n),
        |n: u8| f64::from(n),
        |n: u8| (0.0, n),
        |n: u8| (0, n, n),
        Cents
    );
}

#[test]
fn idastar_keeps_its_rounds_growing_on_real_costs() {
    let moves =
        |&n: &u64| [2 * n, 2 * n + 1].map(|next| (next, 1.0 + (next as f64).sqrt().fract()));
    let tree = Space::weighted(moves).goal_where(|&n| n % 5003 == 0).heuristic(|_| 0.0);
    let (exact, deepened) =
        (Search::new(&tree, 1).run(Dijkstra::new()), Search::new(&tree, 1).run(IdaStar::new()));
    assert_eq!(deepened.cost(), exact.cost());
    assert!(
        deepened.stats.expanded < 20 * exact.stats.expanded,
        "{:?} against {:?}",
        deepened.stats,
        exact.stats
    );
}

#[test]
fn a_plain_closure_is_a_heuristic_everywhere() {
    let line = Space::new(|&n: &u32| [n + 1, n + 3].into_iter().filter(|&n| n <= 30)).goal(30);
    let (third, search) = (|&n: &u32| (30 - n) / 3, Search::new(&line, 0));
    let part = |parts: u32| move |&n: &u32| (30 - n) / parts;
    let reports = [
        search.clone().run(AStar::new().heuristic(third)),
        search.clone().run(AStar::new().store(Hashed::new()).heuristic(third).parallel()),
        search.clone().run(IdaStar::new().heuristic(heuristic::max(third, heuristic::Zero))),
        search.clone().run(Fringe::new().heuristic(heuristic::sum([part(6), part(6)]))),
        search.clone().run(AStar::new().heuristic(heuristic::mirrored(third, |&n: &u32| n))),
        lineup!(&line, heuristic: third).get("astar").unwrap().run(search.clone()).unwrap(),
    ];
    for report in reports {
        assert_eq!((report.cost(), report.guarantee), (Some(10), Guarantee::OptimalIfAdmissible));
    }
    assert_eq!(search.run(AStar::new().heuristic(third)).stats.expanded, 10);
    assert!(checker!(&line, [0]).heuristic("third", third).run().passed());
    assert!(!checker!(&line, [0]).heuristic("whole", part(1)).run().passed());
}
