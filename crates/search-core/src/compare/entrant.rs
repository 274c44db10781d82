//! An *entrant* is one algorithm in a lineup. It has a name, and either a way to run or the reason why it cannot.

use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use crate::limits::Limits;
use crate::profile::{Keeps, Profile};
use crate::report::{Guarantee, Outcome, Report, ReportOf, Stats};
use crate::search::Search;
use crate::space::Problem;
use crate::stop::StopReason;

/// The name of an entrant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Label {
    /// The algorithm, such as `astar`.
    pub algorithm: String,
    /// The heuristic, if it uses one and that has a name.
    pub heuristic: Option<String>,
    /// The store, if that has been given a name.
    pub store: Option<String>,
}

impl Label {
    /// Creates the label of an algorithm, with the name of its heuristic if it has one.
    pub fn new(algorithm: &str, heuristic: Option<&str>) -> Self {
        Self { algorithm: algorithm.into(), heuristic: heuristic.map(String::from), store: None }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details: Vec<&str> =
            self.heuristic.iter().chain(&self.store).map(String::as_str).collect();
        match details.join(", ").as_str() {
            "" => f.pad(&self.algorithm),
            details => f.pad(&format!("{} ({details})", self.algorithm)),
        }
    }
}

/// A capability that an engine needs and that the problem lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Missing {
    /// Every move must cost [`Unit`](crate::Unit).
    UnitCosts,
    /// [`Predecessors`](crate::Predecessors).
    Predecessors,
    /// [`Goals`](crate::Goals).
    Goals,
    /// [`Informed`](crate::Informed), or a heuristic given to the lineup.
    Heuristic,
    /// A heuristic that claims consistency.
    Consistency,
    /// [`Distance`](crate::Distance).
    Distance,
    /// Costs that are [`Scalar`](crate::Scalar).
    ScalarCosts,
}

impl Missing {
    /// Returns advice on how to add the capability to a problem.
    pub fn advice(self) -> &'static str {
        match self {
            Self::UnitCosts => "set `Cost = Unit`, or wrap the space in `unweighted(…)`",
            Self::Predecessors => {
                "implement `Predecessors`, or wrap the space in `reversible(…)` if every move can be undone"
            }
            Self::Goals => "implement `Goals`, or give a `Space` its goal with `.goal(state)`",
            Self::Heuristic => "implement `Informed`, or add one with `.heuristic(…)`",
            Self::Consistency => "if the heuristic is consistent, make `is_consistent` return true",
            Self::Distance => "implement `Distance`",
            Self::ScalarCosts => "implement `Scalar` for the cost",
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::UnitCosts => "needs unit costs",
            Self::Predecessors => "needs predecessors",
            Self::Goals => "needs listed goals",
            Self::Heuristic => "needs a heuristic",
            Self::Consistency => "needs a consistent heuristic",
            Self::Distance => "needs a distance between states",
            Self::ScalarCosts => "needs costs that are single numbers",
        })
    }
}

impl std::error::Error for Missing {}

/// A whole search, as a lineup holds it.
pub type Local<'a, S, O> = dyn Fn(Search<&S, O>) -> ReportOf<S> + 'a;

/// A whole search, as a lineup that can be sent to other threads holds it.
pub type Sendable<'a, S, O> = dyn Fn(Search<&S, O>) -> ReportOf<S> + Send + Sync + 'a;

/// One algorithm in a [`Lineup`](super::Lineup).
pub struct Entrant<'a, S: Problem, O = (), F: ?Sized = Local<'a, S, O>> {
    pub(super) label: Label,
    pub(super) search: Result<Box<F>, Missing>,
    pub(super) profile: Option<&'static Profile>,
    pub(super) guarantee: Guarantee,
    pub(super) table_time: Duration,
    /// The reason why the tables of its heuristic could not be built.
    pub(super) stopped: Option<StopReason>,
    pub(super) types: PhantomData<fn(*const S, O) -> &'a ()>,
}

impl<S: Problem, O, F: Fn(Search<&S, O>) -> ReportOf<S> + ?Sized> Entrant<'_, S, O, F> {
    pub(super) fn new(
        name: &str,
        profile: Option<&'static Profile>,
        search: Result<Box<F>, Missing>,
    ) -> Self {
        let (label, guarantee, table_time) =
            (Label::new(name, None), Guarantee::None, Duration::ZERO);
        Self { label, search, profile, guarantee, table_time, stopped: None, types: PhantomData }
    }

    /// Returns whether the entrant uses a heuristic. That includes an engine whose heuristic is optional, if its
    /// guarantee depends on one.
    pub(super) fn is_informed(&self) -> bool {
        self.profile.is_some_and(|profile| profile.is_informed)
            || self.guarantee == Guarantee::OptimalIfAdmissible
    }

    /// Fills in the unset `limits` with a comparison's default budget, so that no entrant can run forever.
    pub(super) fn budgeted(&self, limits: Limits) -> Limits {
        let mut budget = Limits { memory: Some(2_000_000_000), ..Limits::default() };
        if limits.time.is_none() && limits.expansions.is_none() {
            budget.time = Some(Duration::from_secs(10));
            // An engine with no visited set can revisit states for a long time, so it gets fewer expansions. Moves in
            // place are fast, so they get more.
            budget.expansions = self.profile.map(|profile| match profile.keeps {
                Keeps::Visited => 10_000_000,
                Keeps::Path => 2_000_000,
                Keeps::Board => 100_000_000,
            });
        }
        limits.or(budget)
    }

    /// Returns the description of its algorithm. An entrant from `with_custom` has none.
    pub fn profile(&self) -> Option<&'static Profile> {
        self.profile
    }

    /// Returns the guarantee on its paths. This is [`Guarantee::None`] unless it is an engine that can run.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// Returns its name.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// Returns the capability that it needs and the problem lacks, if there is one.
    pub fn missing(&self) -> Option<Missing> {
        self.search.as_ref().err().copied()
    }

    /// Runs the entrant. Only the limits of `search` apply, and not the default budget of a comparison.
    ///
    /// # Errors
    /// Returns the capability that the problem lacks, if the entrant cannot run.
    pub fn run(&self, search: Search<&S, O>) -> Result<ReportOf<S>, Missing> {
        let run = self.search.as_ref().map_err(|missing| *missing)?;
        let stopped =
            |reason| Report::new(Outcome::Stopped(reason), Guarantee::None, Stats::default());
        Ok(self.stopped.clone().map_or_else(|| run(search), stopped))
    }
}

impl<S: Problem, O, F: ?Sized> fmt::Debug for Entrant<'_, S, O, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("label", &self.label).finish_non_exhaustive()
    }
}
