//! Answers the page's questions. `page/protocol.js` declares the same types in JavaScript.

use std::num::NonZeroUsize;
use std::time::Duration;

use search_core::{Cancel, Limits};
use search_trace::Trace;
use serde::{Deserialize, Serialize};

use super::marking::{Marking, MarkingQuestion, mark};
use super::{Form, Playground, Problem};
use crate::error::Failure;
use crate::input::Reading;
use crate::instance::{
    Choice, Detail, Instance, Move, Playable, Request, StoreChoice, TraceRequest, parse_weight,
};
use crate::puzzle::Puzzle;
use crate::sandbox;

const VERSION: u32 = 1;
// These three limits apply to each search.
const EXPANSIONS: u64 = 1_000_000;
const TIME: Duration = Duration::from_secs(5);
const BYTES: usize = 256_000_000;
/// The number of events that are recorded. It covers a whole search of a 60x40 grid with four moves per cell.
const EVENTS: usize = 12_500;
/// The number of states on which the problem's declarations are tested.
const SAMPLE: usize = 200;
/// `page/modes.js` has the same limit.
const MAX_RUNS: usize = 5;
/// Allows the time limit once for each run of a race, once for reading the problem, and once for rendering.
pub(super) const MAX_ANSWER_TIME: Duration = TIME.saturating_mul(MAX_RUNS as u32 + 2);

#[derive(Deserialize)]
struct Question {
    version: u32,
    #[serde(flatten)]
    problem: Problem,
    /// Each run is `algorithm` or `algorithm:heuristic`.
    #[serde(default)]
    runs: Vec<String>,
    weight: Option<String>,
    width: Option<String>,
    /// The moves made so far, if the user plays by hand. Each is an index into the moves of the state that it was made
    /// from. `runs` is ignored if this field is present.
    moves: Option<Vec<usize>>,
    /// If this field is present, the question is about a function that the student wrote.
    marking: Option<MarkingQuestion>,
}

/// Everything in an answer except the traces. After an error, it keeps the fields that were filled in earlier.
#[derive(Default, Serialize)]
struct Reply {
    instance: Option<InstanceDescription>,
    game: Option<Game>,
    marking: Option<Marking>,
    /// The runs that produced a trace, in the order of the traces.
    runs: Vec<String>,
    notes: Vec<String>,
    error: Option<ReplyError>,
}

/// An error, with the part of the form that the page should highlight.
#[derive(Serialize)]
struct ReplyError {
    message: String,
    /// The flag that caused the error, without its dashes.
    flag: Option<String>,
    /// The line of the problem's text that caused the error, counted from 1.
    line: Option<usize>,
    column: Option<usize>,
}

impl From<Failure> for ReplyError {
    fn from(failure: Failure) -> Self {
        let location = failure.location().cloned().unwrap_or_default();
        // The page cannot show a position in any file other than its own text.
        let is_in_text = location.file.as_deref() == Some(sandbox::TEXT);
        Self {
            message: failure.to_string(),
            flag: location.flag,
            line: location.line.filter(|_| is_in_text),
            column: location.column.filter(|_| is_in_text),
        }
    }
}

#[derive(Serialize)]
struct InstanceDescription {
    title: String,
    /// The start state, in the puzzle's own notation.
    start: Option<String>,
    algorithms: Vec<Choice>,
    heuristics: Vec<&'static str>,
    limits: SearchLimits,
}

#[derive(Serialize)]
struct SearchLimits {
    expansions: u64,
    seconds: u64,
    bytes: usize,
}

/// The state of a game that is played by hand.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    played: Vec<Move>,
    available: Vec<Move>,
    /// Whether every move of the puzzle costs 1.
    has_unit_costs: bool,
}

impl Playground {
    /// Answers a JSON question with the JSON array `[reply, traces]`. An error is reported in the reply.
    pub(super) fn answer(&self, question: &[u8], cancel: Cancel) -> String {
        let mut reply = Reply::default();
        let traces = match serde_json::from_slice::<Question>(question) {
            Ok(question) if question.version == VERSION => {
                let (traces, notes) = self
                    .in_sandbox(&question.problem, || self.search(&question, cancel, &mut reply));
                reply.notes = notes;
                traces
            }
            Ok(_) => Err(Failure::BadInput(
                "the page comes from a different version of the playground: reload the page".into(),
            )),
            Err(error) => Err(Failure::input("the question", error)),
        };
        let traces = traces.unwrap_or_else(|failure| {
            reply.error = Some(failure.into());
            Vec::new()
        });
        let reply = serde_json::to_string(&reply).expect("all map keys are strings");
        format!("[{reply},{}]", search_trace::lanes(&traces))
    }

