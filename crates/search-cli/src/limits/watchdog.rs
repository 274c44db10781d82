//! Enforces the limits and Ctrl-C on code that does not stop by itself.
//!
//! Searches and table builds stop by themselves, and report what they have learned. But a puzzle's own code can run for
//! any length of time between two of their checks. So one thread watches the clock and the process's memory. If work
//! runs well past a limit, it reports that and ends the process.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use search_core::{Limits, StopReason};

use crate::limits::interrupt::INTERRUPT;
use crate::limits::memory;

const TICK: Duration = Duration::from_millis(25);
/// How long work may take to stop by itself. Long work gets more, because it has more memory to free.
const GRACE: Duration = Duration::from_secs(1);
/// The memory that the program and its allocator may hold beyond the limit, in addition to a quarter of the limit.
const SLACK_BYTES: usize = 64 << 20;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static DEADLINES: Mutex<BTreeMap<u64, Deadline>> = Mutex::new(BTreeMap::new());

struct Deadline {
    began: Instant,
    limit: Duration,
    /// This is counted in ticks, so that time during which the process was suspended does not use up the grace period.
    overdue: Duration,
}

fn deadlines() -> MutexGuard<'static, BTreeMap<u64, Deadline>> {
    DEADLINES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A piece of work to which the whole time limit applies. The watchdog times it until this value is dropped.
#[must_use]
pub struct Phase(Option<(u64, Duration)>);

impl Phase {
    pub fn begin(limits: &Limits) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let limit = limits.time.filter(|_| IS_RUNNING.load(Relaxed));
        let phase = Self(limit.map(|limit| (NEXT_ID.fetch_add(1, Relaxed), limit)));
        phase.restart();
        phase
    }

    /// Starts the clock again.
    pub fn restart(&self) {
        if let Some((id, limit)) = self.0 {
            deadlines()
                .insert(id, Deadline { began: Instant::now(), limit, overdue: Duration::ZERO });
        }
    }
}

impl Drop for Phase {
    fn drop(&mut self) {
        if let Some((id, _)) = self.0 {
            deadlines().remove(&id);
        }
    }
}

/// Starts the watchdog. It calls `report` just before it ends the process with exit code 3.
pub fn start(limits: &Limits, report: impl FnOnce(StopReason) + Send + 'static) {
    IS_RUNNING.store(true, Relaxed);
    let max_bytes =
        limits.memory.map(|bytes| bytes.saturating_add(bytes / 4).saturating_add(SLACK_BYTES));
    std::thread::spawn(move || {
        report(wait_for_breach(max_bytes.unwrap_or(usize::MAX)));
        std::process::exit(3);
    });
}

fn wait_for_breach(max_bytes: usize) -> StopReason {
    let began = Instant::now();
    let mut since_interrupt = Duration::ZERO;
    loop {
        std::thread::sleep(TICK);
        if INTERRUPT.is_cancelled() {
            since_interrupt += TICK;
            if since_interrupt > 2 * GRACE + began.elapsed() / 20 {
                return StopReason::Cancelled;
            }
        }
        if memory::resident().is_some_and(|bytes| bytes > max_bytes) {
            return StopReason::MemoryLimit;
        }
        for deadline in deadlines().values_mut() {
            if deadline.began.elapsed() > deadline.limit {
                deadline.overdue += TICK;
                if deadline.overdue > GRACE + deadline.limit / 4 {
                    return StopReason::TimeLimit;
                }
            }
        }
    }
}
