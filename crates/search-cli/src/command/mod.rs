//! The commands. Each is written once, for any puzzle.

mod batch;
mod cache;
mod check;
mod compare;
mod completions;
mod explore;
mod generate;
mod list;
mod options;
mod play;
mod published;
mod scale;
mod solve;
mod supervise;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command};
use search_core::StopReason;

use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::Instance;
use crate::limits::interrupt::{self, INTERRUPT};
use crate::output::{self, Printer};
use crate::puzzle::Puzzle;
use crate::puzzle::parsed;
use supervise::supervise;

const ALL: &[Entry] = &[
    Entry::of::<solve::Solve>(),
    Entry::of::<compare::Compare>(),
    Entry::of::<explore::Explore>(),
    Entry::of::<trace::Trace>(),
    Entry::of::<check::Check>(),
    Entry {
        name: "generate",
        about: "Make solvable instances, one a line, for --file",
        options: generate::options,
        run: generate::run,
    },
];

/// The options of a command that takes a puzzle.
trait Job: Args {
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// Whether a size may stand in for an instance.
    const WHOLE_SPACE: bool = false;
    /// Whether it relies on the problem's declarations, which are then tested first.
    const SEARCHES: bool = true;

    fn run(self, puzzle: &'static Puzzle, feed: Feed, out: &mut Printer) -> Result<Exit, Failure>;
}

/// A [`Job`] as a value.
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
            options: |_, command| J::augment_args(command),
            run: |puzzle, matches| {
                let job: J = parsed(matches);
                let work = Box::new(|feed, out: &mut _| job.run(puzzle, feed, out));
                supervise(puzzle, matches, J::WHOLE_SPACE, J::SEARCHES, work)
            },
        }
    }
}

/// A command, and its puzzles.
struct Program {
    name: String,
    puzzles: &'static [Puzzle],
}

/// Runs a command for several puzzles on the program's arguments, which name the puzzle after the job, unless there
/// is only one. `command` gives the program its name, its version and its description.
pub fn run(command: Command, puzzles: impl IntoIterator<Item = Puzzle>) -> ExitCode {
    interrupt::listen();
    let program =
        Program { name: command.get_name().into(), puzzles: Vec::from_iter(puzzles).leak() };
    let mut interface = program.interface(command);
    let matches = arguments(&mut interface);
    ExitCode::from(match program.run(&matches, interface).unwrap_or_else(Failure::report) {
        Exit::Answered => 0,
        Exit::Failed => 1,
        Exit::BadInput => 2,
        Exit::Stopped => 3,
    })
}

/// An instance that begins with a negative number would pass for a flag, so it is tried again after a space.
fn arguments(interface: &mut Command) -> ArgMatches {
    let spaced = std::env::args_os().map(|argument| match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9', ..] => OsString::from_iter([" ".into(), argument]),
        _ => argument,
    });
    match interface.try_get_matches_from_mut(std::env::args_os()) {
        Err(error) if error.kind() == ErrorKind::UnknownArgument => {
            interface.try_get_matches_from_mut(spaced)
        }
        first => first,
    }
    .unwrap_or_else(|error| error.exit())
}

impl Program {
    fn usage(&self, job: &str, puzzle: &Puzzle, arguments: &str) -> String {
        match self.puzzles {
            [_] => format!("{} {job} {arguments}", self.name),
            _ => format!("{} {job} {} {arguments}", self.name, puzzle.name),
        }
    }

    /// Gives `command` the arguments of `job` for `puzzle`, if it serves that.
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
                    output::file::keep_apart(matches)?;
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

/// The arguments of the subcommand `name`, if it was chosen. There may be no such subcommand.
fn chosen<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a ArgMatches> {
    matches.subcommand().filter(|chosen| chosen.0 == name).map(|chosen| chosen.1)
}

/// Does `work` on each of `instances` in order. Bad ones are reported, and the rest still answered.
fn for_each<T>(
    instances: impl IntoIterator<Item = Result<T, Failure>>,
    out: &mut Printer,
    mut work: impl FnMut(T, &mut Printer) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    let (mut exit, mut last) = (Exit::Answered, Exit::Answered);
    for instance in instances {
        last = match instance {
            Ok(instance) => work(instance, out)?,
            // The reader has given up, and cannot go on to the next line.
            Err(stopped @ Failure::Stopped { .. }) => return Err(stopped),
            Err(failure) => failure.report(),
        };
        exit = exit.max(last);
        if !out.is_wanted() {
            return Ok(exit);
        }
    }
    match last {
        _ if !INTERRUPT.is_cancelled() => Ok(exit),
        Exit::Stopped => Ok(Exit::Stopped),
        // Ctrl-C came between two instances, so nothing has said yet that the work was stopped.
        _ => Err(Failure::stopped(&StopReason::Cancelled, None)),
    }
}

/// The one instance that `needer` can take.
fn only(mut feed: Feed, needer: &str) -> Result<Instance, Failure> {
    let mut first = feed.next().transpose()?;
    first.iter_mut().for_each(|instance| instance.held = None);
    match (first, feed.next()) {
        (Some(instance), None) => Ok(instance),
        (None, _) => Err(Failure::stopped(&StopReason::Cancelled, None)),
        _ => {
            Err(Failure::BadInput(format!("{needer} takes one instance, and the file holds more")))
        }
    }
}
