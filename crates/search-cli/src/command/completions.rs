//! The `completions` subcommand, which prints a completion script for a shell.

use std::io::Write;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::error::{Exit, Failure};

pub fn interface(program: &str) -> Command {
    Command::new("completions")
        .about("Print a script that completes this command in a shell")
        .arg(Arg::new("shell").required(true).value_parser(value_parser!(Shell)))
        .after_help(format!("Example: source <({program} completions bash)"))
}

pub fn run(matches: &ArgMatches, mut whole: Command) -> Result<Exit, Failure> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        let name = whole.get_name().to_owned();
        clap_complete::generate(shell, &mut whole, name, &mut script);
    }
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}
