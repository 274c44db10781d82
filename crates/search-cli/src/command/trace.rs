//! The `trace` subcommand, which shows a search step by step.

use std::collections::BTreeSet;
use std::path::PathBuf;

use search_trace::Trace as Recording;

use super::job::{Job, only};
use super::options::{AlgorithmOptions, Common};
use crate::error::advice::what_to_try;
use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::{Instance, TraceRequest};
use crate::output::Printer;
use crate::output::file::Destination;
use crate::puzzle::Puzzle;
use crate::terminal;

#[derive(clap::Args)]
pub struct Trace {
    /// The algorithm; give several to race them [default: bfs, or dijkstra if moves differ in cost]
    #[arg(long, value_delimiter = ',', visible_alias = "algos")]
    algo: Vec<String>,
    #[command(flatten)]
    algorithm_options: AlgorithmOptions,
    /// Write a web page that animates the search
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the search tree in Graphviz's DOT format
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Record at most N events of each search
    #[arg(long, value_name = "N", default_value = "50000", value_parser = clap::value_parser!(u32).range(1..=500_000))]
    max_events: u32,
    #[command(flatten)]
    common: Common,
}

impl Job for Trace {
    const NAME: &'static str = "trace";
    const ABOUT: &'static str = "Show a search step by step";

    fn run(
        mut self,
        puzzle: &'static Puzzle,
        feed: Feed,
        out: &mut Printer,
    ) -> Result<Exit, Failure> {
        let request = self.common.request(puzzle, self.algorithm_options, false)?;
        let Instance { model, spent, .. } = only(feed, "trace")?;
        let (request, bytes) = request.after(spent).for_traces();
        if self.algo.is_empty() {
            self.algo.push(model.plainest_algorithm());
        }
        let (html, dot) = (Destination::check(self.html)?, Destination::check(self.dot)?);
        let (to_files, has_dot) = (html.is_some() || dot.is_some(), dot.is_some());
        let how = TraceRequest {
            max_events: self.max_events as usize,
            max_bytes: bytes / self.algo.len(),
            with_pictures: html.is_some(),
            is_brief: !self.common.json,
        };
        let (traces, stop_reasons): (Vec<_>, Vec<_>) = self
            .algo
            .iter()
            .map(|algorithm| model.record(algorithm, &request, &how))
            .collect::<Result<_, _>>()?;

        if let Some(html) = html {
            html.write(&search_trace::page(
                &format!("{}: {}", puzzle.name, model.title()),
                &traces,
            ))?;
        }
        if let Some(dot) = dot {
            dot.write(&traces.iter().map(Recording::to_dot).collect::<String>())?;
        }
        for (index, (algorithm, trace)) in self.algo.iter().zip(&traces).enumerate() {
            let cut = if trace.is_page_truncated() || trace.is_truncated() && has_dot {
                "; the recording was cut (see --max-events and --memory-limit)"
            } else {
                ""
            };
            out.append(|out| match (self.common.json, to_files) {
                (true, _) => out.write_all(trace.to_json_lines().as_bytes()),
                (_, true) => writeln!(
                    out,
                    "{algorithm}: {} {}{cut}",
                    trace.summary(),
                    terminal::work(&trace.stats())
                ),
                _ => writeln!(out, "{}{trace}", if index > 0 { "\n" } else { "" }),
            })?;
        }
        // The advice goes to standard error, so that standard output holds only the traces.
        let advice = BTreeSet::from_iter(stop_reasons.iter().flatten().map(what_to_try));
        advice.iter().for_each(terminal::note);
        Ok(if advice.is_empty() { Exit::Answered } else { Exit::Stopped })
    }
}
