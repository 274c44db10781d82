//! The services that every search uses: counters, limits, memory accounting, the clock and threads.

pub(crate) mod clock;
mod cutoffs;
mod heap;
mod memory;
mod meter;
mod shared;
mod threads;

pub(crate) use cutoffs::Cutoffs;
pub(crate) use heap::heap_usage;
pub(crate) use memory::bytes_of;
pub(crate) use meter::Meter;
pub use meter::{Halt, Step};
pub use shared::SharedMeter;
pub use threads::map_on_all_threads;
pub(crate) use threads::threads;
