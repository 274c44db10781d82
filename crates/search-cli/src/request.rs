//! What a command asks of an instance.

use std::ops::RangeInclusive;

use search_core::Limits;
use search_core::compare::Missing;

use crate::failure::Failure;
use crate::input::Spent;
use crate::puzzle::Puzzle;
use crate::store::StoreChoice;
use crate::tables;

/// What a command asks of every instance.
#[derive(Clone)]
pub struct Request {
    pub puzzle: &'static Puzzle,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub limits: Limits,
    pub detail: Detail,
    pub store: StoreChoice,
    pub is_parallel: bool,
    /// How many instances are being worked on at once, in one memory.
    pub sharers: usize,
}

impl Request {
    /// With what is left of the limits.
    pub fn after(&self, Spent { time, bytes }: Spent) -> Self {
        let mut left = self.clone();
        left.limits.time = self.limits.time.map(|limit| limit.saturating_sub(time));
        left.limits.memory = self.limits.memory.map(|limit| limit.saturating_sub(bytes));
        left
    }

    /// `limits`, with this instance's share of the memory that the tables leave.
    pub fn share(&self, limits: &Limits) -> Limits {
        let mut share = limits.clone();
        share.memory =
            limits.memory.map(|limit| limit.saturating_sub(tables::bytes()) / self.sharers);
        share
    }

    pub fn no_heuristic(&self, name: &str, known: &[&str]) -> Failure {
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        Failure::input(
            "--heuristic",
            format!("{} has no heuristic {name:?}; it has {known}", self.puzzle.name),
        )
    }

    /// Why `algorithm` cannot run, where those that are `fitting` can.
    pub fn unfit(&self, algorithm: &str, missing: Option<Missing>, fitting: &[String]) -> Failure {
        let advice = |missing: Missing| self.advice(missing.advice());
        let cause = match missing {
            Some(missing @ Missing::Consistency) => {
                return Failure::input(
                    "--heuristic",
                    format!("{algorithm} {missing}, and this one is not{}", advice(missing)),
                );
            }
            Some(missing) => {
                format!("{algorithm} {missing}, which this puzzle lacks{}", advice(missing))
            }
            None => format!("there is no algorithm {algorithm:?}"),
        };
        Failure::BadInput(format!("{cause}; choose from {}", fitting.join(", ")))
    }

    /// A remark for the puzzle's author, unless the puzzle is finished.
    pub fn advice(&self, advice: &str) -> String {
        if self.puzzle.gives_advice { format!(" ({advice})") } else { String::new() }
    }
}

/// Who takes part in a comparison.
pub struct Field {
    /// All, if none is named.
    pub algorithms: Vec<String>,
    pub heuristics: Vec<Option<String>>,
    pub stores: Vec<StoreChoice>,
    pub runs: RangeInclusive<usize>,
}

pub struct TraceRequest {
    pub max_events: usize,
    pub max_bytes: usize,
    pub with_pictures: bool,
    /// Whether states are for people to read, and not for programs.
    pub is_brief: bool,
}

/// How much of a path is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Cost,
    Moves,
    Drawn,
}
