//! The result of a search: its outcome, its guarantee and the work that it did.

use std::fmt;
use std::time::Duration;

use crate::cost::Cost;
use crate::path::Path;
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;

/// The [`Report`] type of the space `S`.
pub type ReportOf<S> = Report<<S as StateSpace>::State, <S as StateSpace>::Action, CostOf<S>>;

/// The result of a search. It displays as one line.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(6), 1).run(Bfs::new());
/// assert_eq!(report.to_string(), "cost 3 (optimal); 3 expanded, 6 generated");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report<State, Action, C> {
    /// A path, a proof that there is no path, or the reason why the search stopped.
    pub outcome: Outcome<State, Action, C>,
    /// How the cost of the path in `outcome` relates to the optimal cost.
    pub guarantee: Guarantee,
    /// The work done.
    pub stats: Stats,
    /// If the search stopped, this is its most promising path. It leads to the best goal found so far. If there is
    /// none, it leads to the state with the least estimate, or otherwise to the farthest state. A path that does not
    /// reach a goal is cut short if it has over 10,000 states, or if time has run out.
    pub partial: Option<Path<State, Action, C>>,
    /// If the search stopped, this is a proven lower bound on the cost of any solution. It depends on the same
    /// assumption as `guarantee`.
    pub lower_bound: Option<C>,
}

/// The three ways in which a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Outcome<State, Action, C> {
    /// A path from a start to a goal.
    Found(Path<State, Action, C>),
    /// No start can reach a goal. Either every reachable state was seen and nothing was cut off, or [the problem proved
    /// it](crate::Problem::is_unsolvable).
    Unreachable,
    /// The search stopped for this reason, before it found a path or a proof.
    Stopped(StopReason),
}

/// How a path's cost relates to the least possible.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Guarantee {
    /// No path is cheaper.
    Optimal,
    /// No path is cheaper, if the heuristic never overestimates.
    OptimalIfAdmissible,
    /// No path is cheaper, if no move lowers the heuristic by more than the move costs.
    OptimalIfConsistent,
    /// The path costs at most this many times the optimal cost, if the heuristic never overestimates.
    WithinFactor(f64),
    /// The path reaches a goal; a cheaper one may exist.
    None,
}

/// The work that a search did. The counts mean the same in every engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    /// The number of times that the engine listed a state's successors or predecessors.
    pub expanded: u64,
    /// The number of successors that the engine looked at, including duplicates. Starts are not counted. A reverse move
    /// that the engine never generates is not counted either.
    pub generated: u64,
    /// The most bytes held at once in the engine's tables, with the
    /// [heap bytes](StateSpace::heap_bytes) of the states in them.
    pub peak_bytes: usize,
    /// Wall-clock time spent searching.
    pub elapsed: Duration,
}

impl<State, Action, C: Cost> Report<State, Action, C> {
    /// Creates a report. A search of your own needs this to take part in a [`Lineup`](crate::compare::Lineup).
    pub fn new(outcome: Outcome<State, Action, C>, guarantee: Guarantee, stats: Stats) -> Self {
        Self { outcome, guarantee, stats, partial: None, lower_bound: None }
    }

    /// Returns the path, if one was found. `None` does not prove that there is no path, because the search may have
    /// stopped. See `outcome`.
    pub fn path(&self) -> Option<&Path<State, Action, C>> {
        match &self.outcome {
            Outcome::Found(path) => Some(path),
            Outcome::Unreachable | Outcome::Stopped(_) => None,
        }
    }

    /// Converts the path that was found, and the partial path.
    pub fn map_paths<OtherState, OtherAction>(
        self,
        convert: impl Fn(Path<State, Action, C>) -> Path<OtherState, OtherAction, C>,
    ) -> Report<OtherState, OtherAction, C> {
        let outcome = match self.outcome {
            Outcome::Found(path) => Outcome::Found(convert(path)),
            Outcome::Unreachable => Outcome::Unreachable,
            Outcome::Stopped(reason) => Outcome::Stopped(reason),
        };
        let Self { guarantee, stats, lower_bound, .. } = self;
        Report { outcome, guarantee, stats, partial: self.partial.map(convert), lower_bound }
    }

    /// Returns the cost of the path, if one was found.
    pub fn cost(&self) -> Option<C> {
        self.path().map(Path::cost)
    }

    /// Returns the path, or `None` if it is proven that there is none.
    ///
    /// # Errors
    /// Returns the reason if the search stopped.
    pub fn into_result(self) -> Result<Option<Path<State, Action, C>>, StopReason> {
        match self.outcome {
            Outcome::Found(path) => Ok(Some(path)),
            Outcome::Unreachable => Ok(None),
            Outcome::Stopped(reason) => Err(reason),
        }
    }
}

impl<State, Action, C: Cost> fmt::Display for Report<State, Action, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outcome {
            Outcome::Found(path) => write!(f, "cost {:?} ({})", path.cost(), self.guarantee)?,
            Outcome::Unreachable => f.write_str("unreachable")?,
            Outcome::Stopped(reason) => write!(f, "stopped: {reason}")?,
        }
        write!(f, "; {} expanded, {} generated", self.stats.expanded, self.stats.generated)?;
        match &self.outcome {
            Outcome::Stopped(reason) if let Some(advice) = reason.advice() => {
                write!(f, ". {advice}")
            }
            _ => Ok(()),
        }
    }
}

impl Guarantee {
    /// Returns whether the path is the cheapest, assuming that the heuristic meets the engine's requirements.
    pub fn is_optimal(self) -> bool {
        matches!(self, Self::Optimal | Self::OptimalIfAdmissible | Self::OptimalIfConsistent)
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::OptimalIfAdmissible => "optimal if admissible",
            Self::OptimalIfConsistent => "optimal if consistent",
            Self::WithinFactor(factor) => return f.pad(&format!("at most {factor} times optimal")),
            Self::None => "no guarantee",
        })
    }
}
