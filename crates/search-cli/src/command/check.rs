use super::{Job, for_each};
use crate::failure::{Exit, Failure};
use crate::instance::{Case, Instances};
use crate::interrupt;
use crate::options::{Common, Guidance};
use crate::output::{self, json};
use crate::puzzle::Registration;
use crate::terminal::{self, style};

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
}

impl Job for Check {
    const NAME: &'static str = "check";
    const ABOUT: &'static str = "Test a puzzle's model and its heuristics";
    const WHOLE_SPACE: bool = true;

    fn run(self, puzzle: &Registration, instances: Instances) -> Result<Exit, Failure> {
        let guidance =
            puzzle.checked(Guidance { heuristic: self.heuristic, ..Guidance::default() })?;
        let request = Common::default().request(guidance, false)?;
        // Half a check proves nothing.
        interrupt::set_watched(false);
        let mut out = output::Blocks::new(self.json);
        for_each(instances, |Case { instance, line }| {
            let findings = instance.check(self.max_states as usize, &request)?;
            let paint = if findings.passed() { style::good } else { style::bad };
            out.write(
                line,
                || vec![json::findings(&findings)],
                |out| {
                    writeln!(
                        out,
                        "{}",
                        paint(
                            findings
                                .to_string()
                                .lines()
                                .map(terminal::plain)
                                .collect::<Vec<_>>()
                                .join("\n")
                        )
                    )
                },
            )?;
            Ok(if findings.passed() { Exit::Answered } else { Exit::Failed })
        })
    }
}
