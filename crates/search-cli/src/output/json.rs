//! The objects that `--json` prints.
//!
//! Scripts depend on these objects, so a field may be added but never changed. Fields are printed in the order in which
//! they are declared.

use search_core::Stats;
use search_core::analysis::Census;
use search_core::check::Findings;
use search_trace::Trial;
use serde::Serialize;

use crate::instance::{Answer, Number, Verdict};

/// The result of one search, in `solve` and `compare`.
#[derive(Serialize)]
pub(crate) struct Search<'a> {
    status: &'static str,
    answer: Option<AnswerField<'a>>,
    cost: Option<&'a Number>,
    optimal: bool,
    algorithm: &'a str,
    store: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guarantee: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_text: Option<&'a str>,
    #[serde(flatten)]
    stop: Option<StopFields<'a>>,
    #[serde(flatten)]
    work: Work,
    #[serde(skip_serializing_if = "Option::is_none")]
    table_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    better_paths: Vec<BetterPath<'a>>,
    #[serde(flatten)]
    path: Option<Path<'a>>,
    /// The puzzle's explanation of why there is no solution. A stopped search has its advice in `stop` instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnswerField<'a> {
    Solved(&'a Number),
    /// The value is -1, which is what an online judge expects.
    Unsolvable(i8),
}

#[derive(Serialize)]
struct StopFields<'a> {
    #[serde(flatten)]
    lower_bound: LowerBound<'a>,
    advice: &'a str,
}

#[derive(Serialize)]
struct LowerBound<'a> {
    lower_bound: Option<&'a Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound_text: Option<&'a str>,
}

#[derive(Serialize)]
struct BetterPath<'a> {
    cost: &'a Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_text: Option<&'a str>,
    #[serde(flatten)]
    lower_bound: LowerBound<'a>,
}

#[derive(Serialize)]
struct Path<'a> {
    actions: &'a [String],
    states: &'a [String],
}

#[derive(Serialize)]
struct Work {
    expanded: u64,
    generated: u64,
    peak_bytes: usize,
    seconds: f64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(answer: &'a Answer, explanation: Option<&'a str>, with_path: bool) -> Self {
        let Answer { label, store, verdict, stats, table_time, improvements } = answer;
        let solution = verdict.solution();
        let better_paths = improvements.iter().map(|[cost, bound]| BetterPath {
            cost,
            cost_text: cost.text.as_deref(),
            lower_bound: LowerBound::new(Some(bound)),
        });
        let path =
            solution.map(|solution| Path { actions: &solution.actions, states: &solution.states });
        let mut search = Self {
            status: verdict.status(),
            answer: None,
            cost: solution.map(|solution| &solution.cost),
            optimal: false,
            algorithm: &label.algorithm,
            store,
            heuristic: label.heuristic.as_deref(),
            guarantee: None,
            reason: None,
            cost_text: solution.and_then(|solution| solution.cost.text.as_deref()),
            stop: None,
            work: Work::new(stats),
            table_seconds: (!table_time.is_zero()).then_some(table_time.as_secs_f64()),
            better_paths: better_paths.collect(),
            path: path.filter(|_| with_path),
            advice: explanation,
        };
        match verdict {
            Verdict::Solved(solution) => {
                search.answer = Some(AnswerField::Solved(&solution.answer));
                search.optimal = solution.guarantee.is_optimal();
                search.guarantee = Some(solution.guarantee.to_string());
            }
            Verdict::Unsolvable => search.answer = Some(AnswerField::Unsolvable(-1)),
            Verdict::Stopped(stop) => {
                search.reason = Some(stop.to_string());
                search.stop = Some(StopFields {
                    lower_bound: LowerBound::new(stop.lower_bound.as_ref()),
                    advice: &stop.advice,
                });
            }
            Verdict::Skipped(missing) => search.reason = Some(missing.to_string()),
        }
        search
    }
}

impl<'a> LowerBound<'a> {
    fn new(lower_bound: Option<&'a Number>) -> Self {
        Self { lower_bound, lower_bound_text: lower_bound.and_then(|bound| bound.text.as_deref()) }
    }
}

