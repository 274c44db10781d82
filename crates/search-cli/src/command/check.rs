//! The `check` subcommand, which looks for bugs in a puzzle and its heuristics.

use super::job::{Job, for_each};
use super::options::{AlgorithmOptions, Common};
use crate::error::advice::what_to_try;
use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::Instance;
use crate::limits::Budget;
use crate::output::{Printer, json};
use crate::puzzle::Puzzle;
use crate::terminal::style;

#[derive(clap::Args)]
pub struct Check {
    /// Check the whole space if it has at most N states, and otherwise a sample of N states
    #[arg(long, value_name = "N", default_value = "200000", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_states: u32,
    /// Also check this pattern database, and build it if necessary
    #[arg(long)]
    heuristic: Option<String>,

    /// Print one JSON object per line, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
}

impl Job for Check {
    const NAME: &'static str = "check";
    const ABOUT: &'static str = "Look for bugs in a puzzle's rules and heuristics";
    const WHOLE_SPACE: bool = true;
    const SEARCHES: bool = false;

    fn run(self, puzzle: &'static Puzzle, feed: Feed, out: &mut Printer) -> Result<Exit, Failure> {
        let algorithm_options =
            AlgorithmOptions { heuristic: self.heuristic, ..AlgorithmOptions::default() };
        let request = Common::within(self.budget).request(puzzle, algorithm_options, false)?;
        for_each(feed, out, |instance: Instance, out| {
            let findings =
                instance.model.check(self.max_states as usize, &request.after(instance.spent))?;
            let paint = if findings.passed() { style::good } else { style::bad };
            let report =
                Vec::from_iter(findings.to_string().lines().map(search_trace::terminal)).join("\n");
            // A counterexample settles the result, even if the check was stopped later.
            let stopped = findings.stopped.as_ref().filter(|_| findings.counterexamples.is_empty());
            let advice = stopped.map(|reason| {
                format!("{} A smaller --max-states makes the check cheaper.", what_to_try(reason))
            });
            let known = if stopped.is_some() { Vec::new() } else { instance.model.findings() };
            out.result(
                instance.line,
                json::Check::new(&findings, advice.as_deref(), &known),
                |out| {
                    writeln!(out, "{}", paint(report))?;
                    advice.iter().try_for_each(|advice| writeln!(out, "{advice}"))?;
                    known.iter().try_for_each(|sentence| {
                        writeln!(out, "{}", search_trace::terminal(sentence))
                    })
                },
            )?;
            Ok(match findings.counterexamples[..] {
                [] if findings.passed() => Exit::Answered,
                [] => Exit::Stopped,
                _ => Exit::Failed,
            })
        })
    }
}
