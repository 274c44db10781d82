//! The summaries as a table, for a terminal, for Markdown and for a page.

use std::fmt;
use std::time::Duration;

use search_core::table::{Align, Table};

use super::{Study, Summary};
use crate::figures::{BYTES, NANOSECONDS, grouped, rounded};
use crate::render::escape;

/// A heading, and the cell of each row. The first and the last column hold words.
type Column = Vec<String>;

impl Study {
    /// A column with nothing in it is left out.
    fn columns(&self) -> Vec<Column> {
        let summaries = self.summaries();
        let column = |heading: &str, cell: &dyn Fn(&Summary) -> Option<String>| -> Column {
            let cells = summaries.iter().map(|summary| cell(summary).unwrap_or_default());
            [heading.to_owned()].into_iter().chain(cells).collect()
        };
        let figure = |heading, cell: &dyn Fn(&Summary) -> Option<String>| {
            column(heading, &|summary| cell(summary).filter(|_| summary.tried > 0))
        };
        let time = |time: Duration| rounded(time.as_nanos() as f64, NANOSECONDS);
        let columns = [
            column("algorithm", &|summary| Some(summary.label.to_string())),
            if self.instances.len() == 1 {
                figure("cost", &|summary| {
                    let trial = self.trials.iter().find(|trial| trial.label == summary.label)?;
                    let rounded = trial.cost.map(|cost| ((cost * 1e6).round() / 1e6).to_string());
                    trial.exact_cost.clone().or(rounded)
                })
            } else {
                figure("solved", &|summary| Some(format!("{}/{}", summary.solved, summary.tried)))
            },
            figure("/best", &|summary| summary.cost_ratio.map(|ratio| format!("{ratio:.3}"))),
            figure("expanded", &|summary| Some(grouped(summary.stats.expanded))),
            figure("generated", &|summary| Some(grouped(summary.stats.generated))),
            figure("b*", &|summary| summary.branching.map(|factor| format!("{factor:.3}"))),
            figure("memory", &|summary| Some(rounded(summary.stats.peak_bytes as f64, BYTES))),
            figure("time", &|summary| Some(time(summary.stats.elapsed))),
            figure("±", &|summary| {
                let share = summary.spread?.div_duration_f64(summary.stats.elapsed);
                share.is_finite().then(|| format!("{:.0}%", 100.0 * share))
            }),
            figure("tables", &|summary| {
                (summary.table_time.as_micros() >= 100).then(|| time(summary.table_time))
            }),
            column("result", &|summary| Some(summary.remark.clone())),
        ];
        columns
            .into_iter()
            .filter(|column| column[1..].iter().any(|cell| !cell.is_empty()))
            .collect()
    }

    /// The heading comes first, and each cell is escaped.
    fn table(&self, escape: fn(&str) -> String) -> Table {
        let columns = self.columns();
        let row = |row: usize| columns.iter().map(|column: &Column| escape(&column[row])).collect();
        let align = |index| {
            if index == 0 || index + 1 == columns.len() { Align::Left } else { Align::Right }
        };
        Table {
            columns: (0..columns.len()).map(align).collect(),
            rows: (0..columns.first().map_or(0, Vec::len)).map(row).collect(),
        }
    }

    /// The table in Markdown.
    pub fn to_markdown(&self) -> String {
        let mut rows = self.table(escape::markdown).padded();
        if let Some(columns) = rows.first().map(Vec::len) {
            let rule = |column| if column == 0 || column + 1 == columns { "---" } else { "--:" };
            rows.insert(1, (0..columns).map(|column| rule(column).into()).collect());
        }
        rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }

    pub(super) fn html_table(&self) -> String {
        let row = |(index, row): (usize, &Vec<String>)| {
            let tag = if index == 0 { "th" } else { "td" };
            let cells: String =
                row.iter().map(|cell| format!("<{tag}>{}</{tag}>", cell.trim())).collect();
            format!("<tr>{cells}</tr>\n")
        };
        format!(
            "<table>{}</table>",
            self.table(escape::html).rows.iter().enumerate().map(row).collect::<String>()
        )
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.table(escape::terminal);
        if table.rows.is_empty() { Ok(()) } else { writeln!(f, "{table}") }
    }
}
