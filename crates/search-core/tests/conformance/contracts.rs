//! Tests every engine on spaces that return errors, break their contracts or keep a cache.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::io;

use search_core::prelude::*;
use search_core::{EventKind, EventOf, Observer, lineup};

use crate::graph::{Graph, Rule, endless, unit, weighted};
use crate::reports;

#[test]
fn an_error_from_successors_is_returned_to_the_caller() {
    let forward =
        |&n: &u32| if n == 3 { Err(io::ErrorKind::TimedOut.into()) } else { Ok(vec![n + 1]) };
    let rule = Rule { forward, backward: |n| vec![n + 1], estimate: |_| 0, goal: 100 };
    for (name, report) in reports!(Search::new(&rule, 0)) {
        let Outcome::Stopped(StopReason::Failed(error)) = report.outcome else {
            panic!("{name}: {report:?}")
        };
        assert_eq!(error.downcast_ref::<io::Error>().unwrap().kind(), io::ErrorKind::TimedOut);
    }
}

#[test]
fn negative_and_nan_costs_stop_the_search() {
    for cost in [-1.0, f64::NAN] {
        let graph = Graph::new([('a', 'b', 1.0), ('b', 'c', cost), ('c', 'd', 1.0)], 'd');
        for (name, report) in reports!(Search::new(&graph, 'a')) {
            assert_eq!(report.outcome, Outcome::Stopped(StopReason::InvalidCost), "{name}");
        }
        let graph = Graph { estimates: [('b', cost)].into(), ..Graph::new([('a', 'b', 1.0)], 'c') };
        assert_eq!(
            Search::new(&graph, 'a').run(AStar::new()).outcome,
            Outcome::Stopped(StopReason::InvalidEstimate)
        );
    }
}

#[test]
fn wrong_predecessors_are_reported() {
    let forward = |&n: &u32| Ok(if n == 0 { vec![1, 2] } else { vec![] });
    let rule = Rule { forward, backward: |_| vec![1], estimate: |_| 0, goal: 9 };
    let outcome = Search::new(&rule, 0).run(BidirectionalBfs::new()).outcome;
    assert!(matches!(
        outcome,
        Outcome::Stopped(StopReason::FalseDeclaration(search_core::Declaration::Predecessors, _))
    ));
}

#[test]
fn a_space_may_hold_a_borrow_while_it_pushes() {
    struct Cached(RefCell<u32>);
    impl StateSpace for Cached {
        type State = u32;
        type Action = ();
        type Cost = Unit;
        fn successors(&self, n: &u32, out: &mut impl Sink<Self>) {
            let _held = self.0.borrow_mut();
            out.push((), n + 1, Unit);
        }
        fn canonicalize(&self, _: &mut u32) {
            *self.0.borrow_mut() += 1;
        }
    }
    impl Problem for Cached {
        fn is_goal(&self, &n: &u32) -> bool {
            *self.0.borrow_mut() += 1;
            n == 5
        }
    }
    let space = Cached(RefCell::new(0));
    for (name, report) in reports!(Search::new(&space, 0)) {
        assert_eq!(report.cost(), Some(5), "{name}");
    }
}

#[test]
fn the_counts_match_the_events() {
    #[derive(Default)]
    struct Tally(u64, u64);
    impl<S: StateSpace> Observer<S> for Tally {
        fn observe(&mut self, event: EventOf<'_, S>) {
            self.0 += u64::from(event.kind == EventKind::Expand);
            self.1 += u64::from(event.action.is_some());
        }
    }
    let graph = unit("a-b a-c b-d c-d d-e e-f c-g g-f", 'f');
    for index in 0..lineup!(&graph).entrants().len() {
        let mut tally = Tally::default();
        let report = lineup!(&graph, observer: &mut Tally).entrants()[index]
            .run(Search::new(&graph, 'a').observe(&mut tally));
        let stats = report.unwrap().stats;
        assert_eq!((stats.expanded, stats.generated), (tally.0, tally.1), "engine {index}");
    }
}

#[test]
fn batching_keeps_the_order_and_the_counts_of_a_plain_loop() {
    const EXPANSIONS: u64 = 100_003;
    let space = endless();
    let (mut queue, mut seen, mut expected) = (VecDeque::from([1]), HashSet::from([1]), Vec::new());
    for _ in 0..EXPANSIONS {
        let state = queue.pop_front().unwrap();
        expected.push(state);
        queue
            .extend((space.forward)(&state).unwrap().into_iter().filter(|&next| seen.insert(next)));
    }
    let mut order = Vec::new();
    let record = |event: EventOf<'_, Rule<i128>>| {
        order.extend((event.kind == EventKind::Expand).then_some(*event.state))
    };
    let stats =
        Search::new(&space, 1).max_expansions(EXPANSIONS).on_event(record).run(Bfs::new()).stats;
    assert!(order == expected);
    assert_eq!(stats.generated, 2 * EXPANSIONS);
}

#[test]
fn the_lineup_catches_an_overestimate() {
    let graph = Graph { estimates: [('a', 50)].into(), ..weighted("s>g:10 s>a:1 a>g:1", 'g') };
    let comparison = lineup!(&graph).compare(&Search::new(&graph, 's'));
    let message = comparison.disagreement().unwrap().to_string();
    assert_eq!(
        message,
        "branch-and-bound says that 10 is optimal, but dijkstra found a path of cost 2"
    );
    assert!(comparison.to_string().contains("skipped: needs unit costs"));
}
