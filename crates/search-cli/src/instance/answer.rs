//! The result of a search as text and numbers, without any of the puzzle's types.

use std::fmt;
use std::time::Duration;

use search_core::Stats;
use search_core::compare::{Label, Missing};
use search_core::prelude::*;

use super::number::Number;
use crate::error::advice::what_to_try;

/// The result of one search, with its measurements.
pub struct Answer {
    pub label: Label,
    pub store: &'static str,
    pub verdict: Verdict,
    pub stats: Stats,
    /// The time that was spent building or loading tables. It is not included in `stats`.
    pub table_time: Duration,
    /// The cost of each improved path that an anytime search found, and the lower bound at that time.
    pub improvements: Vec<[Number; 2]>,
}

/// How a search ended.
pub enum Verdict {
    Solved(Solution),
    Unsolvable,
    Stopped(Stop),
    Skipped(Missing),
}

/// A path to a goal.
pub struct Solution {
    pub answer: Number,
    /// The unit that the answer counts, if it is a count.
    pub unit: Option<&'static str>,
    pub cost: Number,
    pub guarantee: Guarantee,
    pub actions: Vec<String>,
    pub states: Vec<String>,
    /// The path as lines of text, or `None` if the states should only be listed by name.
    pub drawing: Option<Vec<String>>,
}

/// A search that ended without an answer.
pub struct Stop {
    pub reason: StopReason,
    pub lower_bound: Option<Number>,
    /// Whether `solve` gave up by itself, as opposed to reaching a limit that the user set.
    pub is_out_of_reach: bool,
    /// What the user can try next.
    pub advice: String,
    /// The best path to a goal that an anytime search had found.
    pub best: Option<Solution>,
}

impl Solution {
    /// Returns the solution of an instance that has no start state.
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

    /// Returns a phrase such as `5 moves` or `cost 7.5`.
    pub fn headline(&self) -> String {
        self.answer.in_words(self.unit)
    }
}

impl Verdict {
    /// Returns the path to a goal. A stopped anytime search may have one too.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Stopped(stop) => stop.best.as_ref(),
            Self::Unsolvable | Self::Skipped(_) => None,
        }
    }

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
        let advice = what_to_try(&reason).into();
        Self::Stopped(Stop { reason, lower_bound, is_out_of_reach: false, advice, best })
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
