//! A model checker: it tests that a problem keeps the contracts that engines rely on.
//!
//! ```
//! use search_core::check::Fault;
//! use search_core::{checker, prelude::*};
//!
//! let moves = |&n: &u32| [n + 1, n + 2].into_iter().filter(|&n| n <= 10);
//! let sound = Space::new(moves).goal(10).heuristic(|n| (10 - n) / 2);
//! checker!(&sound, [0]).run().assert_passed();
//!
//! let greedy = Space::new(moves).goal(10).heuristic(|n| 10 - n);
//! assert_eq!(checker!(&greedy, [0]).run().counterexamples[0].fault, Fault::Overestimate);
//! ```

mod estimates;
mod findings;
mod hubs;
mod in_place;
mod moves;
#[doc(hidden)]
pub mod probe;
mod sample;
mod shortcuts;

use std::fmt::{self, Debug};

use findings::FaultLog;
pub use findings::{Counterexample, Fault, Findings};
use sample::Sample;

use crate::declarations::Auditor;
use crate::heuristic::{Given, Heuristic};
use crate::limits::Limits;
use crate::path::canonical;
use crate::runtime::{Meter, Step};
use crate::space::{Goals, Predecessors, Problem, StateSpace, Successors};
use crate::stop::SpaceError;

/// A state's neighbours as engines see them. Each is a representative state, with the cost of its move.
type Neighbours<S> = Result<Vec<(<S as StateSpace>::State, <S as StateSpace>::Cost)>, SpaceError>;
type Lister<S> = fn(&S, &<S as StateSpace>::State) -> Neighbours<S>;
/// Lists the goals within the limits. Returns `None` if there are more than the given number.
type GoalLister<S> = fn(&S, usize, &mut Meter) -> Step<Option<Vec<<S as StateSpace>::State>>>;
type StateCheck<'a, State> = Box<dyn Fn(&State) -> Vec<(Fault, String)> + 'a>;
type Show<'a, State> = Box<dyn Fn(&State) -> String + 'a>;

/// Explores a problem from its starts and looks for every [`Fault`].
///
/// It always checks the moves, `Hash`, any symmetry, [`is_tree`](StateSpace::is_tree) and
/// [`is_unsolvable`](Problem::is_unsolvable). Each of its other methods adds one capability to check. The
/// [`checker!`](crate::checker) macro adds every capability that the problem has.
#[must_use = "a checker does nothing until it is run"]
pub struct Checker<'a, S: StateSpace> {
    space: &'a S,
    /// The starts as they were given, and as engines store them.
    real_starts: Vec<S::State>,
    starts: Vec<S::State>,
    is_goal: fn(&S, &S::State) -> bool,
    is_unsolvable: fn(&S, &S::State) -> bool,
    max_states: usize,
    limits: Limits,
    heuristics: Vec<(String, Box<dyn Heuristic<S> + 'a>)>,
    predecessors: Option<Lister<S>>,
    goals: Option<GoalLister<S>>,
    show: Show<'a, S::State>,
    shortcuts: Vec<shortcuts::Shortcut<'a, S>>,
    state_checks: Vec<StateCheck<'a, S::State>>,
}