    /// Returns the files that a problem may read. Only the puzzle that `play` was started with has any.
    fn files_of(&self, problem: &Problem) -> &[(String, std::path::PathBuf)] {
        let is_first = self.start.as_ref().is_some_and(|start| start.0.puzzle == problem.puzzle);
        if is_first { &self.files } else { &[] }
    }

    fn in_sandbox<T>(&self, problem: &Problem, work: impl FnOnce() -> T) -> (T, Vec<String>) {
        let files = Vec::from_iter(self.files_of(problem).iter().map(|file| file.1.clone()));
        sandbox::run(problem.text.clone(), files, work)
    }

    fn read(
        &self,
        problem: &Problem,
        reading: &Reading,
    ) -> Result<(&'static Puzzle, Instance), Failure> {
        let puzzle = self.puzzles.iter().find(|puzzle| puzzle.name == problem.puzzle);
        let puzzle = puzzle
            .ok_or_else(|| Failure::BadInput(format!("there is no puzzle {:?}", problem.puzzle)))?;
        Ok((puzzle, Form::of(puzzle).read(problem, self.files_of(problem), reading)?))
    }

    /// Checks that the algorithms and heuristics on the command line exist. A problem that cannot be read is not an
    /// error here, because the user can fix it in the page.
    pub fn check_runs(&self) -> Result<(), Failure> {
        let Some((problem, runs)) = self.start.as_ref().filter(|start| !start.1.is_empty()) else {
            return Ok(());
        };
        check_count(runs)?;
        let Ok((_, Instance { model, .. })) =
            self.in_sandbox(problem, || self.read(problem, &Reading::default())).0
        else {
            return Ok(());
        };
        let choices = model.choices();
        let algorithms = Vec::from_iter(choices.iter().map(|choice| &*choice.name));
        let check_name = |name: &str, kind, known: &[&str]| match known {
            _ if known.contains(&name) => Ok(()),
            [] => Err(Failure::input("--algo", format!("this problem has no {kind}"))),
            _ => Err(Failure::input(
                "--algo",
                format!("this problem has no {kind} {name:?}; choose from {}", known.join(", ")),
            )),
        };
        runs.iter().map(|run| split_run(run)).try_for_each(|(algorithm, heuristic)| {
            check_name(algorithm, "algorithm", &algorithms)?;
            heuristic.map_or(Ok(()), |name| check_name(name, "heuristic", &model.heuristics()))
        })
    }

    /// Reads the problem and runs its searches. Fills in `reply` along the way.
    fn search(
        &self,
        question: &Question,
        cancel: Cancel,
        reply: &mut Reply,
    ) -> Result<Vec<Trace>, Failure> {
        let Question { problem, runs, weight, width, moves, .. } = question;
        let mut limits = Limits::default();
        (limits.expansions, limits.time, limits.memory, limits.cancel) =
            (Some(EXPANSIONS), Some(TIME), Some(BYTES), Some(cancel));

        let reading = Reading { limits: limits.clone(), ..Reading::default() };
        let (puzzle, Instance { mut model, .. }) = self.read(problem, &reading)?;
        reply.instance = Some(InstanceDescription {
            title: model.title(),
            start: model.start_text(),
            algorithms: model.choices(),
            heuristics: model.heuristics(),
            limits: SearchLimits { expansions: EXPANSIONS, seconds: TIME.as_secs(), bytes: BYTES },
        });

        #[cfg(not(target_family = "wasm"))]
        if !puzzle.is_finished {
            model.check_declarations(SAMPLE, &limits)?;
        }

        if let Some(question) = &question.marking {
            let (marking, traces) = mark(&*model, question)?;
            reply.marking = Some(marking);
            return Ok(traces);
        }

        let weight = weight.as_deref().map(parse_weight).transpose();
        let width = width.as_deref().map(str::parse::<NonZeroUsize>).transpose();
        let request = Request {
            puzzle: puzzle.info(),
            heuristic: None,
            weight: weight.map_err(|cause| Failure::input("weight", cause))?,
            width: width
                .map_err(|_| Failure::input("width", "expected a whole number of at least 1"))?
                .map(Into::into),
            limits,
            detail: Detail::Cost,
            store: StoreChoice::Auto,
            is_parallel: false,
            sharers: 1,
        };
        match moves {
            Some(moves) => by_hand(&mut *model, moves, request, reply),
            None => race(&*model, runs, request, reply),
        }
    }
}

