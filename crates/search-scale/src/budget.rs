//! Counts the work of all threads, and holds them to the limits.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use search_core::{Cancel, Limits, Stats, StopReason};

pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    began: Instant,
    expanded: AtomicU64,
    generated: AtomicU64,
    peak_bytes: AtomicUsize,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            began: Instant::now(),
            expanded: 0.into(),
            generated: 0.into(),
            peak_bytes: 0.into(),
        }
    }

    /// Looks at the clock and the cancel flag.
    pub fn poll(&self) -> Result<(), StopReason> {
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.limits.time.is_some_and(|time| self.began.elapsed() >= time) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Counts expansions that are about to be made, unless a limit forbids any of them.
    pub fn expand(&self, states: usize) -> Result<(), StopReason> {
        self.poll()?;
        let most = self.limits.expansions.unwrap_or(u64::MAX);
        let sum = |expanded: u64| Some(expanded + states as u64).filter(|&sum| sum <= most);
        let before = self
            .expanded
            .fetch_update(Relaxed, Relaxed, sum)
            .map_err(|_| StopReason::ExpansionLimit)?;
        self.limits.progress.iter().for_each(|progress| progress.set(before));
        Ok(())
    }

    pub fn generate(&self, states: usize) {
        self.generated.fetch_add(states as u64, Relaxed);
    }

    /// Records that this much is held, if the limit allows it.
    pub fn hold(&self, bytes: usize) -> Result<(), StopReason> {
        if self.limits.memory.is_some_and(|limit| bytes > limit) {
            return Err(StopReason::MemoryLimit);
        }
        self.peak_bytes.fetch_max(bytes, Relaxed);
        Ok(())
    }

    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        (stats.expanded, stats.generated) =
            (self.expanded.load(Relaxed), self.generated.load(Relaxed));
        (stats.peak_bytes, stats.elapsed) = (self.peak_bytes.load(Relaxed), self.began.elapsed());
        stats
    }
}
