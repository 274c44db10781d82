//! Tests that every engine obeys every limit, and reports which limit stopped it.

use std::time::Duration;

use search_core::Cancel;
use search_core::prelude::*;

use crate::graph::{Rule, endless, unit, weighted};
use crate::reports;

#[test]
fn each_limit_stops_an_endless_search() {
    let space = endless();
    let search = || Search::new(&space, 1);
    let cancelled = Cancel::new();
    cancelled.cancel();
    for (search, reason) in [
        (search().max_expansions(1234), StopReason::ExpansionLimit),
        (search().max_time(Duration::from_millis(5)), StopReason::TimeLimit),
        (search().max_memory(1 << 20).max_expansions(100_000), StopReason::MemoryLimit),
        (search().max_depth(9), StopReason::DepthLimit),
        (search().max_cost(9), StopReason::CostLimit),
        (search().cancel_on(&cancelled), StopReason::Cancelled),
    ] {
        for (name, report) in reports!(search) {
            if reason == StopReason::MemoryLimit && ["iddfs", "idastar"].contains(&name.as_str()) {
                assert!(report.stats.peak_bytes < 10_000, "{name} keeps only a short path");
                continue;
            }
            assert_eq!(report.outcome, Outcome::Stopped(reason.clone()), "{name}");
            match reason {
                StopReason::ExpansionLimit => assert_eq!(report.stats.expanded, 1234, "{name}"),
                StopReason::MemoryLimit => {
                    assert!((1 << 18..=1 << 20).contains(&report.stats.peak_bytes), "{name}")
                }
                StopReason::Cancelled => assert_eq!(report.stats.expanded, 0, "{name}"),
                _ => {}
            }
        }
    }
}

#[test]
fn a_search_that_exactly_meets_its_limit_succeeds() {
    let graph = unit("a>b b>c c>d", 'd');
    for (name, report) in reports!(Search::new(&graph, 'a').max_depth(3).max_cost(3)) {
        let exact = reports!(Search::new(&graph, 'a').max_expansions(report.stats.expanded));
        assert!(exact.iter().all(|row| row.0 != name || row.1.cost() == Some(3)), "{name}");
        assert_eq!(report.cost(), Some(3), "{name}");
    }
}

#[test]
fn a_depth_limit_that_hides_a_cheaper_path_voids_the_guarantee() {
    let graph = weighted("s>a:1 a>b:1 b>t:1 s>t:9", 't');
    for (name, report) in reports!(Search::new(&graph, 's').max_depth(2)) {
        assert_eq!((report.cost(), report.guarantee), (Some(9), Guarantee::None), "{name}");
    }
}

#[test]
fn the_successors_of_one_state_count_against_the_memory_limit() {
    let many = |_: &u64| (0..1_000_000).collect();
    let wide = Rule {
        forward: |_| Ok((0..1_000_000).collect()),
        backward: many,
        estimate: |_| 0,
        goal: u64::MAX,
    };
    for (name, report) in reports!(Search::new(&wide, 0).max_memory(100_000)) {
        assert_eq!(report.outcome, Outcome::Stopped(StopReason::MemoryLimit), "{name}");
    }
}

#[test]
fn heap_bytes_count_against_the_memory_limit() {
    struct Heavy;
    impl StateSpace for Heavy {
        type State = u32;
        type Action = ();
        type Cost = Unit;
        fn successors(&self, n: &u32, out: &mut impl Sink<Self>) {
            out.push((), n + 1, Unit);
        }
        fn heap_bytes(&self, _: &u32) -> usize {
            1_000_000
        }
    }
    impl Problem for Heavy {
        fn is_goal(&self, _: &u32) -> bool {
            false
        }
    }
    for (name, report) in reports!(Search::new(&Heavy, 0).max_memory(10_500_000)) {
        assert_eq!(
            (report.outcome, report.stats.peak_bytes / 1_000_000),
            (Outcome::Stopped(StopReason::MemoryLimit), 10),
            "{name}"
        );
    }
}

#[test]
fn a_returned_layer_counts_against_the_memory_limit() {
    struct HeavyTree;
    impl StateSpace for HeavyTree {
        type State = u32;
        type Action = ();
        type Cost = Unit;
        fn successors(&self, n: &u32, out: &mut impl Sink<Self>) {
            [2 * n, 2 * n + 1].into_iter().for_each(|child| out.push((), child, Unit));
        }
        fn heap_bytes(&self, _: &u32) -> usize {
            1_000_000
        }
    }
    // Five layers hold 31 states, and the copy of the fifth has 16 more.
    let sizes = |limit| {
        let layers = Search::new(&HeavyTree, 1).max_memory(limit).layers();
        Vec::from_iter(layers.map_while(|layer| Some(layer.ok()?.len())))
    };
    assert_eq!([sizes(46_500_000), sizes(47_500_000)], [vec![1, 2, 4, 8], vec![1, 2, 4, 8, 16]]);
}

#[test]
fn a_stopped_report_says_what_to_try() {
    let report = Search::new(&endless(), 1).max_expansions(3).run(Dijkstra::new());
    assert!(
        report.to_string().ends_with("Raise `max_expansions`, or use a stronger heuristic."),
        "{report}"
    );
}
