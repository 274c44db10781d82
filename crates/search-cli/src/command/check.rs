use super::options::{Common, Guidance};
use super::{Job, for_each};
use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::Instance;
use crate::limits::Budget;
use crate::output::{Printer, json};
use crate::puzzle::Puzzle;
use crate::terminal::style;

#[derive(clap::Args)]
pub struct Check {
    /// Check the whole space if it has at most N states, and else a sample
    #[arg(long, value_name = "N", default_value = "200000", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    max_states: u32,
    /// Also check this pattern database, which is built if need be
    #[arg(long)]
    heuristic: Option<String>,

    /// Print one JSON object a line, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
}

impl Job for Check {
    const NAME: &'static str = "check";
    const ABOUT: &'static str = "Test a puzzle's model and its heuristics";
    const WHOLE_SPACE: bool = true;
    const SEARCHES: bool = false;

    fn run(self, puzzle: &'static Puzzle, feed: Feed, out: &mut Printer) -> Result<Exit, Failure> {
        let guidance = Guidance { heuristic: self.heuristic, ..Guidance::default() };
        let request = Common::within(self.budget).request(puzzle, guidance, false)?;
        for_each(feed, out, |instance: Instance, out| {
            let findings =
                instance.model.check(self.max_states as usize, &request.after(instance.spent))?;
            let paint = if findings.passed() { style::good } else { style::bad };
            let report =
                Vec::from_iter(findings.to_string().lines().map(search_trace::terminal)).join("\n");
            out.result(instance.line, json::Check::new(&findings, None), |out| {
                writeln!(out, "{}", paint(report))
            })?;
            Ok(match findings.counterexamples[..] {
                [] if findings.passed() => Exit::Answered,
                [] => Exit::Stopped,
                _ => Exit::Failed,
            })
        })
    }
}
