//! The results of a lineup on one instance.

use std::fmt;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::entrant::{Label, Missing};
use crate::PathOf;
use crate::cost::Cost;
use crate::report::{Guarantee, Outcome, ReportOf, Stats};
use crate::space::StateSpace;

/// What one entrant did.
#[non_exhaustive]
pub struct Row<S: StateSpace> {
    /// The entrant.
    pub label: Label,
    /// The entrant's report, or the reason why it could not run. The time in the report is the median over the runs.
    pub report: Result<ReportOf<S>, Missing>,
    /// How many times it was [run](super::Lineup::repeat).
    pub runs: usize,
    /// The median absolute deviation of the runs' times.
    pub spread: Duration,
    /// The time that it took to build the [tables](super::Lineup::table_time) of the entrant's heuristic.
    pub table_time: Duration,
    /// Whether the search was stopped with a partial path that ends at a goal.
    pub(super) has_partial_solution: bool,
}

impl<S: StateSpace> Row<S> {
    /// Returns the best path to a goal that the entrant found. An anytime search can have one even if it was stopped.
    pub fn best_path(&self) -> Option<&PathOf<S>> {
        let report = self.report.as_ref().ok()?;
        report.path().or(report.partial.as_ref().filter(|_| self.has_partial_solution))
    }
}

/// What each entrant of a [`Lineup`](super::Lineup) did. It displays as a table.
#[non_exhaustive]
#[must_use]
pub struct Comparison<S: StateSpace> {
    /// A row for each entrant, in the lineup's order.
    pub rows: Vec<Row<S>>,
}

/// Two reports that cannot both be right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The entrant that claimed that there is no path, or no cheaper one.
    pub claimant: Label,
    /// The entrant that found a path which refutes the claim.
    pub witness: Label,
    detail: String,
}

impl<S: StateSpace> Comparison<S> {
    /// Returns the first claim of optimality or unreachability that another entrant's path refutes.
    ///
    /// A disagreement means that a heuristic overestimates, or that the space breaks a contract.
    pub fn disagreement(&self) -> Option<Disagreement> {
        let reports =
            || self.rows.iter().filter_map(|row| Some((&row.label, row.report.as_ref().ok()?)));
        let (witness, best) = reports()
            .filter_map(|(label, report)| Some((label, report.cost()?)))
            .reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        reports().find_map(|(claimant, report)| {
            let claim = match &report.outcome {
                Outcome::Unreachable => "that there is no path".to_owned(),
                Outcome::Found(path)
                    if report.guarantee.is_optimal() && !path.cost().is_close(best) =>
                {
                    format!("that {:?} is optimal", path.cost())
                }
                Outcome::Found(path)
                    if let Guarantee::WithinFactor(factor) = report.guarantee
                        && path.cost().to_float()
                            > best.to_float().map(|best| best * factor * (1.0 + 1e-6)) =>
                {
                    format!("that {:?} is {}", path.cost(), report.guarantee)
                }
                _ => return None,
            };
            let detail =
                format!("{claimant} says {claim}, but {witness} found a path of cost {best:?}");
            Some(Disagreement { claimant: claimant.clone(), witness: witness.clone(), detail })
        })
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Disagreement {}

/// Prints one line for each entrant. `search_trace::Study` makes fuller tables and plots.
impl<S: StateSpace> fmt::Display for Comparison<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.label.to_string().width()).fold(9, usize::max);
        let line = |[label, cost, expanded, generated, time, result]: [&str; 6]| {
            let padding = " ".repeat(width - label.width());
            format!(
                "{label}{padding}  {cost:>4}  {expanded:>10}  {generated:>10}  {time:>8}  {result}"
            )
        };
        f.write_str(&line(["algorithm", "cost", "expanded", "generated", "time", "result"]))?;
        for row in &self.rows {
            let label = row.label.to_string();
            let report = match &row.report {
                Ok(report) => report,
                Err(missing) => {
                    write!(
                        f,
                        "\n{}",
                        line([&label, "", "", "", "", &format!("skipped: {missing}")])
                    )?;
                    continue;
                }
            };
            let result = match &report.outcome {
                Outcome::Found(_) => report.guarantee.to_string(),
                Outcome::Unreachable => "unreachable".into(),
                Outcome::Stopped(reason) => format!("stopped: {reason}"),
            };
            let cost = report.cost().map_or("-".into(), |cost| format!("{cost:?}"));
            let Stats { expanded, generated, elapsed, .. } = report.stats;
            let (expanded, generated) = (expanded.to_string(), generated.to_string());
            let time = format!("{elapsed:.1?}");
            write!(f, "\n{}", line([&label, &cost, &expanded, &generated, &time, &result]))?;
        }
        match self.disagreement() {
            Some(disagreement) => write!(f, "\n\nThe engines disagree: {disagreement}."),
            None => Ok(()),
        }
    }
}

impl<S: StateSpace> std::fmt::Debug for Row<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Row").field("label", &self.label).finish_non_exhaustive()
    }
}

impl<S: StateSpace> std::fmt::Debug for Comparison<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Comparison").field("rows", &self.rows).finish_non_exhaustive()
    }
}

impl<S: StateSpace<Action: Clone>> Clone for Row<S> {
    fn clone(&self) -> Self {
        Self { label: self.label.clone(), report: self.report.clone(), ..*self }
    }
}

impl<S: StateSpace<Action: Clone>> Clone for Comparison<S> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone() }
    }
}

impl<S: StateSpace<Action: PartialEq>> PartialEq for Row<S> {
    fn eq(&self, other: &Self) -> bool {
        let figures = |row: &Self| (row.runs, row.spread, row.table_time);
        self.label == other.label && self.report == other.report && figures(self) == figures(other)
    }
}

impl<S: StateSpace<Action: PartialEq>> PartialEq for Comparison<S> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}
