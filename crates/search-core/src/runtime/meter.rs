//! Counts work and time, and enforces the limits on them. `memory` does the same for bytes.

use std::sync::Arc;
use std::time::Duration;

use super::SharedMeter;
use crate::limits::Limits;
use crate::report::Stats;
use crate::runtime::clock::Instant;
use crate::stop::StopReason;

/// The search must stop or pause. Pass this on with `?`: the kernel keeps the reason.
#[derive(Debug)]
pub struct Halt(());

/// The result of any part of a search.
pub type Step<T = ()> = Result<T, Halt>;

/// The clock is read about this often, however slow or fast an expansion is.
const POLL_INTERVAL: Duration = Duration::from_micros(100);
/// The most expansions between two polls, in case expansions suddenly get slow.
const MAX_STRIDE: u64 = 512;

/// The work and memory of one search.
#[derive(Debug)]
pub struct Meter {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    limits: Limits,
    /// The value of `expanded` at which the limits are next looked at.
    next_check: u64,
    stride: u64,
    /// Whether the clock is read at almost every expansion.
    is_slow: bool,
    last_poll: Duration,
    /// The time spent before the last pause, and when that pause ended, if it has.
    spent: Duration,
    resumed: Option<Instant>,
    resumed_at: u64,
    /// The count of expansions and the time at which to pause.
    pause_at: u64,
    pause_time: Option<Duration>,
    pub(crate) bytes: usize,
    pub(super) peak_bytes: usize,
    reason: Option<StopReason>,
    /// Where its expansions come from, if it is one worker of several.
    shared: Option<Arc<SharedMeter>>,
}

