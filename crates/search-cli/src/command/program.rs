//! The program's name and its puzzles, which the subcommands share.

use clap::ArgMatches;

use crate::puzzle::Puzzle;

/// The name of a program, and the puzzles that it offers.
pub(super) struct Program {
    pub name: String,
    pub puzzles: &'static [Puzzle],
}

impl Program {
    /// Returns a command line for an example. It names the puzzle only if the program has several.
    pub(super) fn usage(&self, job: &str, puzzle: &Puzzle, arguments: &str) -> String {
        match self.puzzles {
            [_] => format!("{} {job} {arguments}", self.name),
            _ => format!("{} {job} {} {arguments}", self.name, puzzle.name),
        }
    }
}

/// Returns the arguments of the subcommand `name` if the user chose it. The subcommand does not have to exist.
pub(super) fn chosen<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a ArgMatches> {
    matches.subcommand().filter(|chosen| chosen.0 == name).map(|chosen| chosen.1)
}
