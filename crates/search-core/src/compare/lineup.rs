//! A list of algorithms to choose from at run time.

use std::fmt;
use std::ops::Deref;
use std::time::Duration;

use super::comparison::{Comparison, Row};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::observer::Observer;
use crate::report::ReportOf;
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
}

impl Label {
    /// The label of an algorithm with this heuristic, or with none.
    pub fn new(algorithm: &str, heuristic: Option<&str>) -> Self {
        Self { algorithm: algorithm.into(), heuristic: heuristic.map(String::from) }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.heuristic {
            Some(heuristic) => f.pad(&format!("{} ({heuristic})", self.algorithm)),
            None => f.pad(&self.algorithm),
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
}

impl<'a, S: Problem, O: Observer<S>> Lineup<'a, S, O> {
    /// An empty lineup.
    pub fn new() -> Self {
        Self { entrants: Vec::new() }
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
        self.entrants.push_mut(Entrant { label, search, budget, is_informed: false })
    }

    /// Names the heuristic of every engine that uses one and has no name for it yet.
    #[must_use]
    pub fn name_heuristic(mut self, name: &str) -> Self {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.is_informed) {
            entrant.label.heuristic.get_or_insert_with(|| name.into());
        }
        self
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
        let row = |entrant: &Entrant<'_, S>| {
            let mut search = search.reborrow();
            let mut budget = entrant.budget.clone();
            if search.limits.time.is_some() || search.limits.expansions.is_some() {
                (budget.time, budget.expansions) = (None, None);
            }
            search.limits = search.limits.or(budget);
            Row { label: entrant.label.clone(), report: entrant.run(search) }
        };
        Comparison { rows: self.entrants.iter().map(row).collect() }
    }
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