impl Meter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            expanded: 0,
            generated: 0,
            limits,
            next_check: 0,
            stride: 1,
            is_slow: false,
            last_poll: Duration::ZERO,
            spent: Duration::ZERO,
            resumed: Some(Instant::now()),
            resumed_at: 0,
            pause_at: u64::MAX,
            pause_time: None,
            bytes: 0,
            peak_bytes: 0,
            reason: None,
            shared: None,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn stats(&self) -> Stats {
        let Self { expanded, generated, peak_bytes, .. } = *self;
        Stats { expanded, generated, peak_bytes, elapsed: self.elapsed() }
    }

    fn elapsed(&self) -> Duration {
        self.spent + self.resumed.map_or(Duration::ZERO, |resumed| resumed.elapsed())
    }

    /// Starts the clock, and halts the search again after this many expansions or this long.
    pub(crate) fn resume(&mut self, expansions: u64, time: Option<Duration>) {
        self.resumed.get_or_insert_with(Instant::now);
        self.pause_at = self.expanded.saturating_add(expansions);
        self.pause_time = time.map(|time| self.elapsed().saturating_add(time));
        // The first expansion is not held to the time, so that a search always gets on.
        (self.next_check, self.resumed_at, self.stride) = (self.expanded, self.expanded, 0);
    }

    /// Stops the clock.
    pub(crate) fn suspend(&mut self) {
        (self.spent, self.resumed) = (self.elapsed(), None);
    }

    /// Whether the search halted for good, and not for a pause.
    pub(crate) fn is_stopped(&self) -> bool {
        self.reason.is_some()
    }

    /// Whether it was stopped by the clock or the cancel flag.
    pub(crate) fn is_late(&self) -> bool {
        matches!(self.reason, Some(StopReason::TimeLimit | StopReason::Cancelled))
    }

    /// Ends the search for `reason`.
    #[cold]
    pub(crate) fn stop(&mut self, reason: StopReason) -> Halt {
        self.reason.get_or_insert(reason);
        Halt(())
    }

    /// Ends the search for `reason`, unless the condition `holds`.
    #[inline(always)]
    pub(crate) fn require(&mut self, holds: bool, reason: impl FnOnce() -> StopReason) -> Step {
        if holds { Ok(()) } else { Err(self.stop(reason())) }
    }

    /// Why the search halted.
    pub(crate) fn reason(&self, _: Halt) -> StopReason {
        self.reason.clone().unwrap_or(StopReason::Cancelled)
    }

    /// Counts an expansion that is about to happen, unless a limit forbids it.
    #[inline]
    pub(crate) fn expand(&mut self) -> Step {
        if self.expanded >= self.next_check {
            self.check()?;
        }
        self.expanded += 1;
        Ok(())
    }

    /// How many of `wanted` expansions may be made now, which is at least one. The caller counts them.
    pub(crate) fn grant(&mut self, wanted: u64) -> Step<u64> {
        self.check()?;
        self.next_check = self.expanded;
        Ok(wanted.min(self.expansions_left()))
    }

    /// How many more expansions the limit and the next pause allow.
    pub(crate) fn expansions_left(&self) -> u64 {
        self.limits.expansions.unwrap_or(u64::MAX).min(self.pause_at) - self.expanded
    }

    /// Has the search pause at this count of expansions, if not sooner, and returns the count that it would have paused at.
    pub(crate) fn pause_by(&mut self, expanded: u64) -> u64 {
        let usual = self.pause_at;
        self.pause_at(usual.min(expanded));
        usual
    }

    pub(crate) fn pause_at(&mut self, expanded: u64) {
        (self.pause_at, self.next_check) = (expanded, self.expanded);
    }

    /// How many more expansions are sure to be allowed.
    #[inline]
    pub(crate) fn allowance(&self) -> u64 {
        self.next_check - self.expanded
    }

    /// The limits, with the time that is left.
    pub(crate) fn left(&self) -> Limits {
        let time = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        Limits { time, ..self.limits.clone() }
    }

    /// What is left of the limits, for threads to share. [`absorb`](Self::absorb) takes their work.
    pub(crate) fn share(&self) -> SharedMeter {
        let shared = SharedMeter::new(self.left());
        shared.count(self.expanded, self.generated);
        shared
    }

    /// Takes over the counts of the threads, and the reason for which they stopped.
    pub(crate) fn absorb(&mut self, shared: &SharedMeter) -> Step {
        Stats { expanded: self.expanded, generated: self.generated, .. } = shared.stats();
        self.next_check = self.expanded;
        shared.reason().map_or(Ok(()), |reason| Err(self.stop(reason)))
    }

    /// Does `work` on a meter that has `memory` to itself, and takes its expansions from `shared`.
    pub(crate) fn within(
        shared: &Arc<SharedMeter>,
        memory: usize,
        work: impl FnOnce(&mut Self) -> Step,
    ) {
        let limits = Limits { memory: Some(memory), ..Limits::default() };
        let mut meter = Self { shared: Some(shared.clone()), ..Self::new(limits) };
        if let Err(halt) = work(&mut meter) {
            shared.end(Some(meter.reason(halt)));
        }
        shared.refund(meter.allowance());
        shared.count(0, meter.generated);
    }

    #[cold]
    fn check(&mut self) -> Step {
        if self.shared.is_some() {
            let stride = self.pace(self.elapsed(), MAX_STRIDE * 8);
            self.next_check += self.shared.as_ref().map_or(0, |shared| shared.grant(stride));
            return if self.expanded < self.next_check { Ok(()) } else { Err(Halt(())) };
        }
        self.next_check = self.limits.expansions.unwrap_or(u64::MAX);
        if self.expanded >= self.next_check {
            return Err(self.stop(StopReason::ExpansionLimit));
        }
        self.next_check = self.next_check.min(self.pause_at);
        if self.expanded >= self.pause_at {
            return Err(Halt(()));
        }
        if self.limits.time.or(self.pause_time).is_some()
            || self.limits.cancel.is_some()
            || self.limits.progress.is_some()
        {
            let now = self.poll()?;
            if self.expanded > self.resumed_at && self.pause_time.is_some_and(|time| now >= time) {
                return Err(Halt(()));
            }
            self.next_check = self.next_check.min(self.expanded + self.pace(now, MAX_STRIDE));
        }
        Ok(())
    }

    /// How many expansions to make before the next poll, going by how long the last ones took.
    fn pace(&mut self, now: Duration, most: u64) -> u64 {
        let is_quick = now - std::mem::replace(&mut self.last_poll, now) < POLL_INTERVAL;
        self.stride = if is_quick { self.stride * 2 } else { self.stride / 4 }.clamp(1, most);
        self.is_slow = self.stride <= 2;
        self.stride
    }

    /// Looks at the clock and the cancel flag, and returns the time spent.
    pub(crate) fn poll(&mut self) -> Step<Duration> {
        let elapsed = self.elapsed();
        self.limits.progress.iter().for_each(|progress| progress.set(self.expanded));
        self.limits.poll(|| elapsed).map(|()| elapsed).map_err(|reason| self.stop(reason))
    }

    /// Whether the time limit has passed or the cancel flag is raised. Unlike [`poll`](Self::poll), it stops nothing.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.limits.poll(|| self.elapsed()).is_err()
    }

    /// Polls if recent expansions were slow. One expansion can then take seconds, so each child must be polled for.
    #[inline]
    pub(crate) fn poll_if_slow(&mut self) -> Step {
        if self.is_slow {
            self.poll()?;
        }
        Ok(())
    }

    /// Does `work` within the remaining limits. Its memory is released afterwards, and its expansions are not counted.
    pub(crate) fn separately<T>(&mut self, work: &dyn Fn(&mut Self) -> Step<T>) -> Step<T> {
        let mut meter = Self::new(Limits { memory: Some(self.headroom()), ..self.left() });
        work(&mut meter).map_err(|halt| self.stop(meter.reason(halt)))
    }

    /// Collects `items` within the limits.
    pub(crate) fn collect<T>(&mut self, items: impl IntoIterator<Item = T>) -> Step<Vec<T>> {
        let mut list = Vec::new();
        for item in items {
            self.tick(list.len())?;
            self.push(&mut list, item)?;
        }
        Ok(list)
    }

    /// Keeps a long loop that expands nothing answerable to the clock and the cancel flag.
    #[inline]
    pub(crate) fn tick(&mut self, iteration: usize) -> Step {
        if iteration % 4096 == 4095 {
            self.poll()?;
        }
        Ok(())
    }
}
