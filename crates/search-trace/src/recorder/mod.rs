//! The observer that makes a [`Trace`].

mod ending;

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::ops::Deref;

use search_core::kernel::Profile;
use search_core::prelude::*;
use search_core::{CostOf, Engine, EventKind, EventOf, Observer, ReportOf};

use crate::picture::{Picture, Tone};
use crate::tape::Tape;
use crate::trace::{Shown, Trace};

/// The most cells in all of a trace's pictures, which keeps a page to a size that browsers open.
const MAX_CELLS: usize = 2_000_000;

type Hook<'a, T, Output> = Box<dyn Fn(&T) -> Output + 'a>;
/// From a path's cost, if there is a path, to the puzzle's own answer.
type Answer<'a, C> = Hook<'a, Option<C>, (String, String)>;

/// Records searches on the space `S`. One recorder can make several traces, as for a race.
#[must_use]
pub struct Recorder<'a, S: StateSpace> {
    show_state: Hook<'a, S::State, String>,
    show_action: Hook<'a, S::Action, String>,
    draw: Option<Hook<'a, S::State, Picture>>,
    /// A cost as a number, and as people are to read it if that differs.
    cost_number: Hook<'a, CostOf<S>, String>,
    cost_text: Option<Hook<'a, CostOf<S>, String>>,
    answer: Option<Answer<'a, CostOf<S>>>,
    map: Option<Map<'a, S::State>>,
    graph: Option<Vec<S::State>>,
    goals: Vec<S::State>,
    max_events: usize,
    max_bytes: usize,
    tape: Tape<S>,
}

struct Map<'a, State> {
    size: [usize; 2],
    tone: Box<dyn Fn([usize; 2]) -> Tone + 'a>,
    place: Hook<'a, State, [usize; 2]>,
}

impl<'a, S: StateSpace> Recorder<'a, S> {
    /// A recorder that shows states and actions through `Debug`.
    pub fn new() -> Self
    where
        S: StateSpace<State: Debug + 'a, Action: Debug + 'a>,
    {
        Self::showing(unquoted, unquoted)
    }

    /// A recorder that shows states through `Display`, and actions through `Debug`.
    pub fn display() -> Self
    where
        S: StateSpace<State: Display, Action: Debug + 'a>,
    {
        Self::showing(|state| state.to_string(), unquoted)
    }

    /// A recorder that shows states and actions as these functions write them.
    pub fn showing(
        state: impl Fn(&S::State) -> String + 'a,
        action: impl Fn(&S::Action) -> String + 'a,
    ) -> Self {
        let tape = Tape::new();
        Self {
            show_state: Box::new(state),
            show_action: Box::new(action),
            draw: None,
            cost_number: Box::new(|cost| format!("{cost:?}")),
            cost_text: None,
            answer: None,
            map: None,
            graph: None,
            goals: Vec::new(),
            max_events: 50_000,
            max_bytes: usize::MAX,
            tape,
        }
    }

    /// Draws states on the page with this.
    pub fn draw(self, draw: impl Fn(&S::State) -> Picture + 'a) -> Self {
        Self { draw: Some(Box::new(draw)), ..self }
    }

    /// Draws the search on a map in place of a tree. The map has `size` columns and rows, `tone` says
    /// how the cell in a column and a row looks, and `place` says where a state is.
    pub fn on_map(
        self,
        size: [usize; 2],
        tone: impl Fn([usize; 2]) -> Tone + 'a,
        place: impl Fn(&S::State) -> [usize; 2] + 'a,
    ) -> Self {
        Self { map: Some(Map { size, tone: Box::new(tone), place: Box::new(place) }), ..self }
    }

    /// Draws the search on the whole graph of these states, with every move and its cost, in place of a tree. That suits
    /// up to about 40.
    pub fn on_graph(self, states: impl IntoIterator<Item = S::State>) -> Self {
        Self { graph: Some(states.into_iter().collect()), ..self }
    }

