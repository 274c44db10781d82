//! The puzzles on the command line. A new one is a module here and a line in [`ALL`].

mod graph;
mod grid;
mod hanoi;
mod lock;
mod pancake;
mod rush_hour;
mod sliding;
mod tree;
mod words;

use clap::{ArgMatches, Command};
use search_trace::Tone;

use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::Reading;
use crate::instance::Instances;

pub const ALL: &[Registration] = &[
    Registration::of::<sliding::Arguments>(),
    Registration::of::<lock::Arguments>(),
    Registration::of::<tree::Arguments>(),
    Registration::of::<pancake::Arguments>(),
    Registration::of::<hanoi::Arguments>(),
    Registration::of::<rush_hour::Arguments>(),
    Registration::of::<words::Arguments>(),
    Registration::of::<grid::Arguments>(),
    Registration::of::<graph::Arguments>(),
];

/// Makes a random solvable instance, as a line for `--file`.
pub type Generator = Box<dyn Fn(&mut fastrand::Rng) -> Result<String, Failure>>;

/// A puzzle's arguments, and what they describe.
trait Puzzle: clap::Args {
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// Arguments that give a small instance.
    const EXAMPLE: &'static [&'static str];
    /// The first is the default.
    const HEURISTICS: &'static [Guide];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure>;

    /// An instance to ask about its capabilities, if the example needs a file.
    fn specimen() -> Option<Instances> {
        None
    }

    fn generator(self) -> Result<Generator, Failure> {
        Err(Failure::BadInput(format!("{} has one instance of each size", Self::NAME)))
    }
}

/// A [`Puzzle`] as a value.
pub struct Registration {
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static [&'static str],
    pub heuristics: &'static [Guide],
    pub generator: fn(&ArgMatches) -> Result<Generator, Failure>,
    pub specimen: fn() -> Option<Instances>,
    pub arguments: fn(Command) -> Command,
    pub instances: fn(&ArgMatches, &Reading) -> Result<Instances, Failure>,
}

impl Registration {
    const fn of<P: Puzzle>() -> Self {
        Self {
            name: P::NAME,
            about: P::ABOUT,
            example: P::EXAMPLE,
            heuristics: P::HEURISTICS,
            arguments: P::augment_args,
            specimen: P::specimen,
            generator: |matches| {
                P::from_arg_matches(matches).unwrap_or_else(|error| error.exit()).generator()
            },
            instances: |matches, reading| {
                P::from_arg_matches(matches).unwrap_or_else(|error| error.exit()).instances(reading)
            },
        }
    }

    pub fn takes_files(&self) -> bool {
        (self.arguments)(Command::new(self.name))
            .get_arguments()
            .any(|argument| argument.get_id() == "file")
    }

    pub fn heuristic_names(&self) -> Vec<&'static str> {
        self.heuristics.iter().map(|guide| guide.name).collect()
    }

    pub fn heuristic(&self, name: &str) -> Result<Guide, Failure> {
        if let Some(&guide) = self.heuristics.iter().find(|guide| guide.name == name) {
            return Ok(guide);
        }
        let known = if self.heuristics.is_empty() {
            "none".into()
        } else {
            self.heuristic_names().join(", ")
        };
        Err(Failure::input(
            "--heuristic",
            format!("{} has no heuristic {name:?}; it has {known}", self.name),
        ))
    }
}

/// The goal that `--to` gave, or else a stand-in for a command that needs none.
fn end<T>(given: Option<Result<T, Failure>>, stand_in: Option<T>) -> Result<T, Failure> {
    given.or(stand_in.map(Ok)).unwrap_or(Err(Failure::BadInput("give the goal with --to".into())))
}

/// `--size`, where it may stand in for the instance called `name`.
fn whole_size<T>(size: Option<T>, is_allowed: bool, name: &str) -> Result<Option<T>, Failure> {
    if size.is_some() && !is_allowed {
        let cause = format!("this needs one {name}, not a size; `statespace generate` makes some");
        return Err(Failure::input("--size", cause));
    }
    Ok(size)
}

fn required_size<T>(size: Option<T>) -> Result<T, Failure> {
    size.ok_or_else(|| Failure::BadInput("generate needs --size".into()))
}

/// A row of `width` cells that shows a disc or a pancake of this size, with its number.
fn bar(size: usize, width: usize, tone: Tone) -> impl Iterator<Item = (String, Tone)> {
    (1..=width).map(move |cell| {
        (
            if cell == size { size.to_string() } else { String::new() },
            if cell <= size { tone } else { Tone::Hidden },
        )
    })
}
