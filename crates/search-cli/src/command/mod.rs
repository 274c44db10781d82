//! The commands. Each is written once, for any puzzle.

mod batch;
mod check;
mod compare;
mod completions;
mod explore;
mod generate;
mod list;
mod solve;
mod trace;

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Args, Command};

use crate::failure::{Exit, Failure};
use crate::instance::{Case, Instance, Instances};
use crate::interrupt::INTERRUPT;
use crate::output;
use crate::puzzle::{self, Registration};

const ALL: &[Entry] = &[
    Entry::of::<solve::Solve>(),
    Entry::of::<compare::Compare>(),
    Entry::of::<explore::Explore>(),
    Entry::of::<trace::Trace>(),
    Entry::of::<check::Check>(),
    Entry {
        name: "generate",
        about: "Make solvable instances, one a line, for --file",
        options: generate::Generate::augment_args,
        run: generate::run,
    },
];

/// The options of a command that takes a puzzle.
trait Job: Args {
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// Whether a size may stand in for an instance.
    const WHOLE_SPACE: bool = false;

    fn run(self, puzzle: &Registration, instances: Instances) -> Result<Exit, Failure>;
}

/// A [`Job`] as a value.
struct Entry {
    name: &'static str,
    about: &'static str,
    options: fn(Command) -> Command,
    run: fn(&Registration, &ArgMatches) -> Result<Exit, Failure>,
}

impl Entry {
    const fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            about: J::ABOUT,
            options: J::augment_args,
            run: |puzzle, matches| {
                let job = J::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
                job.run(puzzle, (puzzle.instances)(matches, J::WHOLE_SPACE)?)
            },
        }
    }

    /// Its arguments for `puzzle`, if it serves that.
    fn for_puzzle(&self, puzzle: &Registration) -> Option<Command> {
        let (mut command, mut example) =
            ((puzzle.arguments)(Command::new(puzzle.name)), puzzle.example.join(" "));
        if self.name == "generate" {
            let is_input = |argument: &Arg| argument.is_positional() || argument.get_id() == "file";
            command = puzzle.takes_files().then_some(command)?.mut_args(|argument| {
                if is_input(&argument) { argument.hide(true) } else { argument }
            });
            example = "--size 4 --count 10 --seed 1".into();
        }
        let example = format!("Example: statespace {} {} {example}", self.name, puzzle.name);
        Some((self.options)(command).about(puzzle.about).after_help(example))
    }
}

pub fn interface() -> Command {
    let menu = |command: Command| command.subcommand_required(true).arg_required_else_help(true);
    let jobs = ALL.iter().map(|job| {
        let puzzles = puzzle::ALL.iter().filter_map(|puzzle| job.for_puzzle(puzzle));
        let command = Command::new(job.name).about(job.about).disable_help_subcommand(true);
        menu(command)
            .subcommand_value_name("PUZZLE")
            .subcommand_help_heading("Puzzles")
            .subcommands(puzzles)
    });
    menu(Command::new("statespace"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solve puzzles, and compare search algorithms on them")
        .after_help("Example: statespace solve sliding 412503")
        .subcommands(jobs)
        .subcommand(list::interface())
        .subcommand(completions::interface())
}

/// The program's arguments. A tree whose root is negative gets a space, or it would pass for a flag.
pub fn arguments() -> impl Iterator<Item = OsString> {
    let is_tree = std::env::args_os().nth(2).is_some_and(|puzzle| puzzle == "tree");
    std::env::args_os().map(move |argument| match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9', ..] if is_tree => OsString::from_iter([" ".into(), argument]),
        _ => argument,
    })
}

pub fn run(matches: &ArgMatches) -> Result<Exit, Failure> {
    for job in ALL {
        for puzzle in puzzle::ALL {
            if let Some((_, matches)) = matches
                .subcommand_matches(job.name)
                .and_then(ArgMatches::subcommand)
                .filter(|chosen| chosen.0 == puzzle.name)
            {
                output::file::keep_apart(matches)?;
                return (job.run)(puzzle, matches);
            }
        }
    }
    if let Some(matches) = matches.subcommand_matches("completions") {
        return completions::run(matches, interface());
    }
    list::run(matches.subcommand_matches("list").is_some_and(|list| list.get_flag("json")))
}

/// Does `work` on each instance in order. Bad ones are reported, and the rest still answered.
fn for_each(
    instances: Instances,
    mut work: impl FnMut(Case) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    let mut exit = Exit::Answered;
    for case in instances {
        exit = exit.max(match case {
            Ok(case) => work(case)?,
            Err(failure) => failure.report(),
        });
        if INTERRUPT.is_cancelled() {
            return Ok(Exit::Stopped);
        }
    }
    Ok(exit)
}

/// The one instance that `needer` can take.
fn only(mut instances: Instances, needer: &str) -> Result<Box<dyn Instance>, Failure> {
    match (instances.next().transpose()?, instances.next()) {
        (Some(case), None) => Ok(case.instance),
        _ => {
            Err(Failure::BadInput(format!("{needer} takes one instance, and the file holds more")))
        }
    }
}
