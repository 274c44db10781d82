//! The commands. Each is written once, for any puzzle.

mod batch;
mod check;
mod compare;
mod completions;
mod explore;
mod generate;
mod list;
mod published;
mod solve;
mod trace;

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use search_core::StopReason;

use crate::failure::{Exit, Failure};
use crate::input::{Feed, Reading};
use crate::instance::Case;
use crate::interrupt::{self, INTERRUPT};
use crate::options::Budget;
use crate::output::{self, Blocks, json};
use crate::puzzle::{self, Registration};
use crate::terminal::{self, style};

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

    fn run(self, puzzle: &Registration, feed: Feed, out: &mut Blocks) -> Result<Exit, Failure>;
}

/// A [`Job`] as a value.
struct Entry {
    name: &'static str,
    about: &'static str,
    options: fn(Command) -> Command,
    run: fn(&'static Registration, &ArgMatches) -> Result<Exit, Failure>,
}

impl Entry {
    const fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            about: J::ABOUT,
            options: J::augment_args,
            run: |puzzle, matches| {
                let job: J = parsed(matches);
                supervise(
                    puzzle,
                    matches,
                    J::WHOLE_SPACE,
                    Box::new(|feed, out| job.run(puzzle, feed, out)),
                )
            },
        }
    }

    /// Its arguments for `puzzle`, if it serves that.
    fn for_puzzle(&self, puzzle: &Registration) -> Option<Command> {
        let (mut command, mut example) =
            ((puzzle.arguments)(Command::new(puzzle.name)), puzzle.example.join(" "));
        if self.name == "generate" {
            let is_input = |argument: &Arg| {
                argument.is_positional()
                    || argument.get_id() == "file"
                    || argument.get_help_heading() == Some("Reading")
            };
            command = puzzle.takes_files().then_some(command)?.mut_args(|argument| {
                if is_input(&argument) { argument.hide(true) } else { argument }
            });
            example = "--size 4 --count 10 --seed 1".into();
        }
        let example = format!("Example: statespace {} {} {example}", self.name, puzzle.name);
        Some(
            (self.options)(command.next_help_heading(None)).about(puzzle.about).after_help(example),
        )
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

pub fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).unwrap_or_else(|error| error.exit())
}

type Work<'a> = Box<dyn FnOnce(Feed, &mut Blocks) -> Result<Exit, Failure> + 'a>;

/// Reads the instances within the limits, gives them to `work`, and then says what was read.
fn supervise(
    puzzle: &'static Registration,
    matches: &ArgMatches,
    whole_space: bool,
    work: Work<'_>,
) -> Result<Exit, Failure> {
    let reading =
        Reading { whole_space, limits: parsed::<Budget>(matches).limits(), ..Reading::default() };
    let (is_json, inputs) = (matches.get_flag("json"), (matches.clone(), reading.clone()));
    let mut out = Blocks::new(is_json);
    interrupt::set_watched(true);
    let ended = reading
        .watch(move || (puzzle.instances)(&inputs.0, &inputs.1))
        .and_then(|(instances, spent)| work(Feed::new(instances?, spent), &mut out));
    match (&ended, reading.summary.get()) {
        (Err(Failure::Stopped(reason)), _) if is_json => {
            out.write(None, || vec![json::stopped(reason)], |_| Ok(()))?
        }
        (Ok(_), Some(summary)) if !is_json => {
            out.append(|out| {
                writeln!(out, "{}", style::faint(format!("read: {}", terminal::plain(summary))))
            })?;
        }
        (Err(_), Some(summary)) => terminal::note(format!("read: {summary}")),
        _ => {}
    }
    ended
}

/// Does `work` on each of `cases` in order. Bad ones are reported, and the rest still answered.
fn for_each<T>(
    cases: impl IntoIterator<Item = Result<T, Failure>>,
    out: &mut Blocks,
    mut work: impl FnMut(T, &mut Blocks) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    let mut exit = Exit::Answered;
    for case in cases {
        exit = exit.max(match case {
            Ok(case) => work(case, out)?,
            // The reader has given up, and cannot go on to the next line.
            Err(stopped @ Failure::Stopped(_)) => return Err(stopped),
            Err(failure) => failure.report(),
        });
        if !out.is_wanted() {
            return Ok(exit);
        }
    }
    Ok(if INTERRUPT.is_cancelled() { Exit::Stopped } else { exit })
}

/// The one instance that `needer` can take.
fn only(mut feed: Feed, needer: &str) -> Result<Case, Failure> {
    let mut first = feed.next().transpose()?;
    first.iter_mut().for_each(|case| case.held = None);
    match (first, feed.next()) {
        (Some(case), None) => Ok(case),
        (None, _) => Err(Failure::Stopped(StopReason::Cancelled.to_string())),
        _ => {
            Err(Failure::BadInput(format!("{needer} takes one instance, and the file holds more")))
        }
    }
}
