//! Tests that a false declaration never causes a wrong answer. It must cause an error that names the
//! declaration and shows the move that contradicts it.

use search_core::check::Fault;
use search_core::heuristic::from_fn;
use search_core::prelude::*;
use search_core::{Declaration, Dense, Problem, Refusal, ReportOf, checker, reversed, symmetric};

#[track_caller]
fn assert_refuted<S: StateSpace>(
    _: &S,
    report: ReportOf<S>,
    declaration: Declaration,
    evidence: &str,
) {
    match report.outcome {
        Outcome::Stopped(StopReason::FalseDeclaration(found, message)) => {
            assert_eq!(found, declaration);
            assert!(message.to_string().contains(evidence), "{message}");
        }
        _ => panic!("{report}"),
    }
}

/// The cheapest path from 0 to 3 goes through 1 and 2, and costs 4.
struct Diamond;

impl StateSpace for Diamond {
    type State = u8;
    type Action = ();
    type Cost = u32;

    fn successors(&self, &node: &u8, out: &mut impl Sink<Self>) {
        for (a, b, cost) in [(0, 1, 1), (1, 2, 1), (0, 3, 5), (2, 3, 2)] {
            if node == a || node == b {
                out.push((), a + b - node, cost);
            }
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Predecessors for Diamond {}

impl Distance for Diamond {
    fn distance(&self, _: &u8, _: &u8) -> u32 {
        0
    }
}

#[test]
fn an_inconsistent_heuristic_is_an_error_only_if_declared_consistent() {
    let space = with_goal(Diamond, 3);
    let (search, admissible) =
        (Search::new(&space, 0), from_fn(|&node: &u8| [0, 3, 0, 0][usize::from(node)]));
    assert_eq!(search.clone().run(BidirectionalAStar::new().heuristic(admissible)).cost(), Some(4));

    let claimed = admissible.consistent();
    let report = search.clone().run(BidirectionalAStar::new().heuristic(claimed));
    assert_refuted(&space, report, Declaration::Consistent, "from 3 to 0");
    let report = search.run(WeightedAStar::new(1.0).heuristic(claimed));
    assert_refuted(&space, report, Declaration::Consistent, "from 1 to 2");
    let findings = checker!(&space, [0]).heuristic("claimed", claimed).run();
    assert_eq!(findings.counterexamples[0].fault, Fault::Inconsistent);
}

#[test]
fn one_way_moves_are_not_reversible() {
    let space = reversible(Space::new(|&n: &u8| (n < 5).then_some(n + 1)).goal(5));
    let search = Search::new(&space, 0);
    for report in [
        search.clone().run(BidirectionalBfs::new()),
        search.clone().run(BidirectionalDijkstra::new()),
    ] {
        assert_refuted(&space, report, Declaration::Reversible, "from 0 to 1");
    }
    assert!(matches!(search.census().stopped, Some(StopReason::FalseDeclaration(..))));
    assert_eq!(checker!(&space, [0]).run().counterexamples[0].fault, Fault::NotReversible);
}

#[test]
fn a_one_way_shortcut_into_the_goal_is_detected() {
    let moves = |&n: &u8| {
        [n.checked_sub(1), (n < 9).then_some(n + 1), (n == 2).then_some(8)].into_iter().flatten()
    };
    let space = Space::new(moves).goal(9).reversible();
    let report = Search::new(&space, 0).run(BidirectionalBfs::new());
    assert_refuted(&space, report, Declaration::Reversible, "from 2 to 8");
}

#[test]
fn predecessors_that_leave_out_a_move_are_detected() {
    let space = Space::new(|&n: &u8| [(n + 1) % 6]).goal(5).predecessors(|_| []);
    let report = Search::new(&space, 0).run(BidirectionalBfs::new());
    assert_refuted(&space, report, Declaration::Predecessors, "from 0 to 1");
}

fn steps(&(x, y): &(u8, u8)) -> impl Iterator<Item = (u8, u8)> + use<> {
    [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x.max(y) < 5)
}

fn sorted(&(x, y): &(u8, u8)) -> (u8, u8) {
    (x.min(y), x.max(y))
}

#[test]
fn a_goal_that_breaks_the_symmetry_is_detected() {
    fn assert_noticed<S: Problem<State = (u8, u8), Cost = Unit>>(space: S, goal: (u8, u8)) {
        let evidence = format!("the goal {goal:?}");
        let search = Search::new(&space, (0, 0));
        assert_refuted(&space, search.clone().run(Bfs::new()), Declaration::Symmetric, &evidence);
        assert_refuted(
            &space,
            search.clone().run(Dijkstra::new()),
            Declaration::Symmetric,
            &evidence,
        );
        assert!(matches!(search.shortest_paths(), Err(StopReason::FalseDeclaration(..))));
        assert_eq!(checker!(&space, [(0, 0)]).run().counterexamples[0].fault, Fault::NotSymmetric);
    }
    for goal in [(1, 3), (3, 1)] {
        assert_noticed(symmetric(Space::new(steps).goal(goal), sorted), goal);
        assert_noticed(with_goal(symmetric(Space::new(steps), sorted), goal), goal);
    }
}

#[test]
fn moves_that_break_the_symmetry_are_detected() {
    let moves = |cell: &(u8, u8)| steps(cell).chain((*cell == (1, 0)).then_some((4, 4)));
    let space = symmetric(Space::new(moves).goal((4, 4)), sorted);
    let report = Search::new(&space, (0, 0)).run(Bfs::new());
    assert_refuted(&space, report, Declaration::Symmetric, "from (1, 0) to (4, 4)");
    assert_eq!(checker!(&space, [(0, 0)]).run().counterexamples[0].fault, Fault::NotSymmetric);
}

#[cfg(debug_assertions)]
#[test]
fn two_states_with_the_same_rank_are_detected() {
    let space = Space::new(|&n: &u8| [n + 1]).ranked(4, |&n| u64::from(n % 4), |rank| rank as u8);
    let space = Space::over(space).goal(6);
    let report = Search::new(&space, 0).run(Bfs::new().store(Dense));
    assert_refuted(&space, report, Declaration::Ranks, "0 and 4");
}

/// No path joins an even number to an odd number. The space refuses the move that would do so.
struct Parity;

impl StateSpace for Parity {
    type State = i32;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, n: &i32, out: &mut impl Sink<Self>) {
        out.push((), n + 2, Unit);
        out.push((), n - 2, Unit);
    }

    fn separates(&self, from: &i32, to: &i32) -> bool {
        (from - to) % 2 != 0
    }

    fn refusals(&self, n: &i32) -> Vec<Refusal<i32, ()>> {
        vec![Refusal { action: (), state: Some(n + 1), reason: "of the other parity".into() }]
    }
}

#[test]
fn adapters_forward_refused_moves_and_separates() {
    fn assert_passed_on(space: impl StateSpace<State = i32>) {
        assert!(space.separates(&0, &1) && space.refusals(&0).len() == 1);
    }
    assert_passed_on(reversible(Parity));
    assert_passed_on(symmetric(Parity, |n| n.abs()));
    assert_passed_on(reversed(reversible(Parity)));
}
