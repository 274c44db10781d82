//! The observer that makes a [`Trace`].

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::ops::Deref;

use search_core::kernel::Profile;
use search_core::prelude::*;
use search_core::{CostOf, Engine, EventOf, Observer, ReportOf};

use crate::backdrop::Backdrop;
use crate::picture::{Picture, Tone};
use crate::status::Status;
use crate::symmetry;
use crate::tape::Tape;
use crate::trace::{Shown, Trace};

/// The most cells in all of a trace's pictures, which keeps a page to a size that browsers open.
const MAX_CELLS: usize = 2_000_000;

type Hook<'a, T, Output> = Box<dyn Fn(&T) -> Output + 'a>;

/// Records searches on the space `S`. One recorder can make several traces, as for a race.
#[must_use]
pub struct Recorder<'a, S: StateSpace> {
    show_state: Hook<'a, S::State, String>,
    show_action: Hook<'a, S::Action, String>,
    draw: Option<Hook<'a, S::State, Picture>>,
    show_cost: Hook<'a, CostOf<S>, String>,
    map: Option<Map<'a, S::State>>,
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
            show_cost: Box::new(|cost| format!("{cost:?}")),
            map: None,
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

    /// Writes costs with this, in place of `Debug`.
    pub fn show_costs(self, show: impl Fn(&CostOf<S>) -> String + 'a) -> Self {
        Self { show_cost: Box::new(show), ..self }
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
            .try_record(engine.name(), search, |search| Ok::<_, Infallible>(search.run(engine)));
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
        let Tape { states, mut shown, mut steps, is_truncated, profile, .. } =
            std::mem::replace(&mut self.tape, Tape::new());
        let real = symmetry::real_states(&search, &states, &mut steps, &self.show_action);
        for (shown, real) in
            shown.iter_mut().zip(&real).filter_map(|(shown, real)| Some((shown, real.as_ref()?)))
        {
            shown.text = (self.show_state)(real);
            shown.picture = shown.picture.take().and(self.draw.as_ref()).map(|draw| draw(real));
        }

        let recorded = |state: &S::State| {
            let mut stored = state.clone();
            search.space().canonicalize(&mut stored);
            states.get_index_of(&stored)
        };
        let path = report
            .path()
            .map_or(Vec::new(), |path| path.states().iter().map_while(recorded).collect());
        let (status, mut summary) = match &report.outcome {
            Outcome::Found(path) => (
                Status::Solved,
                format!(
                    "Found a path of cost {} ({}).",
                    (self.show_cost)(&path.cost()),
                    report.guarantee
                ),
            ),
            Outcome::Unreachable if search.starts().is_empty() => {
                (Status::Unsolvable, "There is no start, and so nothing to search.".into())
            }
            Outcome::Unreachable if steps.is_empty() && report.stats.expanded == 0 => {
                (Status::Unsolvable, "No path exists, and it takes no search to prove it.".into())
            }
            Outcome::Unreachable => {
                (Status::Unsolvable, "No path exists: nothing is left to try.".into())
            }
            Outcome::Stopped(reason) => (Status::Stopped, format!("Stopped: {reason}.")),
        };
        if profile.is_none() && report.stats.expanded > 0 {
            summary += " The algorithm is not written on the kernel, so it reported no events.";
        }
        let backdrop = self.map.as_ref().map(|Map { size, tone, place }| {
            Backdrop::new(
                *size,
                tone,
                states
                    .iter()
                    .zip(&real)
                    .map(|(stored, real)| place(real.as_ref().unwrap_or(stored)))
                    .collect(),
            )
        });
        Ok(Trace {
            algorithm: algorithm.into(),
            profile,
            states: shown,
            backdrop,
            steps,
            path,
            status,
            summary,
            stats: report.stats,
            is_truncated,
        })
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
        if tape.steps.len() >= self.max_events || tape.bytes >= self.max_bytes {
            tape.is_truncated = true;
            return;
        }
        let state = tape.number(event.state, |cells| {
            let draw = self.draw.as_ref().filter(|_| cells < MAX_CELLS);
            Shown {
                text: (self.show_state)(event.state),
                picture: draw.map(|draw| draw(event.state)),
            }
        });
        tape.record(state, &event, event.action.map(&self.show_action), &self.show_cost);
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
