//! A complete command-line program for any puzzle, with the subcommands `solve`, `compare`, `explore`, `trace`, `check`,
//! `generate` and `play`.
//!
//! Write a function that reads an instance, and pass it to a [`Puzzle`]. The `statespace` command is built in this way.
//!
//! ```no_run
//! use search_cli::prelude::*;
//!
//! fn read(text: &str) -> Result<Instance, Error> {
//!     let [from, to] = array::<u16, 2>(text)?;
//!     let moves = |&n: &u16| [n.checked_add(1), n.checked_mul(2)].into_iter().flatten();
//!     Ok(instance!(Space::new(moves).goal(to), from).into())
//! }
//!
//! fn main() -> ExitCode {
//!     Puzzle::new("reach", read).run()
//! }
//! ```
//!
//! [`instance!`] returns a [`Model`]. Its methods set how the instance is shown, and add heuristics and algorithms.

// Each module imports only the modules that are below it in this list:
//
// command     The subcommands and their options.
// embed       The subcommands as functions, for bindings to other languages.
// playground  The page and the requests that it sends.
// output      Standard output, JSON and output files.
// puzzle      A puzzle's name, its flags and its reader.
// input       Reading instances from arguments and files.
// model       Runs searches on a problem whose types are known.
// instance    The interface between commands and models: requests go in, and answers come out.
// tables      Sharing and caching of pattern databases.
// limits      Ctrl-C, memory measurement and the watchdog.
// error       The error types.
// terminal    Colours, drawings, notes and the progress bar.
// sandbox     Keeps the playground's requests away from files.

// A WebAssembly build uses only the playground and the modules below it.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
mod command;
#[cfg(not(target_family = "wasm"))]
pub mod embed;
mod error;
pub mod input;
mod instance;
mod limits;
mod model;
#[cfg(not(target_family = "wasm"))]
mod output;
mod playground;
mod puzzle;
mod sandbox;
mod tables;
mod terminal;

#[cfg(not(target_family = "wasm"))]
pub use command::{run, run_with_arguments};
pub use error::Error;
pub use instance::{Instance, Instances, Stage};
#[doc(hidden)]
pub use model::probe;
pub use model::{Hint, Model, in_place};
#[cfg(target_family = "wasm")]
pub use playground::worker::run;
pub use puzzle::Puzzle;
pub use {clap, fastrand, search_core, search_trace};

impl Puzzle {
    /// Runs the command for this one puzzle on the program's arguments. For several puzzles, call [`run`].
    pub fn run(self) -> std::process::ExitCode {
        run(clap::Command::new(self.name).about(self.about), [self])
    }
}

/// The names that a puzzle's command usually needs, including the prelude of [`search_core`].
pub mod prelude {
    pub use std::process::ExitCode;

    pub use fastrand::Rng;
    pub use search_core::prelude::*;
    pub use search_trace::{Colour, Part, Picture, Tone};
    // The derive macros refer to these crates by name.
    pub use {clap, search_core};

    pub use crate::input::{self, Layout, Reading, array, values};
    pub use crate::{Error, Hint, Instance, Instances, Puzzle, Stage, in_place, instance};
}
