//! The subcommands as functions, for a program that embeds them. The Python package is such a program.
//!
//! Each function works on one [`Instance`], and returns the JSON that the subcommand prints with `--json`. The searches run on
//! the calling thread. Nothing here handles Ctrl-C or ends the process: raise the cancel flag of the limits instead.
//!
//! ```
//! use search_cli::{embed, prelude::*};
//!
//! let space = Space::new(|&n: &u32| [n + 1, n * 2]).goal(10);
//! let output = embed::solve(&instance!(space, 1).into(), None, &embed::Options::default())?;
//! assert!(output.json.starts_with(r#"{"status":"solved","answer":4,"#));
//! # Ok::<(), embed::Fault>(())
//! ```

use std::collections::BTreeMap;

use search_core::Limits;
use search_trace::{Study, Trace};
use serde::Serialize;

use crate::error::advice::what_to_try;
use crate::error::{Exit, Failure};
use crate::input::Reading;
use crate::instance::{
    Detail, Field, Instance, PuzzleInfo, Request, StoreChoice, TraceRequest, Verdict, parse_weight,
};
use crate::limits::Budget;
pub use crate::limits::memory::resident as resident_bytes;
use crate::output::json;
use crate::playground::{Form, Problem};
use crate::puzzle::Puzzle;
use crate::sandbox;

/// The settings of a call. They mean the same as the command's flags of the same names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The puzzle that the instance belongs to, if it has one.
    pub puzzle: Option<&'a Puzzle>,
    /// The limits. If there is no memory limit, the command's default applies.
    pub limits: Limits,
    /// The name of the heuristic.
    pub heuristic: Option<String>,
    /// The weight of weighted A*.
    pub weight: Option<f64>,
    /// The width of beam search.
    pub width: Option<std::num::NonZeroUsize>,
}

/// The result of a call.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// One JSON value.
    pub json: String,
    /// The result as text for people. It is empty for `solve` and `explore`.
    pub text: String,
    /// A self-contained page. It is empty for `solve` and `check`.
    pub html: String,
}

/// The reason why a call has no result. A search that reaches a limit still has one.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The instance or an option is wrong.
    #[error("{0}")]
    BadInput(String),
    /// Something else went wrong, or a limit was reached outside a search.
    #[error("{0}")]
    Failed(String),
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure.exit() {
            Exit::BadInput => Self::BadInput(failure.to_string()),
            _ => Self::Failed(failure.to_string()),
        }
    }
}

impl Options<'_> {
    fn request(&self, detail: Detail) -> Result<Request, Failure> {
        let unnamed =
            PuzzleInfo { name: "the problem", rules_version: None, has_author_tips: false };
        let weight = self.weight.map(|weight| parse_weight(&weight.to_string())).transpose();
        Ok(Request {
            puzzle: self.puzzle.map_or(unnamed, Puzzle::info),
            heuristic: self.heuristic.clone(),
            weight: weight.map_err(|cause| Failure::input("--weight", cause))?,
            width: self.width.map(Into::into),
            limits: self.limits.clone().or(Budget::default().limits()),
            detail,
            store: StoreChoice::Auto,
            is_parallel: false,
            sharers: 1,
        })
    }

    fn title(&self, instance: &Instance) -> String {
        let prefix = self.puzzle.map(|puzzle| format!("{}: ", puzzle.name));
        prefix.unwrap_or_else(|| "From ".into()) + &instance.model.title()
    }
}

fn output(value: impl Serialize) -> Output {
    let json = serde_json::to_string(&value).expect("all map keys are strings");
    Output { json, ..Output::default() }
}

/// Returns the puzzle that has this name.
///
/// # Errors
/// The message lists the names that exist.
pub fn find<'a>(puzzles: &'a [Puzzle], name: &str) -> Result<&'a Puzzle, Fault> {
    puzzles.iter().find(|puzzle| puzzle.name == name).ok_or_else(|| {
        let names = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.name)).join(", ");
        Fault::BadInput(format!("there is no puzzle {name:?}; choose from {names}"))
    })
}

/// Reads one instance, and returns it with the reader's notes.
///
/// `text` is the puzzle's argument, or the contents of its file. `flags` maps the long name of each flag to its value,
/// which is `true` for a switch.
///
/// # Errors
/// The text or a flag is wrong, or the text holds several instances.
pub fn read(
    puzzle: &'static Puzzle,
    text: String,
    flags: BTreeMap<String, String>,
    limits: Limits,
) -> Result<(Instance, Vec<String>), Fault> {
    let problem = Problem { puzzle: puzzle.name.into(), text, flags };
    let reading = Reading { limits: limits.or(Budget::default().limits()), ..Reading::default() };
    let read = || Form::of(puzzle).read(&problem, &[], &reading);
    let (instance, notes) = sandbox::run(problem.text.clone(), Vec::new(), read);
    Ok((instance?, notes))
}

