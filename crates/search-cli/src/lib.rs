//! The `statespace` command. It parses, dispatches and prints; the searching is in the libraries.

mod answer;
mod command;
mod failure;
mod guide;
mod input;
mod instance;
mod interrupt;
mod memory;
mod model;
mod number;
mod options;
mod output;
mod plan;
mod puzzle;
mod random;
mod request;
mod scale;
mod stage;
mod store;
mod tables;
mod terminal;
mod watcher;

use std::process::ExitCode;

use failure::{Exit, Failure};

#[doc(hidden)]
pub fn main() -> ExitCode {
    let matches = command::interface().get_matches_from(command::arguments());
    interrupt::listen();
    let exit = command::run(&matches).unwrap_or_else(Failure::report);
    ExitCode::from(match exit {
        Exit::Answered => 0,
        Exit::Failed => 1,
        Exit::BadInput => 2,
        Exit::Stopped => 3,
    })
}
