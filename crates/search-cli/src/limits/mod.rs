//! Process-wide support for the limits: Ctrl-C, memory measurement, and a watchdog for work that does not stop.

mod budget;
pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod watchdog;

pub(crate) use budget::{Budget, parse_time};
