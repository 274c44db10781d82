//! One algorithm of a lineup: its name, and a way to run it or the reason why there is none.

use std::fmt;
use std::time::Duration;

use crate::engine::Engine;
use crate::limits::Limits;
use crate::observer::Observer;
use crate::report::{Guarantee, Outcome, Report, ReportOf, Stats};
use crate::search::Search;
use crate::space::Problem;
use crate::stop::StopReason;

/// What an entrant is called.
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
    /// The label of an algorithm with this heuristic, or with none.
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

/// The capability for lack of which an engine cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Missing {
    /// Every move costing [`Unit`](crate::Unit).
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

type BoxedSearch<'a, S, O> = Box<dyn Fn(Search<&S, O>) -> ReportOf<S> + 'a>;

/// One algorithm in a [`Lineup`](super::Lineup).
pub struct Entrant<'a, S: Problem, O = ()> {
    pub(super) label: Label,
    search: Result<BoxedSearch<'a, S, O>, Missing>,
    /// The expansions that it gets in a comparison with no limits.
    budget: Option<u64>,
    pub(super) is_informed: bool,
    pub(super) table_time: Duration,
}

impl<'a, S: Problem, O> Entrant<'a, S, O> {
    pub(super) fn new(name: &str, search: Result<BoxedSearch<'a, S, O>, Missing>) -> Self {
        let label = Label::new(name, None);
        Self { label, search, budget: None, is_informed: false, table_time: Duration::ZERO }
    }

    pub(super) fn of<E: Engine<S> + Clone + 'a>(engine: E) -> Self
    where
        O: Observer<S>,
    {
        let is_informed = engine.is_informed();
        let plain = Self::new(E::NAME, Ok(Box::new(move |search| search.run(engine.clone()))));
        Self { budget: Some(E::BUDGET), is_informed, ..plain }
    }

    pub(super) fn skipped(name: &str, missing: Missing, is_informed: bool) -> Self {
        Self { is_informed, ..Self::new(name, Err(missing)) }
    }

    /// Has it report `reason` and search nothing.
    pub(super) fn stop(&mut self, reason: StopReason) {
        if let Ok(search) = &mut self.search {
            let outcome = move || Outcome::Stopped(reason.clone());
            *search = Box::new(move |_| Report::new(outcome(), Guarantee::None, Stats::default()));
        }
    }

    /// `limits`, with what a comparison adds so that no entrant can hang it.
    pub(super) fn budgeted(&self, limits: Limits) -> Limits {
        let mut budget = Limits { memory: Some(2_000_000_000), ..Limits::default() };
        if limits.time.is_none() && limits.expansions.is_none() {
            (budget.time, budget.expansions) = (Some(Duration::from_secs(10)), self.budget);
        }
        limits.or(budget)
    }

    /// Its name.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What keeps it from running, if anything.
    pub fn missing(&self) -> Option<Missing> {
        self.search.as_ref().err().copied()
    }

    /// Runs it under the limits of `search` alone.
    ///
    /// # Errors
    /// The capability that the problem lacks.
    pub fn run(&self, search: Search<&S, O>) -> Result<ReportOf<S>, Missing> {
        self.search.as_ref().map(|run| run(search)).map_err(|missing| *missing)
    }
}

impl<S: Problem, O> fmt::Debug for Entrant<'_, S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("label", &self.label).finish_non_exhaustive()
    }
}
