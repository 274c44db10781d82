use clap::{Arg, ArgAction, Command};
use serde_json::json;

use crate::failure::{Exit, Failure};
use crate::input::Reading;
use crate::output::{self, json::object};
use crate::puzzle::{self, Registration};
use crate::terminal::style;

pub fn interface() -> Command {
    let json = Arg::new("json")
        .long("json")
        .action(ArgAction::SetTrue)
        .help("Print one JSON object a line");
    Command::new("list").about("List the puzzles, with their algorithms and heuristics").arg(json)
}

pub fn run(json: bool) -> Result<Exit, Failure> {
    let mut out = output::Blocks::new(json);
    for puzzle @ Registration { name, about, example, .. } in puzzle::ALL {
        let (algorithms, heuristics) = (algorithms(puzzle)?, puzzle.heuristic_names());
        out.write(None,
            || vec![object(json!({ "puzzle": name, "about": about, "algorithms": algorithms, "heuristics": heuristics }))],
            |out| {
                writeln!(out, "{}: {about}", style::good(name))?;
                writeln!(out, "  algorithms  {}", algorithms.join(", "))?;
                if !heuristics.is_empty() {
                    writeln!(out, "  heuristics  {}", heuristics.join(", "))?;
                }
                writeln!(out, "  example     statespace solve {name} {}", example.join(" "))
            },
        )?;
    }
    Ok(Exit::Answered)
}

/// The algorithms that fit the puzzle's example.
fn algorithms(puzzle: &Registration) -> Result<Vec<String>, Failure> {
    let matches = (puzzle.arguments)(Command::new(puzzle.name).no_binary_name(true))
        .get_matches_from(puzzle.example);
    let mut instances = (puzzle.specimen)()
        .map_or_else(|| (puzzle.instances)(&matches, &Reading::default()), Ok)?;
    let example = instances.next().transpose()?;
    Ok(example.map(|case| case.instance.algorithms()).unwrap_or_default())
}
