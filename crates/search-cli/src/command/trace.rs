use std::path::PathBuf;

use search_trace::{Status, Trace as Recording};

use super::options::{Common, Guidance};
use super::{Job, only};
use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::{Instance, Spent, TraceRequest};
use crate::output::Printer;
use crate::output::file::Destination;
use crate::puzzle::Puzzle;
use crate::terminal;

/// With no limit given, a search that has outrun its recording stops here.
const EXPANSIONS: u64 = 2_000_000;

#[derive(clap::Args)]
pub struct Trace {
    /// The algorithm; give several to race them [default: bfs, or dijkstra where moves differ in cost]
    #[arg(long, value_delimiter = ',', visible_alias = "algos")]
    algo: Vec<String>,
    #[command(flatten)]
    guidance: Guidance,
    /// Write a page that plays the search
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the search tree for Graphviz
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
        let mut request = self.common.request(puzzle, self.guidance, false)?;
        let limits = &mut request.limits;
        limits.expansions = limits.expansions.or(limits.time.is_none().then_some(EXPANSIONS));
        let Instance { model, spent, .. } = only(feed, "trace")?;
        // The recordings share half of the memory, and each search in turn has the rest.
        let request = request.after(spent);
        let bytes = request.limits.memory.unwrap_or(usize::MAX) / 2;
        let request = request.after(Spent { bytes, ..Spent::default() });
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
        let traces = self
            .algo
            .iter()
            .map(|algorithm| model.trace(algorithm, &request, &how))
            .collect::<Result<Vec<_>, _>>()?;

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
        let is_stopped = traces.iter().any(|trace| trace.status() == Status::Stopped);
        Ok(if is_stopped { Exit::Stopped } else { Exit::Answered })
    }
}
