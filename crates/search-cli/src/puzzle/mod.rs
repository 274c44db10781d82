//! The puzzles on the command line. A new one is a module here and a line in [`ALL`].

mod lock;
mod sliding;
mod tree;

use clap::{ArgMatches, Command};

use crate::failure::Failure;
use crate::instance::Instances;

pub const ALL: &[Registration] = &[
    Registration::of::<sliding::Arguments>(),
    Registration::of::<lock::Arguments>(),
    Registration::of::<tree::Arguments>(),
];

/// A puzzle's arguments, and what they describe.
trait Puzzle: clap::Args {
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// Arguments that give a small instance.
    const EXAMPLE: &'static [&'static str];
    /// The first is the default.
    const HEURISTICS: &'static [&'static str];

    /// With `whole_space`, a size may stand in for an instance.
    fn instances(self, whole_space: bool) -> Result<Instances, Failure>;
}

/// A [`Puzzle`] as a value.
pub struct Registration {
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static [&'static str],
    pub heuristics: &'static [&'static str],
    pub arguments: fn(Command) -> Command,
    pub instances: fn(&ArgMatches, bool) -> Result<Instances, Failure>,
}

impl Registration {
    const fn of<P: Puzzle>() -> Self {
        Self {
            name: P::NAME,
            about: P::ABOUT,
            example: P::EXAMPLE,
            heuristics: P::HEURISTICS,
            arguments: P::augment_args,
            instances: |matches, whole_space| {
                P::from_arg_matches(matches)
                    .unwrap_or_else(|error| error.exit())
                    .instances(whole_space)
            },
        }
    }

    /// Checks the name that `--heuristic` gave.
    pub fn heuristic(&self, name: Option<String>) -> Result<Option<String>, Failure> {
        match name {
            Some(name) if !self.heuristics.contains(&name.as_str()) => {
                let known = if self.heuristics.is_empty() {
                    "none".into()
                } else {
                    self.heuristics.join(", ")
                };
                Err(Failure::input(
                    "--heuristic",
                    format!("{} has no heuristic {name:?}; it has {known}", self.name),
                ))
            }
            name => Ok(name),
        }
    }
}
