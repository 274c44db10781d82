//! Turns an attempt into a trace, and records the right search on the same graph.

use std::convert::Infallible;

use search_core::kernel::{Keeps, Marking, Order, Profile};
use search_core::prelude::*;
use search_core::{EdgeCost, Event, EventKind, Observer, Report, Stats};
use search_trace::{Picture, Recorder, Tone, Trace};

use crate::attempt::{Attempt, show_number};
use crate::case::Case;
use crate::exercise::Exercise;
use crate::follow::{Difference, Step, follow};
use crate::graph::{Graph, View};
use crate::mistake::Mistake;

const NAME: &str = "your search";
const MAX_EVENTS: usize = 12_500;
/// A graph with at most this many states is drawn whole, if its states have no pictures.
const MAX_DRAWN_STATES: usize = 40;

/// How the states of a graph are drawn. By default they are drawn by their names.
#[derive(Default)]
pub struct Look<'a> {
    /// Draws the state with this index.
    pub draw: Option<Box<dyn Fn(usize) -> Picture + 'a>>,
    /// The map on which the states lie.
    pub map: Option<MapLook<'a>>,
}

/// The arguments of [`Recorder::on_map`].
pub struct MapLook<'a> {
    /// The number of columns and rows.
    pub size: [usize; 2],
    /// Returns the style of a cell.
    pub tone: &'a dyn Fn([usize; 2]) -> Tone,
    /// Returns the cell of the state with this index.
    pub place: Box<dyn Fn(usize) -> [usize; 2] + 'a>,
}

/// A student's search beside the right one.
#[derive(Debug)]
pub struct Replay {
    /// The student's search, and then the right search.
    pub traces: [Trace; 2],
    /// The first step of the student's search that the algorithm would not make.
    pub difference: Option<Difference>,
}

/// Replays an attempt. `mistake` is the one that [`grade`](crate::grade) found.
///
/// Returns `None` if the exercise has no callbacks, because there is then no record of the search.
pub fn replay(
    exercise: Exercise,
    case: &Case,
    attempt: &Attempt,
    mistake: Option<Mistake>,
    look: &Look<'_>,
) -> Option<Replay> {
    let graph = case.graph()?;
    let followed = follow(exercise, graph, attempt, mistake);
    let (counted, weighted) = (View::counting_moves(graph), View::with_costs(graph));
    let moves = || Search::new(&counted, 0);
    let count = |cost: f64| cost as u32;
    let student = match exercise {
        Exercise::Astar => {
            let profile =
                Profile { is_informed: true, ..Profile::new(NAME, Order::Priority("f = g + h")) };
            record_steps(
                weighted_recorder(graph, look),
                &weighted,
                &profile,
                &followed.steps,
                attempt,
                |cost| cost,
            )
        }
        _ => {
            let profile = blind_profile(mistake);
            record_steps(recorder(graph, look), &counted, &profile, &followed.steps, attempt, count)
        }
    };
    let right = match exercise {
        Exercise::Astar => {
            weighted_recorder(graph, look).record(Search::new(&weighted, 0), AStar::new())
        }
        Exercise::Bidirectional => recorder(graph, look).record(moves(), BidirectionalBfs::new()),
        _ => recorder(graph, look).record(moves(), Bfs::new()),
    };
    let difference = followed.difference.filter(|difference| difference.step <= MAX_EVENTS);
    Some(Replay { traces: [student, right], difference })
}

/// Describes a search without a heuristic. Only a diagnosed mistake reveals anything about its lists.
fn blind_profile(mistake: Option<Mistake>) -> Profile {
    let profile = Profile::new(NAME, Order::Other);
    match mistake {
        Some(Mistake::StackForQueue) => Profile { order: Order::Lifo, ..profile },
        Some(Mistake::MarksOnDequeue) => Profile { marking: Marking::OnPop, ..profile },
        Some(Mistake::NoVisitedSet) => Profile { keeps: Keeps::Path, ..profile },
        _ => profile,
    }
}

fn recorder<'a, 'g: 'a, C: EdgeCost>(
    graph: &'a Graph,
    look: &'a Look<'_>,
) -> Recorder<'a, View<'g, C>> {
    let recorder = Recorder::showing(|&state: &usize| graph.states[state].clone(), String::clone)
        .max_events(MAX_EVENTS);
    let states = graph.states.len();
    match (&look.map, &look.draw) {
        (Some(map), _) => recorder
            .on_map(map.size, map.tone, |&state| (map.place)(state))
            .toward(graph.goals.clone()),
        (None, Some(draw)) => recorder.draw(move |&state| draw(state)),
        _ if states <= MAX_DRAWN_STATES => recorder.on_graph(0..states).toward(graph.goals.clone()),
        _ => recorder,
    }
}

fn weighted_recorder<'a, 'g: 'a>(
    graph: &'a Graph,
    look: &'a Look<'_>,
) -> Recorder<'a, View<'g, f64>> {
    recorder(graph, look).convert_costs(|&cost| show_number(cost))
}

fn record_steps<'g, C: EdgeCost>(
    mut recorder: Recorder<'_, View<'g, C>>,
    view: &View<'g, C>,
    profile: &Profile,
    steps: &[Step],
    attempt: &Attempt,
    total: impl Fn(f64) -> C::Total,
) -> Trace {
    let Ok(trace) = recorder.try_record(NAME, Search::new(view, 0), |search| {
        let (_, recorder) = search.take_observer();
        recorder.on_begin(profile);
        for step in steps {
            let mut event = Event::new(step.kind, &step.state, total(step.cost));
            (event.action, event.side) = (step.action.as_ref(), step.side);
            if profile.is_informed && step.kind != EventKind::Duplicate {
                let estimate = view.graph.estimates[step.state];
                (event.estimate, event.priority) =
                    (Some(total(estimate)), Some(total(step.cost + estimate)));
            }
            recorder.observe(event);
        }
        let mut stats = Stats::default();
        stats.expanded = attempt.expansions as u64;
        stats.generated = steps.iter().filter(|step| step.action.is_some()).count() as u64;
        // The function returns only a number, so the trace has no path.
        Ok::<_, Infallible>(Report::new(Outcome::Unreachable, Guarantee::None, stats))
    });
    let shown = steps.iter().filter(|step| step.kind == EventKind::Expand).count();
    let mut summary = format!("Your function {}.", attempt.ending.describe());
    if shown < attempt.expansions {
        summary += &format!(" Only its first {shown} expansions were recorded.");
    }
    trace.with_summary(summary).with_note("The lists are inferred from your calls.")
}
