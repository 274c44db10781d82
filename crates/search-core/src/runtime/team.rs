//! The limits of one search, shared between threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::limits::{Cancel, Limits};
use crate::stop::StopReason;

/// Hands out expansions to workers, so that together they keep to the limits.
#[derive(Debug)]
pub struct Team {
    /// With the time that is left, counted from `began`.
    limits: Limits,
    began: Instant,
    granted: AtomicU64,
    /// Why work must end; `None` inside if it is simply done.
    ended: OnceLock<Option<StopReason>>,
}

impl Team {
    pub(super) fn new(limits: Limits, expanded: u64) -> Self {
        Self {
            limits,
            began: Instant::now(),
            granted: AtomicU64::new(expanded),
            ended: OnceLock::new(),
        }
    }

    /// Allows up to `wanted` more expansions, or none if work must end.
    pub(crate) fn grant(&self, wanted: u64) -> u64 {
        let Limits { cancel, time, expansions, progress, .. } = &self.limits;
        if cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            self.end(Some(StopReason::Cancelled));
        } else if time.is_some_and(|time| self.began.elapsed() >= time) {
            self.end(Some(StopReason::TimeLimit));
        }
        if self.ended.get().is_some() {
            return 0;
        }
        let before = self.granted.fetch_add(wanted, Relaxed);
        progress.iter().for_each(|progress| progress.set(before));
        let granted = wanted.min(expansions.unwrap_or(u64::MAX).saturating_sub(before));
        if granted < wanted {
            self.end(Some(StopReason::ExpansionLimit));
        }
        granted
    }

    /// Takes back expansions that were granted and not used.
    pub(crate) fn refund(&self, unused: u64) {
        self.granted.fetch_sub(unused, Relaxed);
    }

    /// Tells every worker to end. The first call decides why.
    pub(crate) fn end(&self, reason: Option<StopReason>) {
        self.ended.get_or_init(|| reason);
    }

    pub(crate) fn reason(&self) -> Option<StopReason> {
        self.ended.get().cloned().flatten()
    }
}

/// `work` on each item, in order, on all threads if the `rayon` feature is on.
pub(crate) fn map_on_all_threads<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 && threads() > 1 {
        return items.into_par_iter().with_max_len(1).map(work).collect();
    }
    items.into_iter().map(work).collect()
}

/// `work` on each item, on all threads. Items are begun in order, so a search that ends part of the
/// way through does little that one thread would not; the results come in any order.
pub(crate) fn race_on_all_threads<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "rayon")]
    return items.into_iter().par_bridge().map(work).collect();
    #[cfg(not(feature = "rayon"))]
    items.into_iter().map(work).collect()
}

/// How many threads [`map_on_all_threads`] has.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}
