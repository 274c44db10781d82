//! The limits of one search, shared between threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::limits::Limits;
use crate::report::Stats;
use crate::runtime::clock::Instant;
use crate::stop::StopReason;

/// Counts the work of several threads, and applies the limits to their total.
#[derive(Debug)]
pub struct SharedMeter {
    limits: Limits,
    began: Instant,
    expanded: AtomicU64,
    generated: AtomicU64,
    peak_bytes: AtomicUsize,
    /// Set when the threads must stop. It holds the reason, or `None` if the work finished
    /// normally.
    ended: OnceLock<Option<StopReason>>,
}

impl SharedMeter {
    /// Creates a meter, and starts its clock.
    pub fn new(limits: Limits) -> Self {
        let (expanded, generated, peak_bytes, ended) = Default::default();
        Self { limits, began: Instant::now(), expanded, generated, peak_bytes, ended }
    }

    /// Checks the time limit and the cancel flag.
    pub fn poll(&self) -> Result<(), StopReason> {
        self.limits.poll(|| self.began.elapsed())
    }

    /// Reserves up to `wanted` expansions, and returns the number reserved. If that is less than
    /// `wanted`, the work must end.
    pub(crate) fn grant(&self, wanted: u64) -> u64 {
        self.poll().unwrap_or_else(|reason| self.end(Some(reason)));
        if self.ended.get().is_some() {
            return 0;
        }
        let before = self.expanded.fetch_add(wanted, Relaxed);
        self.limits.progress.iter().for_each(|progress| progress.set(before));
        let granted = wanted.min(self.limits.expansions.unwrap_or(u64::MAX).saturating_sub(before));
        if granted < wanted {
            self.end(Some(StopReason::ExpansionLimit));
            self.refund(wanted - granted);
        }
        granted
    }

    /// Counts `states` expansions that are about to be made. Returns an error, and counts none, if
    /// the limits do not allow all of them.
    pub fn expand(&self, states: u64) -> Result<(), StopReason> {
        let granted = self.grant(states);
        self.reason().filter(|_| granted < states).map_or(Ok(()), |reason| {
            self.refund(granted);
            Err(reason)
        })
    }

    /// Subtracts expansions that were reserved but not made.
    pub(crate) fn refund(&self, unused: u64) {
        self.expanded.fetch_sub(unused, Relaxed);
    }

    /// Adds to the counts without checking the limits.
    pub fn count(&self, expanded: u64, generated: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    /// Records that the search is using `bytes` of memory. Returns an error if that exceeds the
    /// limit.
    pub fn hold(&self, bytes: usize) -> Result<(), StopReason> {
        let fits = self.limits.memory.is_none_or(|limit| bytes <= limit);
        fits.then(|| _ = self.peak_bytes.fetch_max(bytes, Relaxed)).ok_or(StopReason::MemoryLimit)
    }

    /// Returns the statistics of the search so far.
    pub fn stats(&self) -> Stats {
        let [expanded, generated] = [&self.expanded, &self.generated].map(|n| n.load(Relaxed));
        let (peak_bytes, elapsed) = (self.peak_bytes.load(Relaxed), self.began.elapsed());
        Stats { expanded, generated, peak_bytes, elapsed }
    }

    /// Tells every thread to stop. Only the reason from the first call is kept.
    pub(crate) fn end(&self, reason: Option<StopReason>) {
        self.ended.get_or_init(|| reason);
    }

    pub(crate) fn reason(&self) -> Option<StopReason> {
        self.ended.get().cloned().flatten()
    }
}
