//! The `generate` subcommand, which prints random instances.

use std::io::{BufWriter, Write};

use clap::{Arg, ArgMatches, Args, Command, value_parser};

use search_core::StopReason;

use super::options::Common;
use super::supervise::start_watchdog;
use crate::error::advice::what_to_try;
use crate::error::{Error, Exit, Failure};
use crate::instance::Verdict;
use crate::limits::Budget;
use crate::limits::interrupt::INTERRUPT;
use crate::puzzle::{Generator, Puzzle};

/// The number of random walks that are tried for each instance.
const WALKS: usize = 50;
/// The number of expansions that a search may use to prove that the end of a walk is solvable.
const EXPANSIONS: u64 = 200_000;

#[derive(clap::Args)]
struct Generate {
    /// The number of instances to print
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,
    /// The same seed gives the same instances [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object on each line, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
}

/// Adds the options of `generate` to those of `puzzle`, and hides the options for reading files.
pub fn options(puzzle: &Puzzle, command: Command) -> Command {
    let walks = puzzle.generator.is_none() || puzzle.scrambles;
    let command = (puzzle.generator_flags)(command);
    let command = Generate::augment_args(command.mut_args(|argument| {
        let is_input =
            argument.get_id() == "file" || argument.get_help_heading() == Some("Reading");
        if is_input || argument.is_positional() && !walks { argument.hide(true) } else { argument }
    }));
    let steps = Arg::new("steps")
        .long("steps")
        .value_name("N")
        .default_value("100")
        .value_parser(value_parser!(u32));
    command.args(
        walks
            .then(|| steps.help("Take this many random steps from a goal, or from the start if the goals cannot be listed")),
    )
}

pub fn run(puzzle: &'static Puzzle, matches: &ArgMatches) -> Result<Exit, Failure> {
    let Generate { count, seed, json, budget } = crate::puzzle::parsed(matches);
    start_watchdog(&budget.limits(), json);
    let has_input =
        matches.try_contains_id("file").unwrap_or(false) || puzzle.words(matches).is_some();
    let mut generate = match &puzzle.generator {
        Some(_) if has_input && matches.try_contains_id("size").unwrap_or(false) => {
            return Err(Failure::BadInput(
                "generate prints instances and does not read any: give --size instead".into(),
            ));
        }
        Some(generator) => generator(matches)?,
        None => walks(puzzle, matches)?,
    };
    let mut random = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let mut out = BufWriter::new(std::io::stdout());
    for _ in 0..count {
        let instance = generate(&mut random);
        if INTERRUPT.is_cancelled() {
            let reason = StopReason::Cancelled.to_string();
            let advice = what_to_try(&StopReason::Cancelled);
            if json {
                writeln!(
                    out,
                    "{}",
                    serde_json::json!(crate::output::json::Stopped::new(&reason, advice))
                )?;
            }
            return Err(Failure::Stopped { reason, advice });
        }
        let instance = instance?;
        if json {
            writeln!(out, "{}", serde_json::json!({ "instance": instance }))
        } else {
            writeln!(out, "{}", search_trace::terminal(&instance))
        }?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

/// Builds the generator for a puzzle that has none. It takes random walks in the given instance, or in the puzzle's
/// example if no instance is given.
fn walks(puzzle: &'static Puzzle, matches: &ArgMatches) -> Result<Generator, Error> {
    let text = puzzle.words(matches).or_else(|| puzzle.words(&puzzle.example_matches()?));
    let (text, read) = text.zip(puzzle.parser(matches)).ok_or("give an instance to scramble")?;
    let (origin, steps) = (read(&text)?, matches.get_one("steps").copied().unwrap_or(0));
    let mut request = Common::default().request(puzzle, Default::default(), false)?;
    request.limits.expansions = Some(EXPANSIONS);
    Ok(Box::new(move |random| {
        for _ in 0..WALKS {
            let (text, is_known_solvable) =
                origin.model.scramble(steps, random).map_err(Error::from)?;
            let reparsed = read(&text).ok().filter(|reparsed| {
                reparsed.model.start_text().as_ref() == Some(&text) && !text.contains('\n')
            });
            let reparsed = reparsed.ok_or_else(|| {
                format!("the state {text:?} does not read back as an instance: make `show` write states in the form that the puzzle reads, or give the puzzle a `generator`")
            })?;
            if is_known_solvable
                || matches!(reparsed.model.solve(None, &request)?.verdict, Verdict::Solved(_))
            {
                return Ok(text);
            }
        }
        Err(Failure::Stopped {
            reason: "no random walk ended at a state that could quickly be proved solvable".into(),
            advice: "Try fewer --steps.",
        }
        .into())
    }))
}
