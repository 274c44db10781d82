//! The `explore` subcommand, which counts the reachable states at each depth.

use std::io::{self, Write};
use std::path::PathBuf;

use search_core::StopReason;
use search_core::analysis::Census;
use search_trace::format::{self, Align, Table};

use super::job::{Job, for_each, only};
use super::options::Common;
use super::scale;
use crate::error::{Exit, Failure, advice};
use crate::input::{Feed, Stream};
use crate::instance::Instance;
use crate::instance::scale::Place;
use crate::output::file::Destination;
use crate::output::{Printer, json};
use crate::puzzle::Puzzle;
use crate::terminal::{self, style};

#[derive(clap::Args)]
pub struct Explore {
    /// Also write a web page with a chart of the states at each depth
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    scale: scale::Options,
}

impl Job for Explore {
    const NAME: &'static str = "explore";
    const ABOUT: &'static str = "Count all reachable states, by depth";
    const WHOLE_SPACE: bool = true;

    fn run(self, puzzle: &'static Puzzle, feed: Feed, out: &mut Printer) -> Result<Exit, Failure> {
        let mut html = Destination::check(self.html)?;
        let place = self.scale.place()?;
        let search_kind = place.as_ref().map(|place| format!("a search on a {}", place.name()));
        let instances: Stream<Instance> =
            match search_kind.or(html.as_ref().map(|_| "--html".into())) {
                Some(required_by) => Box::new(std::iter::once(Ok(only(feed, &required_by)?))),
                None => Box::new(feed),
            };
        let request = self.common.request(puzzle, Default::default(), false)?;
        for_each(instances, out, |instance, out| {
            let Instance { model, line, spent, .. } = &instance;
            let (census, store) = model.explore(place.as_ref(), &request.after(*spent))?;
            let exit = if census.stopped.is_some() { Exit::Stopped } else { Exit::Answered };
            if place.as_ref().is_some_and(Place::is_silent) {
                return Ok(exit);
            }
            if let Some(html) = html.take() {
                let stopped = census
                    .stopped
                    .as_ref()
                    .map(|reason| format!(" so far ({reason})"))
                    .unwrap_or_default();
                let states = format::counted(census.layers.iter().sum(), "state");
                let title = format!("{}: {}, {states}{stopped}", puzzle.name, model.title());
                html.write(&search_trace::layers_page(&title, &census.layers))?;
            }
            let advice = census.stopped.as_ref().map(|reason| what_to_try(reason, place.as_ref()));
            let advice = advice.as_deref();
            out.result(*line, json::Exploration::new(&census, store, advice), |out| {
                describe(out, &census, store, advice)
            })?;
            Ok(exit)
        })
    }
}

/// Returns the advice for a census that was stopped.
fn what_to_try(reason: &StopReason, place: Option<&Place>) -> String {
    let general = advice::what_to_try(reason);
    match place {
        Some(Place::Disk(_)) => advice::on_disk(reason),
        None if advice::lacks_memory(reason) => {
            format!("{general} To keep the states on disk, use --disk DIR.")
        }
        _ => general.into(),
    }
}

fn describe(
    out: &mut dyn Write,
    Census { layers, stopped, stats, .. }: &Census,
    store: &str,
    advice: Option<&str>,
) -> io::Result<()> {
    const BAR: u64 = 40;
    let states = format::counted(layers.iter().sum(), "state");
    let radius = layers.len().saturating_sub(1);
    match stopped {
        None => writeln!(out, "{}, radius {radius}", style::good(states))?,
        Some(reason) => {
            writeln!(out, "{}: {reason}; {states} to depth {radius}", style::bad("stopped"))?
        }
    }
    if let Some(advice) = advice {
        writeln!(out, "{advice}")?;
    }
    let widest = layers.iter().copied().max().unwrap_or(1);
    let rows = layers.iter().enumerate().map(|(depth, &size)| {
        vec![
            depth.to_string(),
            format::count(size),
            "#".repeat((size * BAR).div_ceil(widest) as usize),
        ]
    });
    let rows = [vec!["depth".into(), "states".into()]].into_iter().chain(rows).collect();
    let table = Table { columns: vec![Align::Right, Align::Right, Align::Left], rows };
    writeln!(
        out,
        "\n{table}\n\n{}",
        style::faint(format!("{store} store: {}", terminal::work(stats)))
    )
}
