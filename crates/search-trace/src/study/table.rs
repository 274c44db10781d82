//! The summaries as a table, for a terminal, for Markdown and for a page.

use std::fmt;
use std::time::Duration;

use crate::format::{Align, Table};

use super::{Study, Summary};
use crate::format;
use crate::render::escape;

/// The first and the last column hold words, and the others figures.
pub(super) struct Column {
    pub heading: String,
    pub meaning: &'static str,
    pub cells: Vec<Option<Cell>>,
}

/// Its text, and the number to sort it by.
type Cell = (String, Option<f64>);

impl Study {
    /// A column with nothing in it is left out.
    pub(super) fn columns(&self, summaries: &[Summary]) -> Vec<Column> {
        let column = |heading: &str, meaning, cell: &dyn Fn(&Summary) -> Option<Cell>| Column {
            heading: heading.into(),
            meaning,
            cells: summaries.iter().map(cell).collect(),
        };
        let figure = |heading, meaning, cell: &dyn Fn(&Summary) -> Option<(String, f64)>| {
            let cell = |summary: &Summary| cell(summary).filter(|_| summary.tried > 0);
            column(heading, meaning, &|summary| {
                cell(summary).map(|(text, number)| (text, Some(number)))
            })
        };
        let is_batch = self.instances.len() != 1;
        let outcome = |heading, meaning, count: fn(&Summary) -> usize| {
            let is_shown = is_batch && summaries.iter().any(|summary| count(summary) > 0);
            figure(heading, meaning, &|summary| {
                is_shown.then(|| (count(summary).to_string(), count(summary) as f64))
            })
        };
        let count = |count: u64| Some((format::count(count), count as f64));
        let time = |time: Duration| (format::time(time), time.as_secs_f64());
        let columns = [
            column("algorithm", "The engine, with its heuristic in brackets.", &|summary| {
                Some((summary.label.to_string(), None))
            }),
            if is_batch {
                figure(
                    "solved",
                    "The instances on which it found a path, out of those that it tried.",
                    &|summary| {
                        Some((format!("{}/{}", summary.found, summary.tried), summary.found as f64))
                    },
                )
            } else {
                figure(
                    self.answer_name.as_deref().unwrap_or("cost"),
                    "That of the path that it found.",
                    &|summary| {
                        let trial =
                            self.trials.iter().find(|trial| trial.label == summary.label)?;
                        trial.answer().zip(trial.cost)
                    },
                )
            },
            outcome("unsolvable", "The instances that it proved to have no path.", |summary| {
                summary.unsolvable
            }),
            outcome("stopped", "The instances on which it met a limit or gave up.", |summary| {
                summary.stopped
            }),
            figure(
                "/best",
                "Its cost over the least possible, where some engine proved that. In a batch it is a mean, with the number of \
                 instances in brackets.",
                &|summary| {
                    let basis = if is_batch {
                        format!(" ({})", summary.cost_ratios)
                    } else {
                        String::new()
                    };
                    summary.cost_ratio.map(|ratio| (format!("{ratio:.3}{basis}"), ratio))
                },
            ),
            figure("expanded", "The states whose moves it listed, in all.", &|summary| {
                count(summary.stats.expanded)
            }),
            figure("generated", "The successors that it looked at, in all.", &|summary| {
                count(summary.stats.generated)
            }),
            figure(
                "b*",
                "The effective branching factor: that of an even tree as deep as the path and as large as the search. It is the \
                 median over the solved instances, and less is better.",
                &|summary| summary.branching.map(|factor| (format!("{factor:.3}"), factor)),
            ),
            figure("memory", "The most that its tables held on any instance.", &|summary| {
                Some((format::bytes(summary.stats.peak_bytes), summary.stats.peak_bytes as f64))
            }),
            figure("time", "The sum of each instance's median time.", &|summary| {
                Some(time(summary.stats.elapsed))
            }),
            figure("±", "How far a run's time typically is from the median.", &|summary| {
                let share = summary.spread?.div_duration_f64(summary.stats.elapsed);
                share.is_finite().then(|| (format!("{:.0}%", 100.0 * share), share))
            }),
            figure(
                "tables",
                "The time to build or load its heuristic's tables, which is not in its time.",
                &|summary| {
                    (summary.table_time.as_micros() >= 100).then(|| time(summary.table_time))
                },
            ),
            column(
                "result",
                "Why it stopped or was skipped, or else what its paths are worth.",
                &|summary| Some((summary.remark.clone(), None)),
            ),
        ];
        columns.into_iter().filter(|column| column.cells.iter().any(Option::is_some)).collect()
    }

    /// The heading comes first, and each cell is escaped.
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

    /// The table in Markdown, after any warnings.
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
