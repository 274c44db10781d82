//! What every engine is built on: limits, counters, events and the successor buffer.

mod context;
mod expansion;
mod meter;

pub(crate) use context::Context;
pub(crate) use expansion::{Backward, Buffers, Direction, Expansion, Forward};
pub(crate) use meter::{Meter, Step};
