//! Applies the time and memory limits to reading.
//!
//! A reader may block on a pipe, and it allocates memory in many small pieces, so it cannot check the limits itself. It
//! runs on a separate thread, while the calling thread watches the clock and the process's memory.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use search_core::{Limits, StopReason};

use crate::error::Failure;
use crate::instance::Spent;
use crate::limits::interrupt::INTERRUPT;
use crate::limits::memory;

const POLL: Duration = Duration::from_millis(2);
/// Time and memory below these amounts are part of starting the program, and do not count towards the limits.
const START_TIME: Duration = Duration::from_millis(20);
const START_BYTES: usize = 3 << 20;

/// The context that a command passes to a puzzle's reader.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(crate) whole_space: bool,
    pub(crate) limits: Limits,
    pub(crate) summary: Arc<OnceLock<String>>,
}

impl Reading {
    /// Returns the limits. A reader that may work for long should stop when it reaches one.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Returns whether the command works on the whole state space and so needs no goal, like `explore` and `check`.
    pub fn is_for_whole_space(&self) -> bool {
        self.whole_space
    }

    /// Sets the line that tells the user what was read. It is printed after the answer.
    pub fn say(&self, summary: String) {
        self.summary.get_or_init(|| summary);
    }

    /// Runs `work` within the limits. If a limit is reached, the thread is abandoned and ends with the process.
    pub(crate) fn watch<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<(T, Spent), Failure> {
        let (began, before) = (Instant::now(), memory::resident());
        let spent = || {
            let growth = memory::resident()
                .zip(before)
                .map_or(0, |(now, before)| now.saturating_sub(before));
            let time = Some(began.elapsed()).filter(|&time| time > START_TIME).unwrap_or_default();
            Spent { time, bytes: if growth > START_BYTES { growth } else { 0 } }
        };
        let (working, done) = mpsc::channel::<()>();
        let reader = std::thread::spawn(move || {
            let _working = working;
            work()
        });
        while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            self.check_limits(spent())?;
        }
        let result = reader.join().unwrap_or_else(|panic| resume_unwind(panic));
        Ok((result, spent()))
    }

    fn check_limits(&self, spent: Spent) -> Result<(), Failure> {
        Err(stopped(match self.limits {
            _ if INTERRUPT.is_cancelled() => StopReason::Cancelled,
            Limits { time: Some(time), .. } if spent.time > time => StopReason::TimeLimit,
            Limits { memory: Some(bytes), .. } if spent.bytes > bytes => StopReason::MemoryLimit,
            _ => return Ok(()),
        }))
    }
}

/// Builds the error for a limit that was reached while reading.
pub(super) fn stopped(reason: StopReason) -> Failure {
    Failure::stopped(&reason, Some("reading the input"))
}
