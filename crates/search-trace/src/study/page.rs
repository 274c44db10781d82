//! Writes a study as an HTML page.

use super::table::Column;
use super::{Status, Study, Trial};
use crate::format;
use crate::render::escape::html;
use crate::render::report;

/// The maximum number of instances that the page lists.
const MAX_LISTED: usize = 2000;
/// A list with more instances than this is collapsed when the page opens.
const MAX_EXPANDED: usize = 12;

impl Study {
    /// Returns a self-contained HTML page. It shows the winner, the table of results, the settings and instances, and
    /// figures that can be saved as SVG.
    pub fn to_html(&self) -> String {
        let warnings = self
            .all_warnings()
            .map(|warning| format!("<p class=\"warning\">{}</p>", html(&warning)));
        let verdict = format!(
            "<section>{}<p class=\"verdict\">{}</p></section>",
            String::from_iter(warnings),
            html(&self.verdict())
        );
        report(
            &self.title,
            &[verdict, self.results(), self.what_was_run(), self.figures()].concat(),
        )
    }

    /// Returns the table of results. The row of an entrant that did not finish has a class that keeps it last when the
    /// reader sorts the table.
    fn results(&self) -> String {
        let summaries = self.summaries();
        let columns = self.columns(&summaries);
        let head = columns
            .iter()
            .map(|column| format!("<th><button>{}</button></th>", html(&column.heading)));
        let rows = summaries.iter().enumerate().map(|(row, summary)| {
            let cell = |Column { heading, cells, .. }: &Column| {
                let (text, number) = cells[row].clone().unwrap_or_default();
                let number =
                    number.map_or(String::new(), |number| format!(" data-number=\"{number}\""));
                format!("<td data-heading=\"{}\"{number}>{}</td>", html(heading), html(&text))
            };
            let class = if summary.stopped > 0 || summary.tried == 0 {
                " class=\"unfinished\""
            } else {
                ""
            };
            format!("<tr{class}>{}</tr>\n", String::from_iter(columns.iter().map(cell)))
        });
        format!(
            "<section><h2>Results</h2><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>\
             <h3>What the columns mean</h3>{}</section>",
            String::from_iter(head),
            String::from_iter(rows),
            definitions(columns.iter().map(|column| (&*column.heading, column.meaning)))
        )
    }

    fn what_was_run(&self) -> String {
        let trials = self.trials.chunk_by(|a, b| a.instance == b.instance).take(MAX_LISTED);
        let items = trials.map(|trials| {
            let name = html(&self.instances[trials[0].instance]);
            format!("<li><code>{name}</code>: {}</li>", html(&self.best_answer(trials)))
        });
        let count = self.instances.len();
        let [all, listed] = [count, MAX_LISTED].map(|count| format::count(count as u64));
        let heading = match count {
            1 => "The instance".into(),
            ..=MAX_LISTED => format!("The {all} instances"),
            _ => format!("The first {listed} of {all} instances"),
        };
        format!(
            "<section><h2>What was run</h2>{}<details{}><summary>{heading}</summary><ol>{}</ol></details></section>",
            definitions(self.settings.iter().map(|(name, value)| (&**name, &**value))),
            if count <= MAX_EXPANDED { " open" } else { "" },
            String::from_iter(items)
        )
    }

    fn best_answer(&self, trials: &[Trial]) -> String {
        let solved =
            trials.iter().filter(|trial| trial.status == Status::Solved || trial.cost.is_some());
        let rank = |trial: &Trial| (trial.cost, !trial.is_optimal);
        match solved.reduce(|best, next| if rank(next) < rank(best) { next } else { best }) {
            Some(best) => {
                let (name, caveat) = (
                    self.answer_name.as_deref(),
                    if best.is_optimal { "" } else { ", not proven best" },
                );
                best.answer().map_or("solved".into(), |answer| {
                    format!("{} {answer}{caveat}", name.unwrap_or("cost"))
                })
            }
            None if trials.iter().any(Trial::is_answered) => "unsolvable".into(),
            None => "no engine finished".into(),
        }
    }
}

fn definitions<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let pairs =
        pairs.map(|(term, meaning)| format!("<dt>{}</dt><dd>{}</dd>", html(term), html(meaning)));
    format!("<dl>{}</dl>", String::from_iter(pairs))
}
