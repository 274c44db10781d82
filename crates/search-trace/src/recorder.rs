//! The observer that makes a [`Trace`].

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::ops::Deref;

use indexmap::IndexSet;
use search_core::prelude::*;
use search_core::{CostOf, Engine, EventKind, EventOf, Observer, ReportOf};

use crate::backdrop::Backdrop;
use crate::picture::{Picture, Tone};
use crate::status::Status;
use crate::trace::{Discipline, Shown, Step, Trace};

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
    tape: Tape<S>,
}

struct Map<'a, State> {
    size: [usize; 2],
    tone: Box<dyn Fn([usize; 2]) -> Tone + 'a>,
    place: Hook<'a, State, [usize; 2]>,
}

/// What one search has done so far.
struct Tape<S: StateSpace> {
    discipline: Discipline,
    states: IndexSet<S::State, ahash::RandomState>,
    steps: Vec<Step>,
    sides: [Half<CostOf<S>>; 2],
    is_truncated: bool,
}

/// One side of a search.
struct Half<C> {
    /// The next state first.
    frontier: Vec<Waiting<C>>,
    /// The state being expanded, and its depth.
    current: Option<(usize, u32)>,
}

struct Waiting<C> {
    state: usize,
    depth: u32,
    /// The layer if that matters, then the priority, then the estimate.
    rank: (u32, Option<C>, Option<C>),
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
        let tape = Tape::new(Discipline::Queue);
        Self {
            show_state: Box::new(state),
            show_action: Box::new(action),
            draw: None,
            show_cost: Box::new(|cost| format!("{cost:?}")),
            map: None,
            max_events: 50_000,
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
        let discipline = Discipline::of(algorithm);
        self.tape = Tape::new(discipline);
        let report = run(search.reborrow().observe(&mut *self))?;
        let Tape { states, steps, is_truncated, .. } =
            std::mem::replace(&mut self.tape, Tape::new(discipline));

        let recorded = |state: &S::State| {
            let mut stored = state.clone();
            search.space().canonicalize(&mut stored);
            states.get_index_of(&stored)
        };
        let path = report
            .path()
            .map_or(Vec::new(), |path| path.states().iter().map_while(recorded).collect());
        let (status, summary) = match &report.outcome {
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
        let mut cells = 0;
        let show = |state| {
            let picture = self.draw.as_ref().filter(|_| cells < MAX_CELLS).map(|draw| draw(state));
            cells += picture.as_ref().map_or(0, |picture| picture.cells.len());
            Shown { text: (self.show_state)(state), picture }
        };
        let backdrop = self.map.as_ref().map(|Map { size, tone, place }| {
            Backdrop::new(*size, tone, states.iter().map(place).collect())
        });
        let states = states.iter().map(show).collect();
        Ok(Trace {
            algorithm: algorithm.into(),
            discipline,
            states,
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

impl<S: StateSpace> Tape<S> {
    fn new(discipline: Discipline) -> Self {
        let sides = [(); 2].map(|()| Half { frontier: Vec::new(), current: None });
        Self {
            discipline,
            states: IndexSet::default(),
            steps: Vec::new(),
            sides,
            is_truncated: false,
        }
    }
}

impl<S: StateSpace> Observer<S> for Recorder<'_, S> {
    fn observe(&mut self, event: EventOf<'_, S>) {
        use EventKind::{Backtrack, Expand, Generate, Goal, Improve, Prune, Start};
        let Tape { discipline, states, steps, sides, is_truncated } = &mut self.tape;
        if steps.len() >= self.max_events {
            *is_truncated = true;
            return;
        }
        let state = states
            .get_index_of(event.state)
            .unwrap_or_else(|| states.insert_full(event.state.clone()).0);
        let Half { frontier, current } = &mut sides[event.side as usize];
        if *discipline == Discipline::Stack {
            *current = frontier.first().map(|top| (top.state, top.depth));
        }
        let parent = current.filter(|_| event.action.is_some());
        let is_waiting = parent.is_none() && event.kind != Start || event.kind == Improve;
        let position = is_waiting
            .then(|| frontier.iter().position(|waiting| waiting.state == state))
            .flatten();
        let depth = parent
            .map(|(_, depth)| depth + 1)
            .or(position.map(|at| frontier[at].depth))
            .unwrap_or(0);

        let removed = position.filter(|_| match discipline {
            Discipline::Queue => event.kind == Expand,
            Discipline::Stack => event.kind == Backtrack,
            Discipline::Priority | Discipline::Layers => {
                matches!(event.kind, Expand | Improve | Goal | Prune)
            }
        });
        if let Some(position) = removed {
            frontier.remove(position);
        }
        let layer = if *discipline == Discipline::Layers { depth } else { 0 };
        let rank = (layer, event.priority, event.estimate);
        let inserted = matches!(event.kind, Start | Generate | Improve).then(|| match discipline {
            Discipline::Queue => frontier.len(),
            Discipline::Stack => 0,
            Discipline::Priority | Discipline::Layers => {
                frontier.partition_point(|waiting| waiting.rank < rank)
            }
        });
        if let Some(position) = inserted {
            frontier.insert(position, Waiting { state, depth, rank });
        }
        if event.kind == Expand {
            *current = Some((state, depth));
        }

        let text = |cost| (self.show_cost)(&cost);
        steps.push(Step {
            kind: event.kind,
            side: event.side,
            state,
            parent: parent.map(|(parent, _)| parent),
            action: event.action.map(&self.show_action),
            depth,
            cost: text(event.cost),
            estimate: event.estimate.map(text),
            priority: event.priority.map(text),
            removed,
            inserted,
        });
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
