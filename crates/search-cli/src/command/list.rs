//! The `list` command, which shows each puzzle with its algorithms and heuristics.

use clap::{Arg, ArgAction, Command};
use serde::Serialize;

use super::program::Program;
use crate::error::{Exit, Failure};
use crate::input::Reading;
use crate::instance::Instance;
use crate::output::Printer;
use crate::puzzle::Puzzle;
use crate::terminal::style;

/// The object that `--json` prints for each puzzle.
#[derive(Serialize)]
struct Listing<'a> {
    puzzle: &'a str,
    about: &'a str,
    algorithms: Vec<String>,
    heuristics: Vec<&'a str>,
}

pub(super) fn interface() -> Command {
    let json = Arg::new("json")
        .long("json")
        .action(ArgAction::SetTrue)
        .help("Print one JSON object per line");
    Command::new("list").about("List the puzzles, with their algorithms and heuristics").arg(json)
}

pub(super) fn run(program: &Program, is_json: bool) -> Result<Exit, Failure> {
    let mut out = Printer::new(is_json);
    for puzzle @ Puzzle { name, about, example, .. } in program.puzzles {
        let model = example_instance(puzzle)?.map(|instance| instance.model);
        let (algorithms, heuristics) =
            model.map(|model| (model.algorithms(), model.heuristics())).unwrap_or_default();
        let usage =
            (!example.is_empty()).then(|| program.usage("solve", puzzle, &example.join(" ")));
        let lines = [
            ("algorithms", algorithms.join(", ")),
            ("heuristics", heuristics.join(", ")),
            ("example", usage.unwrap_or_default()),
        ];
        out.result(None, Listing { puzzle: name, about, algorithms, heuristics }, |out| {
            writeln!(out, "{}: {about}", style::good(name))?;
            for (heading, text) in lines.iter().filter(|(_, text)| !text.is_empty()) {
                writeln!(out, "  {heading:10}  {text}")?;
            }
            Ok(())
        })?;
    }
    Ok(Exit::Answered)
}

/// Returns an instance of the puzzle, because only an instance knows its algorithms and heuristics.
fn example_instance(puzzle: &Puzzle) -> Result<Option<Instance>, Failure> {
    match (puzzle.example_instance, puzzle.example_matches()) {
        (Some(build), _) => Ok(Some(build()?)),
        (_, Some(matches)) => puzzle.instances(&matches, &Reading::default())?.next().transpose(),
        _ => Ok(None),
    }
}
