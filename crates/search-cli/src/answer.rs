//! A report as text and numbers, with none of a puzzle's types left in it.

use std::fmt;
use std::time::Duration;

use search_core::compare::{Label, Missing};
use search_core::prelude::*;
use search_core::{PathOf, ReportOf, Stats};

use crate::model::Model;

pub struct Answer {
    pub label: Label,
    pub store: &'static str,
    pub verdict: Verdict,
    pub stats: Stats,
    /// Spent building or loading tables, and not counted in `stats`.
    pub table_time: Duration,
}

pub enum Verdict {
    Solved(Solution),
    Unsolvable,
    Stopped(Stop),
    Skipped(Missing),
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

pub struct Stop {
    pub reason: StopReason,
    pub lower_bound: Option<u32>,
    /// Whether the limit that it met was `solve`'s own.
    pub is_out_of_reach: bool,
    pub advice: Option<&'static str>,
}

impl Verdict {
    pub fn of<M: Model>(
        model: &M,
        report: Result<ReportOf<M::Space>, Missing>,
        with_path: bool,
    ) -> Self {
        let report = match report {
            Ok(report) => report,
            Err(missing) => return Self::Skipped(missing),
        };
        match report.outcome {
            Outcome::Found(path) => {
                Self::Solved(solution(model, Some(&path), report.guarantee, with_path))
            }
            Outcome::Unreachable if model.start().is_none() => {
                Self::Solved(solution(model, None, Guarantee::Optimal, with_path))
            }
            Outcome::Unreachable => Self::Unsolvable,
            Outcome::Stopped(reason) => Self::stopped(reason, report.lower_bound),
        }
    }

    pub fn stopped(reason: StopReason, lower_bound: Option<u32>) -> Self {
        Self::Stopped(Stop { reason, lower_bound, is_out_of_reach: false, advice: None })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => solution.guarantee.fmt(f),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Stopped(stop) => write!(f, "stopped: {stop}"),
            Self::Skipped(missing) => write!(f, "skipped: {missing}"),
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_out_of_reach {
            f.write_str("an optimal answer is out of reach")
        } else {
            self.reason.fmt(f)
        }
    }
}

fn solution<M: Model>(
    model: &M,
    path: Option<&PathOf<M::Space>>,
    guarantee: Guarantee,
    with_path: bool,
) -> Solution {
    const MAX_DRAWN: usize = 32;
    let cost = path.map_or(0, |path| path.cost());
    let (answer, unit) = model.answer(cost);
    let shown = path.filter(|_| with_path);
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
