//! Tests the checker. Each test adds a fault to a correct problem, and the checker must find that
//! fault and no other.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search_core::check::{Fault, Findings};
use search_core::checker;
use search_core::prelude::*;

/// A number, and a note that equality ignores.
#[derive(Clone, Copy, Debug, Eq)]
struct Noted(i32, i32);

impl PartialEq for Noted {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Hash for Noted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, self.1).hash(hasher);
    }
}

/// Counts from 0 to 9 in steps of one or two. Most of the faults occur at the state 5.
struct Faulty(Option<Fault>, Cell<bool>);

impl Faulty {
    fn has(&self, fault: Fault, at: &Noted) -> bool {
        self.0 == Some(fault) && at.0 == 5
    }
}

impl StateSpace for Faulty {
    type State = Noted;
    type Action = ();
    type Cost = i32;

    fn successors(&self, at: &Noted, out: &mut impl Sink<Self>) {
        let flipped = self.has(Fault::VaryingSuccessors, at) && self.1.replace(!self.1.get());
        for step in
            (if flipped { [2, 1] } else { [1, 2] }).into_iter().filter(|step| at.0 + step <= 9)
        {
            out.push((), Noted(at.0 + step, self.has(Fault::HashDisagreesWithEq, at).into()), step);
        }
        if self.has(Fault::InvalidCost, at) {
            out.push((), *at, -1);
        } else if self.has(Fault::Failed, at) {
            out.fail("no disk");
        }
    }

    fn is_tree(&self) -> bool {
        self.0 == Some(Fault::NotATree)
    }
}

impl Predecessors for Faulty {
    fn predecessors(&self, at: &Noted, out: &mut impl Sink<Self>) {
        let steps =
            [1, 2].into_iter().chain(self.has(Fault::PredecessorsDisagree, at).then_some(3));
        steps
            .filter(|&step| step <= at.0)
            .for_each(|step| out.push((), Noted(at.0 - step, 0), step));
    }
}

impl Problem for Faulty {
    fn is_goal(&self, at: &Noted) -> bool {
        at.0 == 9
    }

    fn is_unsolvable(&self, at: &Noted) -> bool {
        self.has(Fault::FalselyUnsolvable, at)
    }
}

impl Goals for Faulty {
    fn goals(&self) -> impl IntoIterator<Item = Noted> {
        [Noted(9, 0), Noted(5, 0)]
            .into_iter()
            .filter(|at| at.0 == 9 || self.has(Fault::GoalsDisagree, at))
    }
}

impl Informed for Faulty {
    fn estimate(&self, at: &Noted) -> i32 {
        match self.0 {
            Some(Fault::Overestimate) if at.0 == 5 => 5,
            Some(Fault::Inconsistent) if at.0 == 5 => 4,
            Some(Fault::InvalidEstimate) if at.0 == 5 => -1,
            Some(Fault::NonzeroAtGoal) if at.0 == 9 => 1,
            _ => 0,
        }
    }

    fn estimate_successor(&self, parent: &Noted, _: i32, successor: &Noted) -> i32 {
        self.estimate(successor) + i32::from(self.has(Fault::Drift, parent))
    }

    fn is_consistent(&self) -> bool {
        matches!(self.0, None | Some(Fault::Inconsistent))
    }
}

fn findings(fault: Option<Fault>) -> Findings<Noted> {
    checker!(&Faulty(fault, Cell::new(false)), [Noted(0, 0)]).run()
}

#[test]
fn a_correct_problem_passes() {
    assert_eq!(findings(None).to_string(), "passed on the whole space (states checked: 10)");
}

