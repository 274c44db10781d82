//! The command as scripts see it: JSON, messages and exit codes.

mod advice;
mod basics;
mod boards;
mod cache;
#[path = "../command/mod.rs"]
mod command;
mod engines;
mod files;
mod forms;
mod hard;
mod limits;
mod mistakes;
mod pddl;
mod pipes;
mod psvn;
mod scale;

use command::*;
