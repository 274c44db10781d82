//! Everything that is known about an instance, with the problem's types hidden.

use search_core::pattern::Builder;
use search_core::{Goals, Limits, Search};

use super::any::{AnyCost, AnySpace, AnyState};
use super::capabilities::Capabilities;
use super::engines::Engines;
use super::heuristics::NamedHeuristic;
use super::style::Style;
use crate::instance::{Source, Stage};

/// The weight of weighted A*, unless the user or a hint gives another.
pub(super) const DEFAULT_WEIGHT: f64 = 2.0;

/// A value that is computed from the problem only when it is needed.
type Lazy<C, T> = Box<dyn Fn(&AnySpace<C>) -> T + Send>;
type Planner<C> = Box<dyn Fn(&AnySpace<C>, &Builder) -> Vec<Stage> + Send>;
type ExtraEngines<C> = Box<dyn for<'a> Fn(&'a AnySpace<C>) -> Engines<'a, C> + Send>;

/// The contents of a [`Model`](crate::Model). Only the cost type `C` is still visible.
pub(super) struct ErasedModel<C: AnyCost> {
    pub space: AnySpace<C>,
    /// If there is no start, there is nothing to search. The instance then counts as solved, with the answer 0.
    pub starts: Vec<AnyState>,
    pub capabilities: Capabilities<C>,
    pub style: Style<C>,
    pub title: Option<String>,
    pub source: Source,
    pub identity: Option<Lazy<C, String>>,
    pub explanation: Option<Lazy<C, Option<String>>>,
    pub findings: Option<Lazy<C, Vec<String>>>,
    /// The first heuristic is the default.
    pub heuristics: Vec<NamedHeuristic<C>>,
    pub extra_engines: Vec<ExtraEngines<C>>,
    pub preferred: Option<Lazy<C, &'static str>>,
    pub first_try: Option<Lazy<C, Stage>>,
    pub planner: Option<Planner<C>>,
    // The remaining fields hold the hints.
    pub inexact_heuristic: Option<&'static str>,
    pub inexact_weight: f64,
    pub reaches_every_rank: bool,
    pub ranks_are_map_cells: bool,
    pub explored: Option<AnySpace<C>>,
}

impl<C: AnyCost> ErasedModel<C> {
    #[inline(never)]
    pub fn new(
        mut space: AnySpace<C>,
        starts: Vec<AnyState>,
        mut capabilities: Capabilities<C>,
        style: Style<C>,
    ) -> Self {
        capabilities.preparations.iter().for_each(|prepare| prepare(&mut space));
        Self {
            space,
            starts,
            heuristics: Vec::from_iter(capabilities.own.take().map(NamedHeuristic::own)),
            capabilities,
            style,
            title: None,
            source: Source::default(),
            identity: None,
            explanation: None,
            findings: None,
            extra_engines: Vec::new(),
            preferred: None,
            first_try: None,
            planner: None,
            inexact_heuristic: None,
            inexact_weight: DEFAULT_WEIGHT,
            reaches_every_rank: false,
            ranks_are_map_cells: false,
            explored: None,
        }
    }

    /// Returns a search from the instance's starts.
    pub fn search(&self, limits: &Limits) -> Search<&AnySpace<C>> {
        Search::from_starts(&self.space, self.starts.clone()).limits(limits.clone())
    }

    /// Returns the text of a state.
    pub fn text(&self, state: &AnyState) -> String {
        (self.style.state)(&self.space, state)
    }

    /// Returns the goals, or the first 100,000 if there are more.
    pub fn goals(&self) -> Vec<AnyState> {
        const MAX_GOALS: usize = 100_000;
        Goals::goals(&self.space).into_iter().take(MAX_GOALS).collect()
    }

    /// Returns the names of the heuristics. The first is the default.
    pub fn heuristic_names(&self) -> Vec<&'static str> {
        self.heuristics.iter().map(|named| named.name).collect()
    }
}