#[test]
fn each_fault_is_reported_with_a_shortest_path() {
    use Fault::*;
    let at_five = [
        Overestimate,
        Inconsistent,
        Drift,
        InvalidEstimate,
        InvalidCost,
        PredecessorsDisagree,
        GoalsDisagree,
        VaryingSuccessors,
        FalselyUnsolvable,
        Failed,
    ];
    for (fault, end) in
        at_five.map(|fault| (fault, 5)).into_iter().chain([(NonzeroAtGoal, 9), (NotATree, 2)])
    {
        let findings = findings(Some(fault));
        let [found] = &findings.counterexamples[..] else { panic!("{fault:?}: {findings}") };
        assert_eq!((found.fault, found.path.last().unwrap().0), (fault, end), "{findings}");
        assert_eq!(found.path.len() as i32 - 1, (end + 1) / 2, "{findings}");
    }
    assert_eq!(findings(Some(HashDisagreesWithEq)).counterexamples[0].fault, HashDisagreesWithEq);
}

#[test]
fn missing_predecessors_and_goals_are_caught() {
    let space = Space::new(|&n: &u8| [(n + 1) % 4]).goal(3).predecessors(|_| []);
    assert_eq!(checker!(&space, [0]).run().counterexamples[0].fault, Fault::PredecessorsDisagree);
    let graph = crate::graph::unit("a>b", 'b');
    let unlisted = search_core::symmetric(&graph, |&node| if node == 'b' { 'c' } else { node });
    assert!(
        checker!(&unlisted, ['a'])
            .run()
            .counterexamples
            .iter()
            .any(|found| found.fault == Fault::GoalsDisagree)
    );
}

#[test]
fn a_large_space_is_sampled_near_the_goal_too() {
    let space = Space::new(|&n: &u32| [n + 1]).predecessors(|&n| n.checked_sub(1)).goal(1 << 30);
    let findings = checker!(&space.heuristic(|&n| (1_u32 << 30).saturating_sub(n) * 2), [0])
        .max_states(100)
        .run();
    assert!(!findings.is_exhaustive && findings.to_string().starts_with("failed on a sample"));
    assert_eq!(findings.counterexamples[0].path, [(1 << 30) - 1]);
}

#[test]
fn an_overestimate_of_a_hundredth_is_reported_but_rounding_is_not() {
    let faults = |factor: f32| {
        let tenths = Space::weighted(|&n: &u8| (n < 100).then(|| (n + 1, 0.1_f32))).goal(100);
        let tenths = tenths.heuristic(move |&n| f32::from(100 - n) * 0.1 * factor);
        let findings = checker!(&tenths, [0]).run();
        findings.counterexamples.iter().map(|found| found.fault).collect::<Vec<_>>()
    };
    assert!((0..100).any(|n| n as f32 * 0.1 > (0..n).map(|_| 0.1).sum()), "some sum rounds down");
    assert_eq!([faults(1.0), faults(1.01)], [vec![], vec![Fault::Overestimate]]);
}

#[test]
fn a_hub_is_expanded_only_a_few_times_and_its_fault_is_still_found() {
    struct Star {
        /// The leaf to which the hub has no move.
        missing: u32,
        listings: Cell<u32>,
    }
    impl StateSpace for Star {
        type State = u32;
        type Action = ();
        type Cost = Unit;
        fn successors(&self, &node: &u32, out: &mut impl Sink<Self>) {
            self.listings.set(self.listings.get() + u32::from(node == 0));
            let next = if node == 0 { 1..1000 } else { 0..1 };
            next.filter(|&next| next != self.missing).for_each(|next| out.push((), next, Unit));
        }
        fn is_reversible(&self) -> bool {
            true
        }
    }
    impl Problem for Star {
        fn is_goal(&self, _: &u32) -> bool {
            false
        }
    }
    for (missing, faults) in [(1000, vec![]), (500, vec![Fault::NotReversible])] {
        let star = Star { missing, listings: Cell::new(0) };
        let findings = checker!(&star, [500]).run();
        assert_eq!(
            Vec::from_iter(findings.counterexamples.iter().map(|found| found.fault)),
            faults
        );
        assert!(star.listings.get() < 10, "{}", star.listings.get());
    }
}
