//! A report as text and numbers, with none of a puzzle's types left in it.

use std::fmt;
use std::time::Duration;

use search_core::Stats;
use search_core::compare::{Label, Missing};
use search_core::prelude::*;

use super::Number;

pub struct Answer {
    pub label: Label,
    pub store: &'static str,
    pub verdict: Verdict,
    pub stats: Stats,
    /// Spent building or loading tables, and not counted in `stats`.
    pub table_time: Duration,
    /// The cost of each better path that an anytime engine found, with the lower bound at that time.
    pub better: Vec<[Number; 2]>,
}

pub enum Verdict {
    Solved(Solution),
    Unsolvable,
    Stopped(Stop),
    Skipped(Missing),
}

pub struct Solution {
    pub answer: Number,
    /// What the answer counts, if it is a count.
    pub unit: Option<&'static str>,
    pub cost: Number,
    pub guarantee: Guarantee,
    pub actions: Vec<String>,
    pub states: Vec<String>,
    /// `None` where the names of the states say it all.
    pub drawing: Option<Vec<String>>,
}

pub struct Stop {
    pub reason: StopReason,
    pub lower_bound: Option<Number>,
    /// Whether the limit that it met was `solve`'s own.
    pub is_out_of_reach: bool,
    pub advice: Option<String>,
    /// The best path to a goal, if an anytime engine has one.
    pub best: Option<Solution>,
}

impl Solution {
    /// That of an instance with nothing to search.
    pub fn empty(unit: Option<&'static str>) -> Self {
        let (actions, states, drawing) = Default::default();
        Self {
            answer: 0.into(),
            unit,
            cost: 0.into(),
            guarantee: Guarantee::Optimal,
            actions,
            states,
            drawing,
        }
    }

    /// `5 moves`, or `cost 7.5`.
    pub fn headline(&self) -> String {
        self.answer.in_words(self.unit)
    }
}

impl Verdict {
    /// Returns the value of the JSON field `status`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped(_) => "stopped",
            Self::Skipped(_) => "skipped",
        }
    }

    pub fn stopped(
        reason: StopReason,
        lower_bound: Option<Number>,
        best: Option<Solution>,
    ) -> Self {
        Self::Stopped(Stop { reason, lower_bound, is_out_of_reach: false, advice: None, best })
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