/// Solves an instance. Without an algorithm, it uses the best optimal one.
///
/// # Errors
/// The algorithm or an option does not suit the instance, or the problem makes a false declaration.
pub fn solve(
    instance: &Instance,
    algorithm: Option<&str>,
    options: &Options<'_>,
) -> Result<Output, Fault> {
    let implied = options.weight.map(|_| "weighted-astar").or(options.width.map(|_| "beam"));
    let answer = instance.model.solve(algorithm.or(implied), &options.request(Detail::Moves)?)?;
    let is_unsolvable = matches!(answer.verdict, Verdict::Unsolvable);
    let explanation = if is_unsolvable { instance.model.explanation() } else { None };
    Ok(output(json::Search::new(&answer, explanation.as_deref(), true)))
}

/// Compares the named algorithms, or all of them if the list is empty.
///
/// The JSON has the `rows`, and a `disagreement` that is null unless one engine's path refutes another's claim.
///
/// # Errors
/// An algorithm or an option does not exist.
pub fn compare(
    instance: &Instance,
    algorithms: Vec<String>,
    options: &Options<'_>,
) -> Result<Output, Fault> {
    #[derive(Serialize)]
    struct Comparison<'a> {
        rows: Vec<json::ComparedSearch<'a>>,
        disagreement: Option<String>,
    }
    let (heuristics, stores) = (vec![options.heuristic.clone()], vec![StoreChoice::Auto]);
    let field = Field { algorithms, heuristics, stores, runs: 1..=9 };
    let (mut study, title) = (Study::new(options.title(instance)), instance.model.title());
    let (answers, disagreement) =
        instance.model.compare(&field, &options.request(Detail::Cost)?, &mut study)?;
    let rows = answers.iter().zip(study.trials());
    let rows = rows.map(|(answer, trial)| json::ComparedSearch::new(&title, answer, trial, false));
    let disagreement = disagreement.map(|disagreement| disagreement.to_string());
    let comparison = output(Comparison { rows: rows.collect(), disagreement });
    Ok(Output { text: study.to_string(), html: study.to_html(), ..comparison })
}

/// Counts the reachable states at each depth.
///
/// # Errors
/// An option is wrong.
pub fn explore(instance: &Instance, options: &Options<'_>) -> Result<Output, Fault> {
    let (census, store) = instance.model.explore(None, &options.request(Detail::Cost)?)?;
    let advice = census.stopped.as_ref().map(what_to_try);
    let html = search_trace::layers_page(&options.title(instance), &census.layers);
    Ok(Output { html, ..output(json::Exploration::new(&census, store, advice)) })
}

/// Checks the problem and its heuristics on at most `max_states` states.
///
/// # Errors
/// An option is wrong, or a limit was reached while tables were being built.
pub fn check(
    instance: &Instance,
    max_states: usize,
    options: &Options<'_>,
) -> Result<Output, Fault> {
    let findings = instance.model.check(max_states, &options.request(Detail::Cost)?)?;
    let advice = findings.stopped.as_ref().map(what_to_try);
    let known = if findings.stopped.is_some() { Vec::new() } else { instance.model.findings() };
    let text = known.iter().fold(findings.to_string(), |text, sentence| text + "\n" + sentence);
    Ok(Output { text, ..output(json::Check::new(&findings, advice, &known)) })
}

/// Records a search with each algorithm, or with the simplest one if the list is empty.
///
/// The JSON is the list of the sentences that say how each search ended.
///
/// # Errors
/// An algorithm or an option does not suit the instance.
pub fn trace(
    instance: &Instance,
    mut algorithms: Vec<String>,
    max_events: usize,
    options: &Options<'_>,
) -> Result<Output, Fault> {
    algorithms.extend(algorithms.is_empty().then(|| instance.model.plainest_algorithm()));
    let (request, bytes) = options.request(Detail::Cost)?.for_traces();
    let max_bytes = bytes / algorithms.len();
    let how = TraceRequest { max_events, max_bytes, with_pictures: true, is_brief: true };
    let traces = algorithms.iter().map(|algorithm| instance.model.trace(algorithm, &request, &how));
    let traces = traces.collect::<Result<Vec<_>, _>>()?;
    Ok(Output {
        text: Vec::from_iter(traces.iter().map(Trace::to_string)).join("\n\n"),
        html: search_trace::page(&options.title(instance), &traces),
        ..output(Vec::from_iter(traces.iter().map(Trace::summary)))
    })
}
