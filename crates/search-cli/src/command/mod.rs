//! Builds the command-line interface, and runs the subcommand that the user chose.

mod batch;
mod cache;
mod check;
mod compare;
mod completions;
mod explore;
mod generate;
mod job;
mod list;
mod options;
mod play;
mod program;
mod published;
mod scale;
mod solve;
mod supervise;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, Command};

use crate::error::{Exit, Failure};
use crate::limits::interrupt;
use crate::output;
use crate::puzzle::{Puzzle, parsed};
use job::Job;
use program::{Program, chosen};
use supervise::supervise;

/// The subcommands that take a puzzle.
const ALL: &[Entry] = &[
    Entry::of::<solve::Solve>(),
    Entry::of::<compare::Compare>(),
    Entry::of::<explore::Explore>(),
    Entry::of::<trace::Trace>(),
    Entry::of::<check::Check>(),
    Entry {
        name: "generate",
        about: "Print random instances, one per line, for use with --file",
        options: generate::options,
        run: generate::run,
    },
];

/// One of those subcommands, with its type hidden so that they fit in a list.
struct Entry {
    name: &'static str,
    about: &'static str,
    options: fn(&Puzzle, Command) -> Command,
    run: fn(&'static Puzzle, &ArgMatches) -> Result<Exit, Failure>,
}

impl Entry {
    const fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            about: J::ABOUT,
            options: J::options,
            run: |puzzle, matches| {
                let job: J = parsed(matches);
                let work = Box::new(|feed, out: &mut _| job.run(puzzle, feed, out));
                supervise(puzzle, matches, J::WHOLE_SPACE, J::SEARCHES, work)
            },
        }
    }
}

/// Runs a command that offers several puzzles, and returns its exit code.
///
/// `command` provides the program's name, version and description. The user names a puzzle after the subcommand, as in
/// `statespace solve sliding`. If there is only one puzzle, its name is left out.
pub fn run(command: Command, puzzles: impl IntoIterator<Item = Puzzle>) -> ExitCode {
    run_with_arguments(command, puzzles, std::env::args_os().collect()).into()
}

/// Works like [`run`], but takes the arguments, which begin with the program's name. Call it only once in a process.
pub fn run_with_arguments(
    command: Command,
    puzzles: impl IntoIterator<Item = Puzzle>,
    arguments: Vec<OsString>,
) -> u8 {
    interrupt::listen();
    let program =
        Program { name: command.get_name().into(), puzzles: Vec::from_iter(puzzles).leak() };
    let mut interface = program.interface(command);
    let matches = parse(&mut interface, &arguments);
    match program.run(&matches, interface).unwrap_or_else(Failure::report) {
        Exit::Answered => 0,
        Exit::Failed => 1,
        Exit::BadInput => 2,
        Exit::Stopped => 3,
    }
}

/// Parses the program's arguments.
///
/// An instance that begins with a negative number looks like an unknown flag. In that case the arguments are parsed
/// again, with a space before each negative number.
fn parse(interface: &mut Command, arguments: &[OsString]) -> ArgMatches {
    let spaced = arguments.iter().cloned().map(|argument| match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9', ..] => OsString::from_iter([" ".into(), argument]),
        _ => argument,
    });
    match interface.try_get_matches_from_mut(arguments) {
        Err(error) if error.kind() == ErrorKind::UnknownArgument => {
            interface.try_get_matches_from_mut(spaced)
        }
        first => first,
    }
    .unwrap_or_else(|error| error.exit())
}

impl Program {
    /// Adds the arguments of `job` for `puzzle` to `command`. Returns `None` if the subcommand does not support the puzzle.
    fn job(&self, job: &Entry, puzzle: &Puzzle, command: Command) -> Option<Command> {
        let example = match job.name {
            "generate" if !puzzle.takes_lines() => return None,
            "generate" if puzzle.scrambles => {
                format!("{} --count 10 --steps 20", puzzle.example.first().unwrap_or(&""))
            }
            "generate" if puzzle.generator.is_some() => "--count 10 --seed 1".into(),
            _ => puzzle.example.join(" "),
        };
        let command = (job.options)(puzzle, puzzle.arguments(command).next_help_heading(None));
        let has_size =
            job.name == "generate" && command.get_arguments().any(|flag| flag.get_id() == "size");
        let usage = self.usage(
            job.name,
            puzzle,
            &format!("{}{example}", if has_size { "--size 4 " } else { "" }),
        );
        Some(if example.is_empty() {
            command
        } else {
            command.after_help(format!("Example: {usage}"))
        })
    }

    fn interface(&self, command: Command) -> Command {
        let menu =
            |command: Command| command.subcommand_required(true).arg_required_else_help(true);
        let jobs = ALL.iter().filter_map(|job| {
            let command = match self.puzzles {
                [only] => self.job(job, only, Command::new(job.name))?,
                all => menu(Command::new(job.name))
                    .disable_help_subcommand(true)
                    .subcommand_value_name("PUZZLE")
                    .subcommand_help_heading("Puzzles")
                    .subcommands(all.iter().filter_map(|puzzle| {
                        Some(self.job(job, puzzle, Command::new(puzzle.name))?.about(puzzle.about))
                    })),
            };
            Some(command.about(job.about))
        });
        let command = menu(command)
            .subcommands(jobs)
            .subcommand(play::interface(self))
            .subcommand(list::interface())
            .subcommand(cache::interface())
            .subcommand(completions::interface(&self.name));
        match self.puzzles.first().filter(|puzzle| !puzzle.example.is_empty()) {
            Some(first) => command.after_help(format!(
                "Example: {}",
                self.usage("solve", first, &first.example.join(" "))
            )),
            None => command,
        }
    }

    fn run(&self, matches: &ArgMatches, interface: Command) -> Result<Exit, Failure> {
        if let Some(matches) = matches.subcommand_matches("completions") {
            return completions::run(matches, interface);
        }
        if let Some(matches) = matches.subcommand_matches("play") {
            interrupt::stop_watching();
            return play::run(self, matches);
        }
        if let Some(matches) = matches.subcommand_matches("cache") {
            return cache::run(matches);
        }
        for (job, matches) in ALL.iter().filter_map(|job| Some((job, chosen(matches, job.name)?))) {
            for puzzle in self.puzzles {
                if let Some(matches) = if self.puzzles.len() == 1 {
                    Some(matches)
                } else {
                    chosen(matches, puzzle.name)
                } {
                    output::file::check_distinct(matches)?;
                    return (job.run)(puzzle, matches);
                }
            }
        }
        list::run(
            self,
            matches.subcommand_matches("list").is_some_and(|list| list.get_flag("json")),
        )
    }
}
