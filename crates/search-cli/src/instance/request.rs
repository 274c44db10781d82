//! What a command asks of an instance.

use std::ops::RangeInclusive;
use std::time::Duration;

use search_core::Limits;
use search_core::compare::Missing;

use crate::error::Failure;
use crate::tables;

/// The settings that a command applies to each instance.
#[derive(Clone)]
pub(crate) struct Request {
    pub puzzle: PuzzleInfo,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub limits: Limits,
    pub detail: Detail,
    pub store: StoreChoice,
    pub is_parallel: bool,
    /// The number of instances that are solved at the same time, and so share the memory limit.
    pub sharers: usize,
}

/// The settings of a [`Puzzle`](crate::Puzzle) that affect the work on its instances.
#[derive(Clone, Copy)]
pub(crate) struct PuzzleInfo {
    pub name: &'static str,
    pub rules_version: Option<&'static str>,
    /// Whether messages include tips for the puzzle's author, such as which trait to implement.
    pub has_author_tips: bool,
}

/// The time and the memory that earlier work on an instance has used, such as reading it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub time: Duration,
    pub bytes: usize,
}

impl Spent {
    /// Returns the sum of the two amounts.
    pub(crate) fn and(self, more: Self) -> Self {
        Self { time: self.time + more.time, bytes: self.bytes + more.bytes }
    }
}

/// The value of `--store`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum StoreChoice {
    /// Dense if it fits in memory and the search will fill much of it, otherwise hashed
    #[default]
    Auto,
    /// A hash table of the states that the search reaches
    Hashed,
    /// An array with an entry for every possible state
    Dense,
}

/// How much of a path the output needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only the cost.
    Cost,
    /// The moves and the states as text.
    Moves,
    /// The moves, the states and a drawing.
    Drawn,
}

/// The algorithms, heuristics and stores that a comparison runs. Every combination is run.
pub(crate) struct Field {
    /// An empty list selects every algorithm.
    pub algorithms: Vec<String>,
    /// `None` selects the default heuristic.
    pub heuristics: Vec<Option<String>>,
    pub stores: Vec<StoreChoice>,
    /// The least and the greatest number of timed runs of each search.
    pub runs: RangeInclusive<usize>,
}

/// The settings of a recording.
pub(crate) struct TraceRequest {
    pub max_events: usize,
    pub max_bytes: usize,
    pub with_pictures: bool,
    /// Whether states and costs are shortened for people to read. Programs get them in full.
    pub is_brief: bool,
}

impl Request {
    /// Returns this request with its limits reduced by what has been spent.
    pub(crate) fn after(&self, Spent { time, bytes }: Spent) -> Self {
        let mut left = self.clone();
        left.limits.time = self.limits.time.map(|limit| limit.saturating_sub(time));
        left.limits.memory = self.limits.memory.map(|limit| limit.saturating_sub(bytes));
        left
    }

    /// Returns the request for searches that are recorded, and the memory that their recordings may share.
    ///
    /// The recordings get half of the memory, and each search in turn has the rest.
    pub(crate) fn for_traces(&self) -> (Self, usize) {
        /// This applies if the user sets no limit. A recording is normally full long before it.
        const DEFAULT_EXPANSIONS: u64 = 2_000_000;
        let bytes = self.limits.memory.unwrap_or(usize::MAX) / 2;
        let mut request = self.after(Spent { bytes, ..Spent::default() });
        let limits = &mut request.limits;
        limits.expansions =
            limits.expansions.or(limits.time.is_none().then_some(DEFAULT_EXPANSIONS));
        (request, bytes)
    }

    /// Returns `limits` with the memory reduced to this instance's share of what the tables leave free.
    pub(crate) fn share(&self, limits: &Limits) -> Limits {
        let mut share = limits.clone();
        share.memory =
            limits.memory.map(|limit| limit.saturating_sub(tables::bytes()) / self.sharers);
        share
    }

    /// Builds the error for a heuristic that the puzzle does not have.
    pub(crate) fn no_heuristic(&self, name: &str, known: &[&str]) -> Failure {
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        Failure::input(
            "--heuristic",
            format!("{} has no heuristic {name:?}; it has {known}", self.puzzle.name),
        )
    }

    /// Builds the error for an algorithm that cannot run. `missing` is `None` if there is no such algorithm.
    pub(crate) fn unusable(
        &self,
        algorithm: &str,
        missing: Option<Missing>,
        alternatives: &[String],
    ) -> Failure {
        let tip = |missing: Missing| self.author_tip(missing.advice());
        let cause = match missing {
            Some(missing @ Missing::Consistency) => {
                let cause = format!("{algorithm} {missing}, and this one is not{}", tip(missing));
                return Failure::input("--heuristic", cause);
            }
            Some(missing) => {
                format!("{algorithm} {missing}, which this puzzle lacks{}", tip(missing))
            }
            None => format!("there is no algorithm {algorithm:?}"),
        };
        Failure::UnusableAlgorithm { cause, alternatives: alternatives.to_vec() }
    }

    /// Returns `tip` in parentheses, to follow a message. Returns an empty string if the puzzle is marked as finished.
    pub(crate) fn author_tip(&self, tip: &str) -> String {
        if self.puzzle.has_author_tips { format!(" ({tip})") } else { String::new() }
    }
}

/// Parses the weight of weighted A*.
pub(crate) fn parse_weight(text: &str) -> Result<f64, &'static str> {
    let weight = text.parse().ok().filter(|weight| (1.0..=1e6).contains(weight));
    weight.ok_or("a weight is a number from 1 to 1000000")
}