impl Work {
    fn new(&Stats { expanded, generated, peak_bytes, elapsed, .. }: &Stats) -> Self {
        Self { expanded, generated, peak_bytes, seconds: elapsed.as_secs_f64() }
    }
}

/// One row of a comparison.
#[derive(Serialize)]
pub(crate) struct ComparedSearch<'a> {
    instance: &'a str,
    #[serde(flatten)]
    search: Search<'a>,
    cost_ratio: Option<f64>,
    branching: Option<f64>,
    runs: usize,
    spread_seconds: f64,
}

impl<'a> ComparedSearch<'a> {
    pub(crate) fn new(
        instance: &'a str,
        answer: &'a Answer,
        trial: &Trial,
        with_path: bool,
    ) -> Self {
        Self {
            instance,
            search: Search::new(answer, None, with_path),
            cost_ratio: trial.cost_ratio,
            branching: trial.branching,
            runs: trial.runs,
            spread_seconds: trial.spread.as_secs_f64(),
        }
    }
}

/// Work that was stopped outside a search, such as reading the input.
#[derive(Serialize)]
pub(crate) struct Stopped<'a> {
    status: &'static str,
    /// This is always null.
    answer: (),
    reason: &'a str,
    advice: &'a str,
}

impl<'a> Stopped<'a> {
    pub(crate) fn new(reason: &'a str, advice: &'a str) -> Self {
        Self { status: "stopped", answer: (), reason, advice }
    }
}

/// Why `explore` or `check` was stopped, and what to try next.
#[derive(Serialize)]
struct Interruption<'a> {
    reason: String,
    advice: Option<&'a str>,
}

/// The result of `explore`.
#[derive(Serialize)]
pub(crate) struct Exploration<'a> {
    status: &'static str,
    states: u64,
    radius: Option<usize>,
    layers: &'a [u64],
    store: &'a str,
    #[serde(flatten)]
    interruption: Option<Interruption<'a>>,
    #[serde(flatten)]
    work: Work,
}

impl<'a> Exploration<'a> {
    pub(crate) fn new(
        Census { layers, stopped, stats, .. }: &'a Census,
        store: &'a str,
        advice: Option<&'a str>,
    ) -> Self {
        Self {
            status: if stopped.is_some() { "stopped" } else { "complete" },
            states: layers.iter().sum(),
            radius: layers.len().checked_sub(1).filter(|_| stopped.is_none()),
            layers,
            store,
            interruption: stopped
                .as_ref()
                .map(|reason| Interruption { reason: reason.to_string(), advice }),
            work: Work::new(stats),
        }
    }
}

/// The result of `check`.
#[derive(Serialize)]
pub(crate) struct Check<'a> {
    status: &'static str,
    states: usize,
    exhaustive: bool,
    counterexamples: Vec<Counterexample<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    findings: &'a [String],
    #[serde(flatten)]
    interruption: Option<Interruption<'a>>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    fault: String,
    message: &'a str,
    path: &'a [String],
}

impl<'a> Check<'a> {
    pub(crate) fn new(
        findings: &'a Findings<String>,
        advice: Option<&'a str>,
        known: &'a [String],
    ) -> Self {
        let counterexamples = findings.counterexamples.iter().map(|found| Counterexample {
            fault: format!("{:?}", found.fault),
            message: &found.message,
            path: &found.path,
        });
        // A counterexample settles the result, even if the check was stopped later.
        let stopped = findings.stopped.as_ref().filter(|_| findings.counterexamples.is_empty());
        Self {
            status: match stopped {
                Some(_) => "stopped",
                None if findings.passed() => "passed",
                None => "failed",
            },
            states: findings.states,
            exhaustive: findings.is_exhaustive,
            counterexamples: counterexamples.collect(),
            findings: known,
            interruption: stopped.map(|reason| Interruption { reason: reason.to_string(), advice }),
        }
    }
}
