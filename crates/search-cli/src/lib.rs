//! A command for any puzzle: `solve`, `compare`, `explore`, `trace`, `check`, `generate` and `play`.
//!
//! Say how to read an instance, and run a [`Puzzle`]. The `statespace` command is eleven of them.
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
//! A [`Model`] takes what is particular to an instance: how it is shown, its heuristics, and more algorithms.

// In a browser only the playground's part of the crate is used.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod answer;
mod cache;
#[cfg(not(target_family = "wasm"))]
mod command;
mod error;
mod failure;
pub mod input;
mod instance;
mod interrupt;
mod memory;
mod mistakes;
mod model;
mod number;
mod options;
#[cfg(not(target_family = "wasm"))]
mod output;
mod plan;
mod playground;
mod puzzle;
mod quietly;
mod request;
mod sandbox;
mod scale;
mod stage;
mod store;
mod tables;
mod terminal;
mod watchdog;

#[cfg(not(target_family = "wasm"))]
pub use command::run;
pub use error::Error;
pub use instance::{Instance, Instances};
#[doc(hidden)]
pub use model::probe;
pub use model::{Fill, Model, in_place};
#[cfg(target_family = "wasm")]
pub use playground::worker::run;
pub use puzzle::Puzzle;
pub use stage::Stage;
pub use {clap, fastrand, search_core, search_trace};

/// What it takes to give a puzzle a command. It includes the prelude of [`search_core`].
pub mod prelude {
    pub use std::process::ExitCode;

    pub use fastrand::Rng;
    pub use search_core::prelude::*;
    pub use search_trace::{Colour, Part, Picture, Tone};
    // The derives look for these names.
    pub use {clap, search_core};

    pub use crate::input::{Layout, array, values};
    pub use crate::{Error, Instance, Puzzle, in_place, instance};
}