impl<'a, S: StateSpace> Checker<'a, S> {
    /// Creates a checker for the states that can be reached from `starts`.
    pub fn new(problem: &'a S, starts: impl IntoIterator<Item = S::State>) -> Self
    where
        S: Problem<State: Debug>,
    {
        Self::without_goal(problem, starts).with_goal()
    }

    /// Creates a checker for a space that has no goal.
    pub fn without_goal(space: &'a S, starts: impl IntoIterator<Item = S::State>) -> Self
    where
        S::State: Debug,
    {
        Self::showing(space, starts, |state| format!("{state:?}"))
    }

    /// Combines [`without_goal`](Self::without_goal) and [`show`](Self::show), for states that do not implement
    /// `Debug`.
    #[doc(hidden)]
    pub fn showing(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        show: impl Fn(&S::State) -> String + 'a,
    ) -> Self {
        let real_starts = Vec::from_iter(starts);
        Self {
            space,
            starts: real_starts.iter().map(|start| canonical(space, start)).collect(),
            real_starts,
            is_goal: |_, _| false,
            is_unsolvable: |_, _| false,
            max_states: 100_000,
            limits: Limits::default(),
            heuristics: Vec::new(),
            predecessors: None,
            goals: None,
            shortcuts: Vec::new(),
            state_checks: Vec::new(),
            show: Box::new(show),
        }
    }

    /// Uses the problem's goal test.
    #[doc(hidden)]
    pub fn with_goal(self) -> Self
    where
        S: Problem,
    {
        Self { is_goal: S::is_goal, is_unsolvable: S::is_unsolvable, ..self }
    }

    /// Sets the size of the largest space that is checked completely. The default is 100,000 states.
    ///
    /// A larger space is sampled. The sample has `max_states` states nearest the starts, up to a quarter as many
    /// nearest the goals, and up to a quarter as many on random walks. The walks are the same in every run.
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// Applies the time limit, the memory limit and the cancel flag of `limits`. A check that is stopped has not
    /// passed, and its [`Findings`] give the reason.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Limits { expansions: None, ..limits }, ..self }
    }

    /// Also checks a heuristic, which may be a closure. Messages refer to it as `name`.
    pub fn heuristic<H: 'a, Kind: 'a>(mut self, name: &str, heuristic: H) -> Self
    where
        Given<H, Kind>: Heuristic<S>,
    {
        self.heuristics.push((name.into(), Box::new(Given::new(heuristic))));
        self
    }

    /// Checks that predecessors mirror successors.
    pub fn predecessors(self) -> Self
    where
        S: Predecessors,
    {
        Self {
            predecessors: Some(|space, state| {
                Ok(as_stored(space, Successors::new().leading_to(space, state)?))
            }),
            ..self
        }
    }

    /// Checks that the listed goals are those that pass the goal test, unless there are more than ten times
    /// [`max_states`](Self::max_states).
    pub fn goals(self) -> Self
    where
        S: Goals,
    {
        let list: GoalLister<S> = |space, most, meter| {
            let goals = space.goals().into_iter().take(most.saturating_add(1));
            let goals = meter.collect(goals.map(|goal| canonical(space, &goal)))?;
            Ok((goals.len() <= most).then_some(goals))
        };
        Self { goals: Some(list), ..self }
    }

    /// Uses `show` in place of `Debug` to write states in messages.
    pub fn show(self, show: impl Fn(&S::State) -> String + 'a) -> Self {
        Self { show: Box::new(show), ..self }
    }

    /// Adds a check that looks at one state, and returns what is wrong there.
    #[doc(hidden)]
    pub fn also(mut self, check: impl Fn(&S::State) -> Vec<(Fault, String)> + 'a) -> Self {
        self.state_checks.push(Box::new(check));
        self
    }

    /// Runs only the checks that look at a single state: its bounds, its rank, its encoding and its moves in place.
    #[doc(hidden)]
    pub fn faults_at(&self, state: &S::State) -> Vec<(Fault, String)> {
        let mut faults = Vec::new();
        if let Some(Err(reason)) = S::PACKING.map(|packing| packing.check(state)) {
            faults.push((Fault::OutOfBounds, reason.to_string()));
        }
        self.shortcuts.iter().for_each(|check| faults.extend(check(self, state)));
        self.state_checks.iter().for_each(|check| faults.append(&mut check(state)));
        faults
    }

    /// Runs the checks.
    pub fn run(&self) -> Findings<S::State> {
        let (mut sample, mut meter) = (Sample::default(), Meter::new(self.limits.clone()));
        let gathered = sample.gather(self, &mut meter);
        let mut log = FaultLog::new(&sample, &self.show);
        let ended = gathered.and_then(|()| self.check(&sample, &mut log, &mut meter));
        log.into_findings(ended.err().map(|halt| meter.reason(halt)))
    }

    fn check(
        &self,
        sample: &Sample<S::State>,
        log: &mut FaultLog<'_, S::State>,
        meter: &mut Meter,
    ) -> Step {
        moves::check(self, sample, log, meter)?;
        self.check_symmetry(sample, log, meter)?;
        estimates::check(self, sample, log, meter)?;
        for state in &sample.states {
            meter.expand()?;
            for (fault, message) in self.faults_at(state) {
                log.record(fault, state, || message);
            }
        }
        Ok(())
    }

    fn check_symmetry(
        &self,
        sample: &Sample<S::State>,
        log: &mut FaultLog<'_, S::State>,
        meter: &mut Meter,
    ) -> Step {
        let mut auditor = Auditor::showing(self.space, &self.show);
        for start in &self.real_starts {
            if let Err(reason) = auditor.check_symmetry(start, self.is_goal) {
                log.record(Fault::NotSymmetric, start, || reason.to_string());
            }
        }
        for state in &sample.states {
            meter.expand()?;
            if let Err(reason) = auditor.check_symmetry_after(state, self.is_goal) {
                log.record(Fault::NotSymmetric, state, || reason.to_string());
            }
        }
        Ok(())
    }

    fn is_goal(&self, state: &S::State) -> bool {
        (self.is_goal)(self.space, state)
    }

    fn is_unsolvable(&self, state: &S::State) -> bool {
        (self.is_unsolvable)(self.space, state)
    }

    fn successors(&self, state: &S::State) -> Neighbours<S> {
        successors(self.space, state)
    }
}

fn successors<S: StateSpace>(space: &S, state: &S::State) -> Neighbours<S> {
    Ok(as_stored(space, Successors::new().of(space, state)?))
}

fn as_stored<S: StateSpace>(
    space: &S,
    moves: impl Iterator<Item = (S::Action, S::State, S::Cost)>,
) -> Vec<(S::State, S::Cost)> {
    let stored = |(_, mut state, cost)| {
        space.canonicalize(&mut state);
        (state, cost)
    };
    moves.map(stored).collect()
}

impl<S: StateSpace> Debug for Checker<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("max_states", &self.max_states).finish_non_exhaustive()
    }
}
