//! A list of algorithms to choose from at run time.

use std::fmt;
use std::ops::{Deref, RangeInclusive};
use std::time::Duration;

use super::comparison::{Comparison, Row};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::observer::Observer;
use crate::report::{Outcome, ReportOf};
use crate::search::Search;
use crate::space::Problem;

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

/// One algorithm in a [`Lineup`].
pub struct Entrant<'a, S: Problem, O = ()> {
    pub(super) label: Label,
    pub(super) search: Result<BoxedSearch<'a, S, O>, Missing>,
    pub(super) budget: Limits,
    is_informed: bool,
    table_time: Duration,
}

impl<S: Problem, O> Entrant<'_, S, O> {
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

    /// Names the heuristic that it uses.
    pub fn name_heuristic(&mut self, name: impl Into<String>) -> &mut Self {
        self.label.heuristic = Some(name.into());
        self
    }
}

/// Algorithms for one type of problem, boxed as whole searches so that choosing among them costs
/// nothing a node.
///
/// [`lineup!`](crate::lineup) fills one with every engine; [`add`](Self::add) and
/// [`add_custom`](Self::add_custom) extend it. `O` is the observer that its searches take.
pub struct Lineup<'a, S: Problem, O = ()> {
    entrants: Vec<Entrant<'a, S, O>>,
    runs: RangeInclusive<usize>,
}

impl<'a, S: Problem, O: Observer<S>> Lineup<'a, S, O> {
    /// An empty lineup.
    pub fn new() -> Self {
        Self { entrants: Vec::new(), runs: 1..=1 }
    }

    /// Adds one of this crate's engines.
    pub fn add<E: Engine<S> + Clone + 'a>(&mut self, engine: E) -> &mut Entrant<'a, S, O> {
        let is_informed = engine.is_informed();
        let entrant = self.add_custom(E::NAME, move |search| search.run(engine.clone()));
        entrant.budget.expansions = Some(E::BUDGET);
        entrant.is_informed = is_informed;
        entrant
    }

    /// Puts `engine` in the place of the first entrant with its name, or else at the end.
    #[must_use]
    pub fn replace<E: Engine<S> + Clone + 'a>(mut self, engine: E) -> Self {
        let position = self.entrants.iter().position(|entrant| entrant.label.algorithm == E::NAME);
        self.add(engine);
        position.map(|position| self.entrants.swap_remove(position));
        self
    }

    /// Adds an algorithm of your own. It should keep to [`Search::current_limits`].
    pub fn add_custom(
        &mut self,
        name: &str,
        search: impl Fn(Search<&S, O>) -> ReportOf<S> + 'a,
    ) -> &mut Entrant<'a, S, O> {
        self.push(name, Ok(Box::new(search)))
    }

    pub(super) fn push(
        &mut self,
        name: &str,
        search: Result<BoxedSearch<'a, S, O>, Missing>,
    ) -> &mut Entrant<'a, S, O> {
        let label = Label::new(name, None);
        let budget = Limits {
            time: Some(Duration::from_secs(10)),
            memory: Some(2_000_000_000),
            ..Limits::default()
        };
        self.entrants.push_mut(Entrant {
            label,
            search,
            budget,
            is_informed: false,
            table_time: Duration::ZERO,
        })
    }

    /// Names the heuristic of every engine that uses one and has no name for it yet.
    #[must_use]
    pub fn name_heuristic(mut self, name: &str) -> Self {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.is_informed) {
            entrant.label.heuristic.get_or_insert_with(|| name.into());
        }
        self
    }

    /// Says that the heuristic's tables took this long to make, for every engine that uses one. A
    /// comparison shows it apart from the time of the search.
    #[must_use]
    pub fn table_time(mut self, time: Duration) -> Self {
        let informed = self.entrants.iter_mut().filter(|entrant| entrant.is_informed);
        informed.for_each(|entrant| entrant.table_time = time);
        self
    }

    /// Names the store of every entrant.
    #[must_use]
    pub fn name_store(mut self, name: &str) -> Self {
        self.entrants.iter_mut().for_each(|entrant| entrant.label.store = Some(name.into()));
        self
    }

    /// Adds each entrant of `other` whose label is new, after those of the same algorithm. With a
    /// lineup for each heuristic or store, that sets them side by side.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        for entrant in other.entrants {
            if self.entrants.iter().all(|known| known.label != entrant.label) {
                let kin = self
                    .entrants
                    .iter()
                    .rposition(|known| known.label.algorithm == entrant.label.algorithm);
                self.entrants.insert(kin.map_or(self.entrants.len(), |last| last + 1), entrant);
            }
        }
        self
    }

    /// Has a comparison time each search that ends by itself this many times: the least number
    /// always, and up to the greatest for as long as the runs have taken under 10 ms together.
    #[must_use]
    pub fn repeat(self, runs: RangeInclusive<usize>) -> Self {
        Self { runs, ..self }
    }

    /// The entrants, in order.
    pub fn entrants(&self) -> &[Entrant<'a, S, O>] {
        &self.entrants
    }

    /// The first entrant that runs this algorithm.
    pub fn get(&self, algorithm: &str) -> Option<&Entrant<'a, S, O>> {
        self.entrants.iter().find(|entrant| entrant.label.algorithm == algorithm)
    }

    /// Drops the entrants that `keep` rejects.
    pub fn retain(&mut self, keep: impl FnMut(&Entrant<'a, S, O>) -> bool) {
        self.entrants.retain(keep);
    }
}