    /// Marks these goals on a map or a graph even if the search does not reach them.
    pub fn toward(self, goals: impl IntoIterator<Item = S::State>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self }
    }

    /// Gives the puzzle's own answer for a path of some cost, as a number and in words: `("2", "depth 2")`. It is
    /// given `None` for a search with no start, which then counts as solved.
    pub fn answer(self, answer: impl Fn(&Option<CostOf<S>>) -> (String, String) + 'a) -> Self {
        Self { answer: Some(Box::new(answer)), ..self }
    }

    /// Writes costs for people with this, in place of `Debug`. In JSON the costs remain numbers.
    pub fn show_costs(self, show: impl Fn(&CostOf<S>) -> String + 'a) -> Self {
        Self { cost_text: Some(Box::new(show)), ..self }
    }

    /// Converts each cost to the number that it stands for, written in decimal digits. Use this for fixed-point costs.
    pub fn convert_costs(self, digits: impl Fn(&CostOf<S>) -> String + 'a) -> Self {
        Self { cost_number: Box::new(digits), ..self }
    }

    /// Keeps this many events: 50,000 unless set. The search goes on unrecorded past them, as far
    /// as its own limits allow.
    pub fn max_events(self, max_events: usize) -> Self {
        Self { max_events, ..self }
    }

    /// Also cuts a recording where it and any one rendering of it would take about this many bytes.
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Runs `search` with `engine`, and returns what happened.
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

    /// [`record`](Self::record) for an engine chosen at run time: `run` gets the search with this
    /// recorder as its observer, and runs the engine that is called `algorithm`.
    ///
    /// # Errors
    /// The error from `run`.
    pub fn try_record<P: Deref<Target = S>, E>(
        &mut self,
        algorithm: &str,
        search: Search<P>,
        run: impl FnOnce(Search<&S, &mut Self>) -> Result<ReportOf<S>, E>,
    ) -> Result<Trace, E> {
        self.tape = Tape::new();
        let report = run(search.reborrow().observe(&mut *self))?;
        let tape = std::mem::replace(&mut self.tape, Tape::new());
        Ok(self.conclude(algorithm, tape, &search, &report))
    }

    /// Whether the recording has reached its limit, so that further events are only counted.
    pub fn is_full(&self) -> bool {
        self.tape.steps.len() >= self.max_events || self.tape.bytes >= self.max_bytes
    }

    fn show_cost(&self, cost: &CostOf<S>) -> String {
        self.cost_text.as_ref().unwrap_or(&self.cost_number)(cost)
    }

    /// `cells` is how many the pictures have so far.
    fn show(&self, state: &S::State, cells: usize) -> Shown {
        Shown {
            text: (self.show_state)(state),
            picture: self.draw.as_ref().filter(|_| cells < MAX_CELLS).map(|draw| draw(state)),
            place: self.map.as_ref().map(|map| (map.place)(state)),
        }
    }
}

/// `Debug` text, without the quotes round a plain string, and with nothing for `()`.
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
        self.tape.profile = Some(*profile);
    }

    fn observe(&mut self, event: EventOf<'_, S>) {
        let tape = &mut self.tape;
        tape.events += 1;
        if let Some(Map { place, .. }) = &self.map {
            let (kind, place) = ((event.kind, event.side), place(event.state));
            tape.wave.record(kind, event.action.is_some(), place, self.max_bytes);
        }
        if self.is_full() {
            return;
        }
        let state =
            self.tape.states.get_index_of(event.state).unwrap_or_else(|| {
                self.tape.add(event.state, self.show(event.state, self.tape.cells))
            });
        let action = event.action.map(&self.show_action);
        let show_cost = self.cost_text.as_ref().unwrap_or(&self.cost_number);
        let step = self.tape.record(state, &event, action, show_cost);
        if self.cost_text.is_some() {
            let costs = [Some(event.cost), event.estimate, event.priority];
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
