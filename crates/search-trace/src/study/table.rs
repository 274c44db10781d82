//! Builds the table of summaries for a terminal, for Markdown and for a page.

use std::fmt;
use std::time::Duration;

use super::{Study, Summary};
use crate::format::{self, Align, Table};
use crate::render::escape;

/// A column of the table. The first and last columns hold words, and the other columns hold numbers.
pub(super) struct Column {
    pub heading: String,
    pub meaning: &'static str,
    pub cells: Vec<Option<Cell>>,
}

/// The text of a cell, and the number by which a page sorts the cell.
type Cell = (String, Option<f64>);

impl Study {
    /// Returns the columns that have at least one value.
    pub(super) fn columns(&self, summaries: &[Summary]) -> Vec<Column> {
        let column = |heading: &str, meaning, cell: &dyn Fn(&Summary) -> Option<Cell>| Column {
            heading: heading.into(),
            meaning,
            cells: summaries.iter().map(cell).collect(),
        };
        let numeric = |heading, meaning, cell: &dyn Fn(&Summary) -> Option<(String, f64)>| {
            let cell = |summary: &Summary| cell(summary).filter(|_| summary.tried > 0);
            column(heading, meaning, &|summary| {
                cell(summary).map(|(text, number)| (text, Some(number)))
            })
        };
        let is_batch = self.instances.len() != 1;
        let outcome = |heading, meaning, count: fn(&Summary) -> usize| {
            let is_shown = is_batch && summaries.iter().any(|summary| count(summary) > 0);
            numeric(heading, meaning, &|summary| {
                is_shown.then(|| (format::count(count(summary) as u64), count(summary) as f64))
            })
        };
        let count = |count: u64| Some((format::count(count), count as f64));
        let time = |time: Duration| (format::time(time), time.as_secs_f64());
        let columns = [
            column("algorithm", "The engine, with its heuristic in brackets.", &|summary| {
                Some((summary.label.to_string(), None))
            }),
            if is_batch {
                numeric(
                    "solved",
                    "The number of instances on which the engine found a path, out of the number that it tried.",
                    &|summary| {
                        let [found, tried] =
                            [summary.found, summary.tried].map(|count| format::count(count as u64));
                        Some((format!("{found}/{tried}"), summary.found as f64))
                    },
                )
            } else {
                numeric(
                    self.answer_name.as_deref().unwrap_or("cost"),
                    "The value for the path that the engine found.",
                    &|summary| {
                        let trial =
                            self.trials.iter().find(|trial| trial.label == summary.label)?;
                        trial.answer().zip(trial.cost)
                    },
                )
            },
            outcome(
                "unsolvable",
                "The number of instances that the engine proved to have no path.",
                |summary| summary.unsolvable,
            ),
            outcome(
                "stopped",
                "The number of instances on which the engine reached a limit or gave up.",
                |summary| summary.stopped,
            ),
            numeric(
                "/best",
                "The path's cost divided by the optimal cost, if some engine proved the optimal cost. For a batch, \
                 this is the mean ratio, with the number of instances in brackets.",
                &|summary| {
                    let basis = if is_batch {
                        format!(" ({})", format::count(summary.cost_ratios as u64))
                    } else {
                        String::new()
                    };
                    summary.cost_ratio.map(|ratio| (format!("{ratio:.3}{basis}"), ratio))
                },
            ),
            numeric(
                "expanded",
                "The total number of states whose moves the engine listed.",
                &|summary| count(summary.stats.expanded),
            ),
            numeric(
                "generated",
                "The total number of successors that the engine examined.",
                &|summary| count(summary.stats.generated),
            ),
            numeric(
                "b*",
                "The effective branching factor. A uniform tree with this branching factor, as deep as the path, has \
                 as many states as the search generated. This is the median over the solved instances. Lower is better.",
                &|summary| summary.branching.map(|factor| (format!("{factor:.3}"), factor)),
            ),
            numeric(
                "memory",
                "The peak size of the engine's data structures on any instance.",
                &|summary| {
                    Some((format::bytes(summary.stats.peak_bytes), summary.stats.peak_bytes as f64))
                },
            ),
            numeric("time", "The sum of each instance's median time.", &|summary| {
                Some(time(summary.stats.elapsed))
            }),
            numeric(
                "±",
                "The typical difference between a run's time and the median time. It is shown only if every search was timed more than once.",
                &|summary| {
                    let share = summary.spread?.div_duration_f64(summary.stats.elapsed);
                    let text =
                        if share < 0.01 { "<1%".into() } else { format!("{:.0}%", 100.0 * share) };
                    share.is_finite().then_some((text, share))
                },
            ),
            numeric(
                "tables",
                "The time to build or load the heuristic's tables. The time column does not include it.",
                &|summary| summary.has_tables().then(|| time(summary.table_time)),
            ),
            numeric(
                "table memory",
                "The size of the heuristic's tables. The memory column does not include it.",
                &|summary| {
                    let bytes = summary.table_bytes;
                    (bytes > 0).then(|| (format::bytes(bytes), bytes as f64))
                },
            ),
            column(
                "result",
                "The reason why the engine stopped or was skipped. Otherwise, the guarantee for its paths.",
                &|summary| Some((summary.remark.clone(), None)),
            ),
        ];
        columns.into_iter().filter(|column| column.cells.iter().any(Option::is_some)).collect()
    }

    /// Builds the table, with the headings in the first row. Every cell is passed through `escape`.
    fn table(&self, escape: fn(&str) -> String) -> Table {
        let summaries = self.summaries();
        let columns = self.columns(&summaries);
        let cell = |column: &Column, row: usize| match row.checked_sub(1) {
            Some(row) => column.cells[row].as_ref().map_or(String::new(), |cell| escape(&cell.0)),
            None => escape(&column.heading),
        };
        let align = |index| {
            if index == 0 || index + 1 == columns.len() { Align::Left } else { Align::Right }
        };
        let rows = (0..=summaries.len()).filter(|_| !summaries.is_empty());
        Table {
            columns: (0..columns.len()).map(align).collect(),
            rows: rows
                .map(|row| columns.iter().map(|column| cell(column, row)).collect())
                .collect(),
        }
    }

    /// Returns any warnings, followed by the table, as Markdown.
    pub fn to_markdown(&self) -> String {
        let mut rows = self.table(escape::markdown).padded();
        if let Some(columns) = rows.first().map(Vec::len) {
            let rule = |column| if column == 0 || column + 1 == columns { "---" } else { "--:" };
            rows.insert(1, (0..columns).map(|column| rule(column).into()).collect());
        }
        let warnings =
            self.all_warnings().map(|warning| format!("{}\n\n", escape::markdown(&warning)));
        warnings.chain(rows.iter().map(|row| format!("| {} |\n", row.join(" | ")))).collect()
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.table(escape::terminal);
        if table.rows.is_empty() { Ok(()) } else { writeln!(f, "{table}") }
    }
}
