//! What every engine is built on: limits, counters, events and the successor buffer.

mod context;
mod expansion;
mod memory;
mod meter;
mod team;

pub(crate) use context::Context;
pub(crate) use expansion::{Backward, Buffers, Direction, Expansion, Forward};
pub(crate) use meter::{Meter, Step};
pub(crate) use team::{Team, map_on_all_threads, race_on_all_threads, threads};
