//! Holds reading to the limits.
//!
//! A reader may wait on a pipe, and takes memory in many small pieces. So it runs on a thread of its own,
//! while this one watches the clock and the process's memory.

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
/// Work that ends sooner, or takes less, is part of starting up, and is not counted.
const START_TIME: Duration = Duration::from_millis(20);
const START_BYTES: usize = 3 << 20;

/// What a command tells a puzzle that is to read its instances.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(crate) whole_space: bool,
    pub(crate) limits: Limits,
    pub(crate) summary: Arc<OnceLock<String>>,
}

impl Reading {
    /// Whether the command is about the whole space, as `explore` and `check` are, and so needs no goal.
    pub fn is_for_whole_space(&self) -> bool {
        self.whole_space
    }

    /// Says what was read, in a line for people.
    pub fn say(&self, summary: String) {
        self.summary.get_or_init(|| summary);
    }

    /// Does `work` within the limits. If it meets one, its thread is left to end with the process.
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
            self.allow(spent())?;
        }
        let result = reader.join().unwrap_or_else(|panic| resume_unwind(panic));
        Ok((result, spent()))
    }

    fn allow(&self, spent: Spent) -> Result<(), Failure> {
        Err(stopped(match self.limits {
            _ if INTERRUPT.is_cancelled() => StopReason::Cancelled,
            Limits { time: Some(time), .. } if spent.time > time => StopReason::TimeLimit,
            Limits { memory: Some(bytes), .. } if spent.bytes > bytes => StopReason::MemoryLimit,
            _ => return Ok(()),
        }))
    }
}

pub(super) fn stopped(reason: StopReason) -> Failure {
    Failure::stopped(&reason, Some("reading the input"))
}
