//! The results of a lineup on one instance.

use std::fmt;
use std::time::Duration;

use super::entrant::{Label, Missing};
use crate::cost::Cost;
use crate::report::{Guarantee, Outcome, Report, ReportOf, Stats};
use crate::space::StateSpace;
use crate::table::Align::{Left, Right};
use crate::table::Table;

/// What one entrant did.
#[non_exhaustive]
pub struct Row<S: StateSpace> {
    /// The entrant.
    pub label: Label,
    /// Its report, or why it could not run. The time in it is the median over the runs.
    pub report: Result<ReportOf<S>, Missing>,
    /// How many times it was [run](super::Lineup::repeat).
    pub runs: usize,
    /// The median of how far each run's time is from the median time.
    pub spread: Duration,
    /// How long its heuristic's [tables](super::Lineup::table_time) took to make.
    pub table_time: Duration,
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
    /// The entrant that found one.
    pub witness: Label,
    detail: String,
}

impl<S: StateSpace> Comparison<S> {
    /// The first claim of optimality or unreachability that another entrant's path refutes.
    ///
    /// It means that a heuristic overestimates or that the space breaks a contract.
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

impl<S: StateSpace> fmt::Display for Comparison<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings =
            ["algorithm", "cost", "expanded", "generated", "time", "result"].map(String::from);
        let rows = self.rows.iter().map(|Row { label, report, .. }| match report {
            Err(missing) => [&label.to_string(), "", "", "", "", &format!("skipped: {missing}")]
                .map(String::from),
            Ok(report @ Report { stats: Stats { expanded, generated, elapsed, .. }, .. }) => {
                let result = match &report.outcome {
                    Outcome::Found(_) => report.guarantee.to_string(),
                    Outcome::Unreachable => "unreachable".into(),
                    Outcome::Stopped(reason) => format!("stopped: {reason}"),
                };
                let cost = report.cost().map_or("-".into(), |cost| format!("{cost:?}"));
                [
                    label.to_string(),
                    cost,
                    expanded.to_string(),
                    generated.to_string(),
                    format!("{elapsed:.1?}"),
                    result,
                ]
            }
        });
        let rows = [headings].into_iter().chain(rows).map(Vec::from).collect();
        Table { columns: vec![Left, Right, Right, Right, Right, Left], rows }.fmt(f)?;
        self.disagreement()
            .map_or(Ok(()), |disagreement| write!(f, "\n\nThe engines disagree: {disagreement}."))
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
