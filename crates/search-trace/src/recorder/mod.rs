//! The observer that records a search as a [`Trace`].

mod event_log;
mod finish;
mod symmetry;

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::ops::Deref;

use event_log::EventLog;
use search_core::kernel::Profile;
use search_core::prelude::*;
use search_core::{CostOf, Engine, EventKind, EventOf, Observer, ReportOf};

use crate::colour::Tone;
use crate::picture::Picture;
use crate::trace::{StateView, Trace};

/// The maximum total number of cells in a trace's pictures. It keeps a page small enough for a browser to open.
const MAX_CELLS: usize = 2_000_000;

type Callback<'a, T, Output> = Box<dyn Fn(&T) -> Output + 'a>;
/// Converts the cost of a path, if there is a path, to the puzzle's answer as digits and in words.
type Answer<'a, C> = Callback<'a, Option<C>, (String, String)>;

/// Records searches on the space `S`. One recorder can record several searches, for example to race them on one page.
#[must_use]
pub struct Recorder<'a, S: StateSpace> {
    show_state: Callback<'a, S::State, String>,
    show_action: Callback<'a, S::Action, String>,
    draw: Option<Callback<'a, S::State, Picture>>,
    /// Writes a cost as a number.
    cost_number: Callback<'a, CostOf<S>, String>,
    /// Writes a cost for people to read, if that form differs from the number.
    cost_text: Option<Callback<'a, CostOf<S>, String>>,
    answer: Option<Answer<'a, CostOf<S>>>,
    /// The lowest estimate that means that no goal can be reached.
    dead_end: Option<CostOf<S>>,
    map_costs: Option<Box<dyn Fn([usize; 2]) -> u32 + 'a>>,
    map: Option<Map<'a, S::State>>,
    graph: Option<Vec<S::State>>,
    goals: Vec<S::State>,
    max_events: usize,
    max_bytes: usize,
    log: EventLog<S>,
}

struct Map<'a, State> {
    size: [usize; 2],
    tone: Box<dyn Fn([usize; 2]) -> Tone + 'a>,
    place: Callback<'a, State, [usize; 2]>,
}

impl<'a, S: StateSpace> Recorder<'a, S> {
    /// Creates a recorder that shows states and actions with `Debug`.
    pub fn new() -> Self
    where
        S: StateSpace<State: Debug + 'a, Action: Debug + 'a>,
    {
        Self::showing(unquoted, unquoted)
    }

    /// Creates a recorder that shows states with `Display` and actions with `Debug`.
    pub fn display() -> Self
    where
        S: StateSpace<State: Display, Action: Debug + 'a>,
    {
        Self::showing(|state| state.to_string(), unquoted)
    }

    /// Creates a recorder that shows states and actions with the given functions.
    pub fn showing(
        state: impl Fn(&S::State) -> String + 'a,
        action: impl Fn(&S::Action) -> String + 'a,
    ) -> Self {
        let log = EventLog::new();
        Self {
            show_state: Box::new(state),
            show_action: Box::new(action),
            draw: None,
            cost_number: Box::new(|cost| format!("{cost:?}")),
            cost_text: None,
            answer: None,
            dead_end: None,
            map_costs: None,
            map: None,
            graph: None,
            goals: Vec::new(),
            max_events: 50_000,
            max_bytes: usize::MAX,
            log,
        }
    }

    /// Sets the function that draws a state on the page.
    pub fn draw(self, draw: impl Fn(&S::State) -> Picture + 'a) -> Self {
        Self { draw: Some(Box::new(draw)), ..self }
    }

    /// Draws the search on a map instead of as a tree.
    ///
    /// `size` is the number of columns and rows. `tone` returns the style of the cell at a column and row. `place`
    /// returns the column and row of a state.
    pub fn on_map(
        self,
        size: [usize; 2],
        tone: impl Fn([usize; 2]) -> Tone + 'a,
        place: impl Fn(&S::State) -> [usize; 2] + 'a,
    ) -> Self {
        Self { map: Some(Map { size, tone: Box::new(tone), place: Box::new(place) }), ..self }
    }

    /// Sets the cost of entering each cell of the [map](Self::on_map). The page writes every cost above 1 in its cell.
    pub fn map_costs(self, cost: impl Fn([usize; 2]) -> u32 + 'a) -> Self {
        Self { map_costs: Some(Box::new(cost)), ..self }
    }

    /// Declares that the heuristic returns at least `estimate` only for a state from which no goal can be reached. The
    /// trace shows such an estimate as ∞.
    pub fn dead_end_estimate(self, estimate: CostOf<S>) -> Self {
        Self { dead_end: Some(estimate), ..self }
    }

    /// Draws the search on the graph of these states instead of as a tree. The page shows every edge with its cost,
    /// which works well for up to about 40 states.
    pub fn on_graph(self, states: impl IntoIterator<Item = S::State>) -> Self {
        Self { graph: Some(states.into_iter().collect()), ..self }
    }