impl<S: Problem> Lineup<'_, S> {
    /// Runs every entrant on `search`, one after another.
    ///
    /// So that none can hang the table, each has a budget: 2 GB unless the search has a memory
    /// limit and, unless it limits time or expansions, 10 seconds and 10 million expansions
    /// (2 million for engines that keep no visited set, but 100 million for IDA* in place).
    pub fn compare<P: Deref<Target = S>>(&self, search: &Search<P>) -> Comparison<S> {
        const SHORT: Duration = Duration::from_millis(10);
        let row = |entrant: &Entrant<'_, S>| {
            let mut search = search.reborrow();
            let mut budget = entrant.budget.clone();
            if search.limits.time.is_some() || search.limits.expansions.is_some() {
                (budget.time, budget.expansions) = (None, None);
            }
            search.limits = search.limits.or(budget);
            let mut report = entrant.run(search.clone());
            let mut times = Vec::from_iter(report.iter().map(|report| report.stats.elapsed));
            let has_ended = |report: &ReportOf<S>| !matches!(report.outcome, Outcome::Stopped(_));
            while report.as_ref().is_ok_and(has_ended)
                && times.len()
                    < if times.iter().sum::<Duration>() < SHORT {
                        *self.runs.end()
                    } else {
                        *self.runs.start()
                    }
                && let Some(again) = entrant.run(search.clone()).ok().filter(has_ended)
            {
                times.push(again.stats.elapsed);
            }
            let (runs, middle) = (times.len(), median(&mut times));
            times.iter_mut().for_each(|time| *time = time.abs_diff(middle));
            report.iter_mut().for_each(|report| report.stats.elapsed = middle);
            let Entrant { label, table_time, .. } = entrant;
            Row {
                label: label.clone(),
                report,
                runs,
                spread: median(&mut times),
                table_time: *table_time,
            }
        };
        Comparison { rows: self.entrants.iter().map(row).collect() }
    }
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

impl<S: Problem, O: Observer<S>> Default for Lineup<'_, S, O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Problem, O> fmt::Debug for Lineup<'_, S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entrants.iter().map(Entrant::label)).finish()
    }
}

impl<S: Problem, O> std::fmt::Debug for Entrant<'_, S, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entrant").field("label", &self.label).finish_non_exhaustive()
    }
}