fn recording(max_events: usize) -> TraceRequest {
    TraceRequest { max_events, max_bytes: BYTES / 4, with_pictures: true, is_brief: true }
}

/// Splits a run into its algorithm and its optional heuristic.
fn split_run(run: &str) -> (&str, Option<&str>) {
    run.split_once(':').map_or((run, None), |(algorithm, name)| (algorithm, Some(name)))
}

fn check_count(runs: &[String]) -> Result<(), Failure> {
    if runs.len() > MAX_RUNS {
        return Err(Failure::BadInput(format!("a race can have at most {MAX_RUNS} algorithms")));
    }
    Ok(())
}

/// Traces each run. An edit can make an algorithm unsuitable for the problem, so a run that fails only adds a note.
/// Breadth-first search keeps its lane when an edit adds or removes costs.
/// If no run succeeds, the simplest suitable algorithm runs instead.
fn race(
    model: &dyn Playable,
    runs: &[String],
    request: Request,
    reply: &mut Reply,
) -> Result<Vec<Trace>, Failure> {
    check_count(runs)?;
    let (mut traces, mut ran) = (Vec::new(), Vec::new());
    let has_unit_costs = model.algorithms().iter().any(|algorithm| algorithm == "bfs");
    for run in runs {
        let run = match run.as_str() {
            "bfs" if !has_unit_costs => {
                sandbox::note(
                    "The moves differ in cost, so bfs runs as bfs-ignoring-costs. It finds the path with the \
                     fewest moves, which may not be the cheapest. Choose dijkstra to find the cheapest path."
                        .to_owned(),
                );
                "bfs-ignoring-costs"
            }
            "bfs-ignoring-costs" if has_unit_costs => {
                sandbox::note(
                    "Every move costs the same, so bfs-ignoring-costs runs as plain bfs."
                        .to_owned(),
                );
                "bfs"
            }
            run => run,
        };
        let (algorithm, heuristic) = split_run(run);
        let heuristic = heuristic.map(String::from);
        match model.trace(algorithm, &Request { heuristic, ..request.clone() }, &recording(EVENTS))
        {
            Ok(trace) => {
                traces.push(trace);
                ran.push(run.to_owned());
            }
            Err(failure) => {
                let cause = match failure {
                    Failure::UnusableAlgorithm { cause, .. } => cause,
                    other => other.to_string(),
                };
                sandbox::note(format!("{run} did not run: {cause}."));
            }
        }
    }
    if traces.is_empty() {
        ran.push(model.plainest_algorithm());
        traces.push(model.trace(&ran[0], &request, &recording(EVENTS))?);
    }
    reply.runs = ran;
    Ok(traces)
}

/// Makes the user's moves, and returns the best path from the resulting state as a trace without events.
fn by_hand(
    model: &mut dyn Playable,
    moves: &[usize],
    request: Request,
    reply: &mut Reply,
) -> Result<Vec<Trace>, Failure> {
    let mut played = Vec::new();
    for &index in moves {
        played.extend(model.moves()?.into_iter().nth(index));
        model.make_move(index)?;
    }
    let available = model.moves()?;
    let stage = model.first_stage(&request)?;
    let request = Request { heuristic: stage.heuristic.map(Into::into), ..request };
    let trace = model.trace(&stage.algorithm, &request, &recording(0))?;
    // Breadth-first search is offered exactly when the puzzle has unit costs.
    let has_unit_costs = model.algorithms().iter().any(|algorithm| algorithm == "bfs");
    reply.game = Some(Game { played, available, has_unit_costs });
    Ok(vec![trace])
}
