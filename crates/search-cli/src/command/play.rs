//! The `play` subcommand, which serves the playground or builds it as a static site.

use std::io::{IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::program::{Program, chosen};
use crate::error::{Exit, Failure};
use crate::playground::wasm_build::Features;
use crate::playground::{Form, Playground, server, site};
use crate::puzzle::Puzzle;

/// The default port. It is fixed so that saved links keep working.
const USUAL_PORT: u16 = 8642;

pub fn interface(program: &Program) -> Command {
    // No argument is required, because the user can enter the missing ones on the page.
    let with = |puzzle: &Puzzle, command| {
        options(puzzle.arguments(command).mut_args(|argument| argument.required(false)))
    };
    let command = match program.puzzles {
        [only] => with(only, Command::new("play")),
        all => options(Command::new("play"))
            .disable_help_subcommand(true)
            .subcommand_value_name("PUZZLE")
            .subcommand_help_heading("Puzzles")
            .subcommands(
                all.iter()
                    .map(|puzzle| with(puzzle, Command::new(puzzle.name)).about(puzzle.about)),
            ),
    };
    command.about("Open the playground in a browser, to edit a puzzle and watch the search")
}

/// Adds the options of `play`. If the puzzle has a flag of the same name, the option gets the prefix `play-`.
fn options(command: Command) -> Command {
    let option = |name: &'static str, value| {
        Arg::new(format!("play {name}")).long(name).value_name(value).help_heading("Playground")
    };
    let options = [
        option("algo", "ALGO")
            .action(ArgAction::Append)
            .value_delimiter(',')
            .help("The algorithms to start with, such as astar or astar:manhattan"),
        option("port", "N").value_parser(value_parser!(u16)).help(format!(
            "The port to listen on, or 0 for any free port [default: {USUAL_PORT}, if it is free]"
        )),
        option("site", "FOLDER")
            .value_parser(value_parser!(PathBuf))
            .help("Build the playground as a static site in this folder, instead of serving it"),
        option("features", "LIST").help("For --site: the Cargo features to build the program with"),
        Arg::new("play no-default-features")
            .long("no-default-features")
            .action(ArgAction::SetTrue)
            .help_heading("Playground")
            .help("For --site: leave out the program's default features"),
    ];
    options.into_iter().fold(command, |command, option| {
        let is_taken = command.get_arguments().any(|own| own.get_long() == option.get_long());
        command.arg(if is_taken {
            option.clone().long(option.get_id().as_str().replace(' ', "-"))
        } else {
            option
        })
    })
}

pub fn run(program: &Program, matches: &ArgMatches) -> Result<Exit, Failure> {
    let named = match program.puzzles {
        [only] => Some((only, matches)),
        all => all.iter().find_map(|puzzle| Some((puzzle, chosen(matches, puzzle.name)?))),
    };
    let levels = [named.map_or(matches, |named| named.1), matches];
    let runs = levels.iter().find_map(|level| level.get_many::<String>("play algo"));
    let runs = runs.into_iter().flatten().cloned().collect();
    let (problem, files) = match (named, program.puzzles.first()) {
        (Some((puzzle, matches)), _) => Form::of(puzzle).given(matches)?,
        (_, Some(first)) => (Form::of(first).example(), Vec::new()),
        _ => return Err(Failure::BadInput("there are no puzzles".into())),
    };
    let playground = Playground {
        name: program.name.clone(),
        puzzles: program.puzzles,
        start: Some((problem, runs)),
        files,
    };
    playground.check_runs()?;

    if let Some(folder) = levels.iter().find_map(|level| level.get_one::<PathBuf>("play site")) {
        let features = Features {
            named: levels.iter().find_map(|level| level.get_one("play features")).cloned(),
            without_defaults: levels.iter().any(|level| level.get_flag("play no-default-features")),
        };
        site::write(&playground, folder, &features)?;
        writeln!(
            std::io::stdout(),
            "The site is in {}. Put its three files on any web host.",
            folder.display()
        )?;
        return Ok(Exit::Answered);
    }
    let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match levels.iter().find_map(|level| level.get_one("play port")) {
        Some(&port) => listen(port).map_err(|error| {
            format!("cannot listen on port {port}: {error}; --port 0 chooses a free port")
        }),
        None => listen(USUAL_PORT)
            .or_else(|_| listen(0))
            .map_err(|error| format!("cannot listen: {error}")),
    };
    let listener = listener.map_err(Failure::Failed)?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(std::io::stdout(), "The playground is at {address}\nCtrl-C stops it.")?;
    if std::io::stdout().is_terminal() {
        // If no browser opens, the user can still copy the address.
        let _ = open::that_detached(&address);
    }
    let Err(error) = server::serve(Box::leak(Box::new(playground)), listener);
    Err(Failure::Failed(format!("cannot serve the playground: {error}")))
}
