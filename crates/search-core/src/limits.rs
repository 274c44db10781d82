//! Limits on the work that a search may do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::stop::StopReason;

/// The limits on a search, as a value that many searches can share. By default there are no limits.
///
/// [`Search`](crate::Search) has a method to set each limit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most states to expand.
    pub expansions: Option<u64>,
    /// The longest time to search.
    pub time: Option<Duration>,
    /// The most bytes to hold, as [`Stats::peak_bytes`](crate::Stats::peak_bytes) counts them.
    pub memory: Option<usize>,
    /// The most moves in a path.
    pub depth: Option<u32>,
    /// A flag that stops the search when raised.
    pub cancel: Option<Cancel>,
    /// A counter that the search keeps up to date.
    pub progress: Option<Progress>,
}

impl Limits {
    /// Fills in each limit that is not set from `fallback`.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            expansions: self.expansions.or(fallback.expansions),
            time: self.time.or(fallback.time),
            memory: self.memory.or(fallback.memory),
            depth: self.depth.or(fallback.depth),
            cancel: self.cancel.or(fallback.cancel),
            progress: self.progress.or(fallback.progress),
        }
    }

    /// Looks at the cancel flag, and at the clock if there is a time limit.
    pub(crate) fn poll(&self, elapsed: impl FnOnce() -> Duration) -> Result<(), StopReason> {
        match self {
            Self { cancel: Some(flag), .. } if flag.is_cancelled() => Err(StopReason::Cancelled),
            Self { time: Some(limit), .. } if elapsed() >= *limit => Err(StopReason::TimeLimit),
            _ => Ok(()),
        }
    }
}

/// A flag that stops searches from another thread or a signal handler. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Creates a flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the flag. It cannot be lowered again.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Returns whether the flag is raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A count of expansions that another thread can read while a search runs. Clones share the count.
///
/// Unlike an observer, it adds no work for each state, and it works with the engines that use threads.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    /// Creates a count of zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns roughly how many states the current search has expanded.
    pub fn expanded(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// Updates the count. A search that does not use the kernel should call this from time to time.
    pub fn set(&self, expanded: u64) {
        self.0.store(expanded, Ordering::Relaxed);
    }
}
