//! Keeps long computations within the limits.

use std::cell::Cell;

use search_core::{Instant, Limits, StopReason};

/// The clock and the cancel flag are read after this many steps.
const POLL_STEPS: usize = 1 << 14;

/// Counts steps and bytes against the limits.
pub(crate) struct Watch<'a> {
    limits: &'a Limits,
    began: Instant,
    steps: Cell<usize>,
    bytes: Cell<usize>,
}

impl<'a> Watch<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, began: Instant::now(), steps: Cell::new(0), bytes: Cell::new(0) }
    }

    #[inline]
    pub fn step(&self, steps: usize) -> Result<(), StopReason> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() < POLL_STEPS { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&self) -> Result<(), StopReason> {
        self.steps.set(0);
        match self.limits {
            Limits { cancel: Some(flag), .. } if flag.is_cancelled() => Err(StopReason::Cancelled),
            Limits { time: Some(time), .. } if self.began.elapsed() >= *time => {
                Err(StopReason::TimeLimit)
            }
            _ => Ok(()),
        }
    }

    /// Counts memory that stays in use.
    pub fn hold(&self, bytes: usize) -> Result<(), StopReason> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        if self.has_room(0) { Ok(()) } else { Err(StopReason::MemoryLimit) }
    }

    pub fn has_room(&self, bytes: usize) -> bool {
        self.limits.memory.is_none_or(|limit| self.bytes.get().saturating_add(bytes) <= limit)
    }
}
