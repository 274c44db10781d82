use std::io::{self, Write};

use super::{Job, for_each};
use crate::failure::{Exit, Failure};
use crate::instance::{Answer, Instances, Solution, Verdict};
use crate::options::Common;
use crate::output::{self, json, style};
use crate::puzzle::Registration;

#[derive(clap::Args)]
pub struct Solve {
    /// The algorithm; see `statespace list` [default: the best optimal one for the instance]
    #[arg(long)]
    algo: Option<String>,
    /// The heuristic; see `statespace list`
    #[arg(long)]
    heuristic: Option<String>,
    /// Leave out the moves and the states
    #[arg(long)]
    no_path: bool,
    #[command(flatten)]
    common: Common,
}

impl Job for Solve {
    const NAME: &'static str = "solve";
    const ABOUT: &'static str = "Answer each instance";

    fn run(self, puzzle: &Registration, instances: Instances) -> Result<Exit, Failure> {
        let heuristic = puzzle.heuristic(self.heuristic)?;
        let request = self.common.request(heuristic, !self.no_path)?;
        let mut out = output::Blocks::new(self.common.json);
        for_each(instances, |instance| {
            let answer = instance.solve(self.algo.as_deref(), &request)?;
            out.write(
                || vec![json::answer(&answer, request.with_path)],
                |out| describe(out, &answer),
            )?;
            Ok(if matches!(answer.verdict, Verdict::Stopped { .. }) {
                Exit::Stopped
            } else {
                Exit::Answered
            })
        })
    }
}

fn describe(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    match &answer.verdict {
        Verdict::Solved(solution) => {
            let headline = output::counted(solution.answer.into(), solution.unit);
            writeln!(out, "{} ({})", style::good(headline), solution.guarantee)?;
            draw_path(out, solution)?;
        }
        Verdict::Unsolvable => writeln!(out, "{} (proven)", style::bad("unsolvable"))?,
        Verdict::Stopped { reason, lower_bound } => {
            writeln!(out, "{}: {reason}", style::bad("stopped"))?;
            if let Some(bound) = lower_bound.filter(|&bound| bound > 0) {
                writeln!(
                    out,
                    "any solution takes at least {}",
                    output::counted(bound.into(), "move")
                )?;
            }
        }
        Verdict::Skipped(missing) => writeln!(out, "skipped: {missing}")?,
    }
    writeln!(
        out,
        "{}",
        style::faint(format!(
            "{}, {} store: {}",
            answer.label,
            answer.store,
            output::work(&answer.stats)
        ))
    )
}

/// The moves, then the states side by side, wrapped to the page.
fn draw_path(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    const PAGE: usize = 80;
    const MAX_MOVES: usize = 1000;
    let mut line = String::new();
    for action in solution.actions.iter().take(MAX_MOVES) {
        if line.len() + action.len() + 2 > PAGE {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line += &format!("{action}, ");
    }
    match solution.actions.len() {
        0 => {}
        1..=MAX_MOVES => writeln!(out, "{}", line.trim_end_matches(", "))?,
        moves => writeln!(out, "{line}and {} more (--json lists them all)", moves - MAX_MOVES)?,
    }

    let Some(width) = solution.drawings.iter().flatten().map(String::len).max() else {
        return Ok(());
    };
    let arrow = if solution.drawings.len() < solution.states.len() { " ... " } else { "  >  " };
    for strip in solution.drawings.chunks((PAGE / (width + arrow.len())).max(1)) {
        writeln!(out)?;
        let height = strip[0].len();
        for row in 0..height {
            let cells: Vec<&str> = strip.iter().map(|drawing| drawing[row].as_str()).collect();
            writeln!(out, "{}", cells.join(if row == (height - 1) / 2 { arrow } else { "     " }))?;
        }
    }
    writeln!(out)
}
