//! One instance of any puzzle.
//!
//! A puzzle implements [`Model`]. Each job is written here once, generic over that, and the
//! commands call it through [`Instance`], in which no puzzle's types appear.

use std::fmt;

use search_core::analysis::Census;
use search_core::check::Findings;
use search_core::compare::{Disagreement, Label, Missing};
use search_core::prelude::*;
use search_core::{Limits, Observer, PathOf, ReportOf, Stats};
use search_trace::{Recorder, Trace};

use crate::failure::Failure;
use crate::model::{Model, Setup, StateOf};
use crate::output::progress;
use crate::store::{self, StoreChoice};

pub type Instances = Box<dyn Iterator<Item = Result<Box<dyn Instance>, Failure>>>;

/// A report as text and numbers.
pub struct Answer {
    pub label: Label,
    pub store: &'static str,
    pub verdict: Verdict,
    pub stats: Stats,
}

pub enum Verdict {
    Solved(Solution),
    Unsolvable,
    Stopped { reason: StopReason, lower_bound: Option<u32> },
    Skipped(Missing),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => solution.guarantee.fmt(f),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Stopped { reason, .. } => write!(f, "stopped: {reason}"),
            Self::Skipped(missing) => write!(f, "skipped: {missing}"),
        }
    }
}

pub struct Solution {
    pub answer: u32,
    pub unit: &'static str,
    pub cost: u32,
    pub guarantee: Guarantee,
    pub actions: Vec<String>,
    pub states: Vec<String>,
    /// Each state drawn, or only the first and the last of a long path.
    pub drawings: Vec<Vec<String>>,
}

/// What a command asks of every instance.
pub struct Request {
    pub heuristic: Option<String>,
    pub limits: Limits,
    pub with_path: bool,
    pub store: StoreChoice,
    pub is_parallel: bool,
}

pub struct TraceRequest {
    pub max_events: usize,
    pub with_pictures: bool,
    /// Whether states are for people to read, and not for programs.
    pub is_brief: bool,
}

pub trait Instance {
    fn title(&self) -> String;
    /// The algorithms that fit.
    fn algorithms(&self) -> Vec<String>;
    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure>;
    fn compare(
        &self,
        algorithms: &[String],
        request: &Request,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure>;
    /// The census, and the store that it used.
    fn explore(&self, request: &Request) -> Result<(Census, &'static str), Failure>;
    fn trace(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<Trace, Failure>;
    fn check(&self, max_states: usize) -> Findings<String>;
}

impl<M: Model> Instance for M {
    fn title(&self) -> String {
        Model::title(self)
    }

    fn algorithms(&self) -> Vec<String> {
        let lineup = self.lineup::<()>(&Setup::default());
        let fitting = lineup.entrants().iter().filter(|entrant| entrant.missing().is_none());
        fitting.map(|entrant| entrant.label().algorithm.clone()).collect()
    }

    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure> {
        let (algorithm, heuristic) = method(self, algorithm, request);
        let sweeps = ["bfs", "dijkstra"].contains(&algorithm);
        let setup = Setup { heuristic, ..setup(self, sweeps, request)? };
        let (label, report) = progress::showing(&request.limits, None, || {
            run(self, algorithm, &setup, search(self, &request.limits))
        })?;
        Ok(answer(self, (label, &setup), Ok(report), request))
    }

    fn compare(
        &self,
        algorithms: &[String],
        request: &Request,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure> {
        let setup = setup(self, false, request)?;
        let mut lineup = self.lineup(&setup);
        if let Some(unknown) = algorithms.iter().find(|algorithm| lineup.get(algorithm).is_none()) {
            return Err(unfit(self, unknown, None));
        }
        lineup.retain(|entrant| {
            algorithms.is_empty() || algorithms.contains(&entrant.label().algorithm)
        });
        let comparison = progress::showing(&request.limits, None, || {
            lineup.compare(&search(self, &request.limits))
        });
        let disagreement = comparison.disagreement();
        let answers = comparison
            .rows
            .into_iter()
            .map(|row| answer(self, (row.label, &setup), row.report, request));
        Ok((answers.collect(), disagreement))
    }

    fn explore(
        &self,
        Request { limits, store, .. }: &Request,
    ) -> Result<(Census, &'static str), Failure> {
        let is_dense = store.for_census(self.ranks(), self.reaches_every_rank(), limits)?;
        let total = self.ranks().filter(|&ranks| ranks < u64::MAX && self.reaches_every_rank());
        let dense = || is_dense.then(|| self.dense_census(limits.clone())).flatten();
        let census = progress::showing(limits, total, || {
            dense().unwrap_or_else(|| search(self, limits).census())
        });
        Ok((census, store::name(is_dense)))
    }

    fn trace(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<Trace, Failure> {
        let show = if how.is_brief { M::brief_text } else { M::state_text };
        let mut recorder =
            Recorder::showing(|state| show(self, state), |action| self.action_text(action))
                .max_events(how.max_events);
        if how.with_pictures {
            recorder = recorder.draw(|state| self.picture(state));
        }
        recorder.try_record(algorithm, search(self, &request.limits), |search| {
            run(
                self,
                algorithm,
                &Setup { heuristic: request.heuristic.as_deref(), ..Setup::default() },
                search,
            )
            .map(|(_, report)| report)
        })
    }

    fn check(&self, max_states: usize) -> Findings<String> {
        let show = |state: &StateOf<M>| self.state_text(state);
        self.checker().max_states(max_states).show(show).run().map(show)
    }
}

fn search<'a, M: Model>(model: &'a M, limits: &Limits) -> Search<&'a M::Space> {
    Search::from_starts(model.space(), model.start()).limits(limits.clone())
}

fn setup<'a>(model: &impl Model, sweeps: bool, request: &'a Request) -> Result<Setup<'a>, Failure> {
    let is_dense = request.store.for_search(model.ranks(), sweeps, &request.limits)?;
    Ok(Setup {
        heuristic: request.heuristic.as_deref(),
        is_dense,
        is_parallel: request.is_parallel,
    })
}

fn run<M: Model, O: Observer<M::Space>>(
    model: &M,
    algorithm: &str,
    setup: &Setup<'_>,
    search: Search<&M::Space, O>,
) -> Result<(Label, ReportOf<M::Space>), Failure> {
    let lineup = model.lineup(setup);
    let entrant = lineup.get(algorithm).ok_or_else(|| unfit(model, algorithm, None))?;
    let report = entrant.run(search).map_err(|missing| unfit(model, algorithm, Some(missing)))?;
    Ok((entrant.label().clone(), report))
}

/// The algorithm and the heuristic that were asked for, or else the best.
fn method<'a>(
    model: &impl Model,
    algorithm: Option<&'a str>,
    request: &'a Request,
) -> (&'a str, Option<&'a str>) {
    match (algorithm, request.heuristic.as_deref()) {
        (Some(algorithm), heuristic) => (algorithm, heuristic),
        (None, Some(heuristic)) => ("astar", Some(heuristic)),
        (None, None) => model.best_method(),
    }
}

