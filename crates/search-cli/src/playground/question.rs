//! What the page asks, and its answer. `page/setup.js` has the same types.

use std::num::NonZeroUsize;
use std::time::Duration;

use search_core::{Cancel, Limits};
use search_trace::Trace;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Form, Playground, Problem};
use crate::error::Failure;
use crate::input::Reading;
use crate::instance::{
    Detail, Instance, Playable, Request, StoreChoice, TraceRequest, parse_weight,
};
use crate::puzzle::Puzzle;
use crate::sandbox;

const VERSION: u32 = 1;
/// The limits of each search.
const EXPANSIONS: u64 = 1_000_000;
const TIME: Duration = Duration::from_secs(5);
const BYTES: usize = 256_000_000;
/// Enough for the whole of a search on 60x40 cells, with four moves.
const EVENTS: usize = 12_500;
/// The number of states on which the problem's declarations are tested.
const SAMPLE: usize = 200;
const MOST_RUNS: usize = 5;
/// The time for every run of a race, and as much as one run takes for reading and for rendering.
pub(super) const MAX_ANSWER_TIME: Duration = TIME.saturating_mul(MOST_RUNS as u32 + 2);

#[derive(Deserialize)]
struct Question {
    version: u32,
    #[serde(flatten)]
    problem: Problem,
    /// Each is an algorithm, or `algorithm:heuristic`.
    #[serde(default)]
    runs: Vec<String>,
    weight: Option<String>,
    width: Option<String>,
    /// For play by hand, in place of runs: the moves so far, each by its place among those from its state.
    moves: Option<Vec<usize>>,
}

impl Playground {
    /// JSON for JSON. A fault is an answer too.
    pub(super) fn answer(&self, question: &[u8], cancel: Cancel) -> String {
        let mut reply = json!({});
        let traces = match serde_json::from_slice::<Question>(question) {
            Ok(question) if question.version == VERSION => {
                let (traces, notes) =
                    self.in_sandbox(&question.problem, || self.work(&question, cancel, &mut reply));
                reply["notes"] = notes.into();
                traces
            }
            Ok(_) => Err(Failure::BadInput(
                "the question is of another version: load the page again".into(),
            )),
            Err(error) => Err(Failure::input("the question", error)),
        };
        let traces = traces.unwrap_or_else(|failure| {
            reply["error"] = failure.to_string().into();
            Vec::new()
        });
        // As a `Value` the traces would take many times the memory.
        format!("[{reply},{}]", search_trace::lanes(&traces))
    }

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
        let matches = Form::of(puzzle).matches(problem, self.files_of(problem))?;
        let mut instances = puzzle.instances(&matches, reading)?;
        match (instances.next().transpose()?, instances.next()) {
            (Some(instance), None) => Ok((puzzle, instance)),
            _ => Err(Failure::BadInput("the playground takes one instance".into())),
        }
    }

    /// Refuses opening runs that cannot run. A problem that cannot be read is left for the page, where it can be mended.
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
        let among = |name: &str, kind, known: &[&str]| match known {
            _ if known.contains(&name) => Ok(()),
            [] => Err(Failure::input("--algo", format!("this problem has no {kind}"))),
            _ => Err(Failure::input(
                "--algo",
                format!("this problem has no {kind} {name:?}; choose from {}", known.join(", ")),
            )),
        };
        runs.iter().map(|run| parts(run)).try_for_each(|(algorithm, heuristic)| {
            among(algorithm, "algorithm", &algorithms)?;
            heuristic.map_or(Ok(()), |name| among(name, "heuristic", &model.heuristics()))
        })
    }

    /// Fills in the reply as far as it gets.
    fn work(
        &self,
        question: &Question,
        cancel: Cancel,
        reply: &mut Value,
    ) -> Result<Vec<Trace>, Failure> {
        let Question { problem, runs, weight, width, moves, .. } = question;
        let mut limits = Limits::default();
        (limits.expansions, limits.time, limits.memory, limits.cancel) =
            (Some(EXPANSIONS), Some(TIME), Some(BYTES), Some(cancel));

        let reading = Reading { limits: limits.clone(), ..Reading::default() };
        let (puzzle, Instance { mut model, .. }) = self.read(problem, &reading)?;
        *reply = json!({
            "title": model.title(), "start": model.start_text(), "read": reading.summary.get(),
            "algorithms": model.choices(), "heuristics": model.heuristics(),
            "limits": { "expansions": EXPANSIONS, "seconds": TIME.as_secs(), "bytes": BYTES },
        });

        #[cfg(not(target_family = "wasm"))]
        if !puzzle.is_finished {
            model.check_declarations(SAMPLE, &limits)?;
        }

        let weight = weight.as_deref().map(parse_weight).transpose();
        let width = width.as_deref().map(str::parse::<NonZeroUsize>).transpose();
        let request = Request {
            puzzle: puzzle.info(),
            heuristic: None,
            weight: weight.map_err(|cause| Failure::input("weight", cause))?,
            width: width
                .map_err(|_| Failure::input("width", "give a whole number from 1"))?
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

/// A run's algorithm, and its heuristic if it names one.
fn parts(run: &str) -> (&str, Option<&str>) {
    run.split_once(':').map_or((run, None), |(algorithm, name)| (algorithm, Some(name)))
}

fn check_count(runs: &[String]) -> Result<(), Failure> {
    if runs.len() > MOST_RUNS {
        return Err(Failure::BadInput(format!("a race has at most {MOST_RUNS} engines")));
    }
    Ok(())
}

/// An edit may leave a run unfit, so that is only a note. With none left, the plainest algorithm runs.
fn race(
    model: &dyn Playable,
    runs: &[String],
    request: Request,
    reply: &mut Value,
) -> Result<Vec<Trace>, Failure> {
    check_count(runs)?;
    let (mut traces, mut ran) = (Vec::new(), Vec::new());
    for run in runs {
        let (algorithm, heuristic) = parts(run);
        let heuristic = heuristic.map(String::from);
        match model.trace(algorithm, &Request { heuristic, ..request.clone() }, &recording(EVENTS))
        {
            Ok(trace) => {
                traces.push(trace);
                ran.push(run.clone());
            }
            Err(failure) => {
                let cause = match failure {
                    Failure::UnusableAlgorithm { cause, .. } => cause,
                    other => other.to_string(),
                };
                let advice =
                    if run == "bfs" { ". Try dijkstra, or bfs-ignoring-costs" } else { "" };
                sandbox::note(format!("{run} did not run: {cause}{advice}."));
            }
        }
    }
    if traces.is_empty() {
        ran.push(model.plainest_algorithm());
        traces.push(model.trace(&ran[0], &request, &recording(EVENTS))?);
    }
    reply["runs"] = ran.into();
    Ok(traces)
}

/// Gives the moves that were made, those that are open, and the best way on as a trace with no events.
fn by_hand(
    model: &mut dyn Playable,
    moves: &[usize],
    request: Request,
    reply: &mut Value,
) -> Result<Vec<Trace>, Failure> {
    let mut made = Vec::new();
    for &index in moves {
        made.extend(model.moves()?.into_iter().nth(index));
        model.make_move(index)?;
    }
    (reply["made"], reply["open"]) = (json!(made), json!(model.moves()?));
    let stage = model.first_stage(&request)?;
    let request = Request { heuristic: stage.heuristic.map(Into::into), ..request };
    Ok(vec![model.trace(&stage.algorithm, &request, &recording(0))?])
}
