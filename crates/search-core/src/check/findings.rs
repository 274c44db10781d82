//! What the checker found.

use std::fmt;
use std::hash::Hash;

use super::Show;
use super::sample::Sample;
use crate::stop::StopReason;

/// A kind of mistake in a problem that can make an engine give a wrong answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// A heuristic exceeds the true cost to a goal.
    Overestimate,
    /// A heuristic is not zero at a goal.
    NonzeroAtGoal,
    /// A heuristic claims consistency, but a move lowers it by more than the move costs.
    Inconsistent,
    /// A heuristic's `estimate_successor` differs from its `estimate`.
    Drift,
    /// A heuristic is negative or NaN.
    InvalidEstimate,
    /// A move's cost is negative or NaN.
    InvalidCost,
    /// The predecessors do not mirror the successors.
    PredecessorsDisagree,
    /// The listed goals are not those that pass the goal test.
    GoalsDisagree,
    /// A state's successors differ from call to call.
    VaryingSuccessors,
    /// Two equal states have different hashes.
    HashDisagreesWithEq,
    /// A state that is declared unsolvable can reach a goal.
    FalselyUnsolvable,
    /// A space that is declared to be a tree is not one.
    NotATree,
    /// A space that is declared reversible has a move that cannot be undone.
    NotReversible,
    /// A rank is out of range or does not unrank to its state, or `successor_ranks` is wrong.
    BadRank,
    /// `decode` does not undo `encode`.
    BadEncoding,
    /// Moves made in place do not match the successors, or are not undone.
    BadInPlace,
    /// The space could not list a state's moves.
    Failed,
    /// A [packed](crate::packed) state breaks the bounds that its type declares.
    OutOfBounds,
    /// A [`Blur`](crate::pattern::Blur) loses a move or a goal.
    UnsoundBlur,
    /// A state and its representative differ in their moves, or in whether they are goals.
    NotSymmetric,
}

/// A state that demonstrates a [`Fault`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<State> {
    /// The kind of fault.
    pub fault: Fault,
    /// What is wrong, with the states and the numbers.
    pub message: String,
    /// The states from a start to the faulty state. This is a shortest path to any state with this fault, unless the
    /// state was found on a random walk. If the state was found by searching backward from the goals, the path holds
    /// only that state.
    pub path: Vec<State>,
    shown: String,
}

/// The result of a [`Checker`](super::Checker). It displays as a short report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "call `assert_passed`, or look at the counterexamples"]
pub struct Findings<State> {
    /// One counterexample for each kind of fault that was found.
    pub counterexamples: Vec<Counterexample<State>>,
    /// The number of states that were checked. If the check stopped early, this is the number that had been collected.
    pub states: usize,
    /// Whether every reachable state was checked. If not, a pass is evidence but not a proof.
    pub is_exhaustive: bool,
    /// The [limit](super::Checker::limits) that cut the check short, if one did.
    pub stopped: Option<StopReason>,
}

impl<State> Findings<State> {
    /// Returns whether the check finished and found no fault.
    pub fn passed(&self) -> bool {
        self.counterexamples.is_empty() && self.stopped.is_none()
    }

    /// Converts each state in the findings, for example to text.
    pub fn map<Other>(self, convert: impl Fn(&State) -> Other) -> Findings<Other> {
        let converted = |Counterexample { fault, message, path, shown }| Counterexample {
            fault,
            message,
            path: path.iter().map(&convert).collect(),
            shown,
        };
        let Self { counterexamples, states, is_exhaustive, stopped } = self;
        let counterexamples = counterexamples.into_iter().map(converted).collect();
        Findings { counterexamples, states, is_exhaustive, stopped }
    }

    /// Asserts that the check passed. Use this in a test.
    ///
    /// # Panics
    /// Panics if the check did not pass. The message is the full report.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "{self}");
    }
}

impl<State> fmt::Display for Findings<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.passed() { "passed" } else { "failed" };
        let coverage = if self.is_exhaustive { "the whole space" } else { "a sample" };
        match self.stopped.as_ref().filter(|_| self.counterexamples.is_empty()) {
            Some(reason) => {
                write!(f, "stopped: {reason}; no fault so far (states gathered: {})", self.states)
            }
            None => write!(f, "{verdict} on {coverage} (states checked: {})", self.states),
        }?;
        for Counterexample { fault, message, shown, .. } in &self.counterexamples {
            write!(f, "\n{fault:?}: {message}\n  path: {shown}")?;
        }
        Ok(())
    }
}

/// Keeps the first counterexample of each kind. States are checked nearest first.
pub(super) struct FaultLog<'a, State> {
    sample: &'a Sample<State>,
    show: &'a Show<'a, State>,
    counterexamples: Vec<Counterexample<State>>,
}

impl<'a, State: Clone + Eq + Hash> FaultLog<'a, State> {
    pub(super) fn new(sample: &'a Sample<State>, show: &'a Show<'a, State>) -> Self {
        Self { sample, show, counterexamples: Vec::new() }
    }

    pub(super) fn record(&mut self, fault: Fault, state: &State, message: impl FnOnce() -> String) {
        if self.counterexamples.iter().all(|known| known.fault != fault) {
            self.add(fault, state, message());
        }
    }

    #[cold]
    fn add(&mut self, fault: Fault, state: &State, message: String) {
        let Sample { states, parents, ids, .. } = self.sample;
        let ancestors =
            std::iter::successors(ids.get(state).and_then(|&id| parents[id]), |&id| parents[id]);
        let mut path: Vec<State> =
            [state].into_iter().chain(ancestors.map(|id| &states[id])).cloned().collect();
        path.reverse();
        let shown = path.iter().map(self.show).collect::<Vec<_>>().join(" > ");
        self.counterexamples.push(Counterexample { fault, message, path, shown });
    }

    pub(super) fn into_findings(self, stopped: Option<StopReason>) -> Findings<State> {
        let Sample { states, is_exhaustive, .. } = self.sample;
        Findings {
            counterexamples: self.counterexamples,
            states: states.len(),
            is_exhaustive: *is_exhaustive && stopped.is_none(),
            stopped,
        }
    }
}