fn unfit(model: &impl Model, algorithm: &str, missing: Option<Missing>) -> Failure {
    let cause = match missing {
        Some(missing) => format!("{algorithm} {missing}, which this puzzle lacks"),
        None => format!("there is no algorithm {algorithm:?}"),
    };
    Failure::BadInput(format!("{cause}; choose from {}", model.algorithms().join(", ")))
}

fn answer<M: Model>(
    model: &M,
    (label, setup): (Label, &Setup<'_>),
    report: Result<ReportOf<M::Space>, Missing>,
    request: &Request,
) -> Answer {
    let store = store::name(setup.is_dense);
    let report = match report {
        Ok(report) => report,
        Err(missing) => {
            return Answer {
                label,
                store,
                verdict: Verdict::Skipped(missing),
                stats: Stats::default(),
            };
        }
    };
    let verdict = match report.outcome {
        Outcome::Found(path) => {
            Verdict::Solved(solution(model, Some(&path), report.guarantee, request))
        }
        Outcome::Unreachable if model.start().is_none() => {
            Verdict::Solved(solution(model, None, Guarantee::Optimal, request))
        }
        Outcome::Unreachable => Verdict::Unsolvable,
        Outcome::Stopped(reason) => Verdict::Stopped { reason, lower_bound: report.lower_bound },
    };
    Answer { label, store, verdict, stats: report.stats }
}

fn solution<M: Model>(
    model: &M,
    path: Option<&PathOf<M::Space>>,
    guarantee: Guarantee,
    request: &Request,
) -> Solution {
    const MAX_DRAWN: usize = 32;
    let cost = path.map_or(0, |path| path.cost());
    let (answer, unit) = model.answer(cost);
    let shown = path.filter(|_| request.with_path);
    let (states, actions) =
        shown.map_or((&[][..], &[][..]), |path| (path.states(), path.actions()));
    let stride = if states.len() > MAX_DRAWN { states.len() - 1 } else { 1 };
    Solution {
        answer: if path.is_some() { answer } else { 0 },
        unit,
        cost,
        guarantee,
        actions: actions.iter().map(|action| model.action_text(action)).collect(),
        states: states.iter().map(|state| model.state_text(state)).collect(),
        drawings: states.iter().step_by(stride).map(|state| model.drawing(state)).collect(),
    }
}
