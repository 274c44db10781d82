use clap::{Arg, ArgAction, Command};
use serde_json::json;

use super::Program;
use crate::failure::{Exit, Failure};
use crate::input::Reading;
use crate::instance::Instance;
use crate::output::{self, json::object};
use crate::puzzle::Puzzle;
use crate::terminal::style;

pub fn interface() -> Command {
    let json = Arg::new("json")
        .long("json")
        .action(ArgAction::SetTrue)
        .help("Print one JSON object a line");
    Command::new("list").about("List the puzzles, with their algorithms and heuristics").arg(json)
}

pub fn run(program: &Program, json: bool) -> Result<Exit, Failure> {
    let mut out = output::Blocks::new(json);
    for puzzle @ Puzzle { name, about, example, .. } in program.puzzles {
        let model = specimen(puzzle)?.map(|instance| instance.model);
        let (algorithms, heuristics) =
            model.map(|model| (model.algorithms(), model.heuristics())).unwrap_or_default();
        let usage =
            (!example.is_empty()).then(|| program.usage("solve", puzzle, &example.join(" ")));
        let lines = [
            ("algorithms", algorithms.join(", ")),
            ("heuristics", heuristics.join(", ")),
            ("example", usage.unwrap_or_default()),
        ];
        out.write(
            None,
            || vec![object(json!({ "puzzle": name, "about": about, "algorithms": algorithms, "heuristics": heuristics }))],
            |out| {
                writeln!(out, "{}: {about}", style::good(name))?;
                let mut filled = lines.iter().filter(|line| !line.1.is_empty());
                filled.try_for_each(|(heading, text)| writeln!(out, "  {heading:10}  {text}"))
            },
        )?;
    }
    Ok(Exit::Answered)
}

/// An instance to ask about the puzzle's algorithms and heuristics.
fn specimen(puzzle: &Puzzle) -> Result<Option<Instance>, Failure> {
    match (puzzle.specimen, puzzle.example_matches()) {
        (Some(make), _) => Ok(Some(make()?)),
        (_, Some(matches)) => puzzle.instances(&matches, &Reading::default())?.next().transpose(),
        _ => Ok(None),
    }
}