    /// Marks these goals on a map or a graph even if the search does not reach them.
    pub fn toward(self, goals: impl IntoIterator<Item = S::State>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self }
    }

    /// Sets the function that converts the cost of a path to the puzzle's answer.
    ///
    /// The function returns the answer as a number and in words, such as `("2", "depth 2")`. If a search has no start,
    /// the function receives `None` and the search counts as solved.
    pub fn answer(self, answer: impl Fn(&Option<CostOf<S>>) -> (String, String) + 'a) -> Self {
        Self { answer: Some(Box::new(answer)), ..self }
    }

    /// Sets the function that writes costs for people to read. The default is `Debug`. In JSON, costs remain numbers.
    pub fn show_costs(self, show: impl Fn(&CostOf<S>) -> String + 'a) -> Self {
        Self { cost_text: Some(Box::new(show)), ..self }
    }

    /// Sets the function that converts a cost to the decimal number that it represents. Use this for fixed-point costs.
    pub fn convert_costs(self, digits: impl Fn(&CostOf<S>) -> String + 'a) -> Self {
        Self { cost_number: Box::new(digits), ..self }
    }

    /// Sets the maximum number of events to record. The default is 50,000. After that many events, the search continues
    /// until it ends or reaches one of its own limits.
    pub fn max_events(self, max_events: usize) -> Self {
        Self { max_events, ..self }
    }

    /// Sets an approximate limit on the memory that the recording and one rendering of it use together.
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Runs `search` with `engine`, and returns the trace.
    pub fn record<P: Deref<Target = S>, E: Engine<S>>(
        &mut self,
        search: Search<P>,
        engine: E,
    ) -> Trace
    where
        S: Problem,
    {
        let Ok(trace) = self
            .try_record(E::PROFILE.name, search, |search| Ok::<_, Infallible>(search.run(engine)));
        trace
    }

    /// Records a search whose engine is chosen at run time.
    ///
    /// `run` receives the search with this recorder as its observer, and must run the engine. `algorithm` is the name
    /// that the trace shows.
    ///
    /// # Errors
    /// Returns any error that `run` returns.
    pub fn try_record<P: Deref<Target = S>, E>(
        &mut self,
        algorithm: &str,
        search: Search<P>,
        run: impl FnOnce(Search<&S, &mut Self>) -> Result<ReportOf<S>, E>,
    ) -> Result<Trace, E> {
        self.log = EventLog::new();
        let report = run(search.reborrow().observe(&mut *self))?;
        let log = std::mem::replace(&mut self.log, EventLog::new());
        Ok(self.finish(algorithm, log, &search, &report))
    }

    /// Returns whether the recording has reached a limit. Further events are counted but not stored.
    pub fn is_full(&self) -> bool {
        self.log.steps.len() >= self.max_events || self.log.bytes >= self.max_bytes
    }

    fn show_cost(&self, cost: &CostOf<S>) -> String {
        self.cost_text.as_ref().unwrap_or(&self.cost_number)(cost)
    }

    /// Builds the view of a state. `cells` is the number of cells in the pictures so far.
    fn show(&self, state: &S::State, cells: usize) -> StateView {
        StateView {
            text: (self.show_state)(state),
            picture: self.draw.as_ref().filter(|_| cells < MAX_CELLS).map(|draw| draw(state)),
            place: self.map.as_ref().map(|map| (map.place)(state)),
        }
    }
}

/// Returns the `Debug` text of a value. A plain string loses its quotes, and `()` becomes an empty string.
fn unquoted(value: &impl Debug) -> String {
    let text = format!("{value:?}");
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(inner) if !inner.contains(['"', '\\']) => inner.into(),
        _ if text == "()" => String::new(),
        _ => text,
    }
}

impl<S: StateSpace> Observer<S> for Recorder<'_, S> {
    fn on_begin(&mut self, profile: &Profile) {
        self.log.profile = Some(*profile);
    }

    fn observe(&mut self, event: EventOf<'_, S>) {
        let log = &mut self.log;
        log.events += 1;
        if event.kind == EventKind::Goal {
            log.goal_cost = Some(event.cost);
        }
        if let Some(Map { place, .. }) = &self.map {
            let (kind, place) = ((event.kind, event.side), place(event.state));
            log.wavefront.record(kind, event.action.is_some(), place, self.max_bytes);
        }
        if self.is_full() {
            return;
        }
        let state =
            self.log.states.get_index_of(event.state).unwrap_or_else(|| {
                self.log.add(event.state, self.show(event.state, self.log.cells))
            });
        let action = event.action.map(&self.show_action);
        let is_infinite = |cost: &CostOf<S>| self.dead_end.is_some_and(|lowest| *cost >= lowest);
        let show_finite = self.cost_text.as_ref().unwrap_or(&self.cost_number);
        let show_cost =
            |cost: &CostOf<S>| if is_infinite(cost) { "∞".into() } else { show_finite(cost) };
        let step = self.log.record(state, &event, action, show_cost);
        let costs = [Some(event.cost), event.estimate, event.priority];
        if self.cost_text.is_some() || costs.iter().flatten().any(is_infinite) {
            step.numbers = Some(Box::new(costs.map(|cost| cost.as_ref().map(&self.cost_number))));
        }
        let answer = self.answer.as_ref().filter(|_| event.kind == EventKind::Goal);
        step.answer = answer.map(|answer| answer(&Some(event.cost)).1);
    }
}

impl<'a, S: StateSpace<State: Debug + 'a, Action: Debug + 'a>> Default for Recorder<'a, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: StateSpace> Debug for Recorder<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("max_events", &self.max_events).finish_non_exhaustive()
    }
}
