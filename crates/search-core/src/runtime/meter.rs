//! Counts expansions and time, and enforces the limits on them. The `memory` module does the same
//! for bytes.

use std::sync::Arc;
use std::time::Duration;

use super::SharedMeter;
use crate::limits::Limits;
use crate::report::Stats;
use crate::runtime::clock::Instant;
use crate::stop::StopReason;

/// A signal that the search must stop or pause. Propagate it with `?`. The kernel records the
/// reason.
#[derive(Debug)]
pub struct Halt(());

/// The result of an operation that can halt the search.
pub type Step<T = ()> = Result<T, Halt>;

/// The target time between two readings of the clock, regardless of how long an expansion takes.
const POLL_INTERVAL: Duration = Duration::from_micros(100);
/// The maximum number of expansions between two polls. It limits the delay if expansions suddenly
/// become slow.
const MAX_STRIDE: u64 = 512;

/// Tracks the work, the time and the memory of one search.
#[derive(Debug)]
pub struct Meter {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    limits: Limits,
    /// The value of `expanded` at which the limits are checked next.
    next_check: u64,
    /// The number of expansions between two polls.
    stride: u64,
    /// Whether the clock is read at almost every expansion.
    is_slow: bool,
    last_poll: Duration,
    /// The time spent searching before the last pause.
    spent: Duration,
    /// When the search last started or resumed. It is `None` while the search is paused.
    resumed: Option<Instant>,
    /// The value of `expanded` when the search last resumed.
    resumed_at: u64,
    /// The value of `expanded` at which to pause.
    pause_at: u64,
    /// The elapsed time at which to pause.
    pause_time: Option<Duration>,
    pub(crate) bytes: usize,
    pub(super) peak_bytes: usize,
    reason: Option<StopReason>,
    /// The meter that grants expansions to this one, if this meter belongs to one of several
    /// threads.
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

    /// Restarts the clock. The search pauses again after `expansions` more expansions, or after
    /// `time`.
    pub(crate) fn resume(&mut self, expansions: u64, time: Option<Duration>) {
        self.resumed.get_or_insert_with(Instant::now);
        self.pause_at = self.expanded.saturating_add(expansions);
        self.pause_time = time.map(|time| self.elapsed().saturating_add(time));
        // The first expansion ignores `time`, so that every step makes progress.
        (self.next_check, self.resumed_at, self.stride) = (self.expanded, self.expanded, 0);
    }

    /// Stops the clock.
    pub(crate) fn suspend(&mut self) {
        (self.spent, self.resumed) = (self.elapsed(), None);
    }

    /// Returns whether the search has stopped permanently, as opposed to pausing.
    pub(crate) fn is_stopped(&self) -> bool {
        self.reason.is_some()
    }

    /// Returns whether the time limit or the cancel flag stopped the search.
    pub(crate) fn is_late(&self) -> bool {
        matches!(self.reason, Some(StopReason::TimeLimit | StopReason::Cancelled))
    }

    /// Stops the search with `reason`, unless it already has a reason.
    #[cold]
    pub(crate) fn stop(&mut self, reason: StopReason) -> Halt {
        self.reason.get_or_insert(reason);
        Halt(())
    }

    /// Stops the search with `reason` if `holds` is false.
    #[inline(always)]
    pub(crate) fn require(&mut self, holds: bool, reason: impl FnOnce() -> StopReason) -> Step {
        if holds { Ok(()) } else { Err(self.stop(reason())) }
    }

    /// Returns the reason why the search halted.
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

    /// Returns how many of `wanted` expansions the limits allow, which is at least one. The caller
    /// must count the expansions that it makes.
    pub(crate) fn grant(&mut self, wanted: u64) -> Step<u64> {
        self.check()?;
        self.next_check = self.expanded;
        Ok(wanted.min(self.expansions_left()))
    }

    /// Returns the number of expansions that remain before the limit or the next pause.
    pub(crate) fn expansions_left(&self) -> u64 {
        self.limits.expansions.unwrap_or(u64::MAX).min(self.pause_at) - self.expanded
    }

    /// Makes the search pause no later than when it has made `expanded` expansions. Returns the
    /// previous pause point.
    pub(crate) fn pause_by(&mut self, expanded: u64) -> u64 {
        let previous = self.pause_at;
        self.pause_at(previous.min(expanded));
        previous
    }

    pub(crate) fn pause_at(&mut self, expanded: u64) {
        (self.pause_at, self.next_check) = (expanded, self.expanded);
    }

    /// Returns the number of expansions that can be made without checking the limits.
    #[inline]
    pub(crate) fn unchecked_expansions(&self) -> u64 {
        self.next_check - self.expanded
    }

    /// Returns the limits, with the time limit reduced by the time already spent.
    pub(crate) fn remaining_limits(&self) -> Limits {
        let time = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        Limits { time, ..self.limits.clone() }
    }

    /// Returns a meter that threads can share, with the remaining limits. Call
    /// [`absorb`](Self::absorb) afterwards to collect their counts.
    pub(crate) fn share(&self) -> SharedMeter {
        let shared = SharedMeter::new(self.remaining_limits());
        shared.count(self.expanded, self.generated);
        shared
    }

    /// Copies the counts from the threads' shared meter. If the threads were stopped, stops this
    /// search for the same reason.
    pub(crate) fn absorb(&mut self, shared: &SharedMeter) -> Step {
        Stats { expanded: self.expanded, generated: self.generated, .. } = shared.stats();
        self.next_check = self.expanded;
        shared.reason().map_or(Ok(()), |reason| Err(self.stop(reason)))
    }

    /// Runs `work` with a meter for one thread. That meter has its own limit of `memory` bytes, and
    /// requests its expansions from `shared`.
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
        shared.refund(meter.unchecked_expansions());
        shared.count(0, meter.generated);
    }

    #[cold]
    fn check(&mut self) -> Step {
        if self.shared.is_some() {
            let stride = self.next_stride(self.elapsed(), MAX_STRIDE * 8);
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
            self.next_check =
                self.next_check.min(self.expanded + self.next_stride(now, MAX_STRIDE));
        }
        Ok(())
    }

    /// Returns the number of expansions to make before the next poll, based on how long the
    /// previous ones took.
    fn next_stride(&mut self, now: Duration, most: u64) -> u64 {
        let is_quick = now - std::mem::replace(&mut self.last_poll, now) < POLL_INTERVAL;
        self.stride = if is_quick { self.stride * 2 } else { self.stride / 4 }.clamp(1, most);
        self.is_slow = self.stride <= 2;
        self.stride
    }

    /// Checks the time limit and the cancel flag, and returns the elapsed time.
    pub(crate) fn poll(&mut self) -> Step<Duration> {
        let elapsed = self.elapsed();
        self.limits.progress.iter().for_each(|progress| progress.set(self.expanded));
        self.limits.poll(|| elapsed).map(|()| elapsed).map_err(|reason| self.stop(reason))
    }

    /// Returns whether the time limit has passed or the search was cancelled. Unlike
    /// [`poll`](Self::poll), this does not stop the search.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.limits.poll(|| self.elapsed()).is_err()
    }

    /// Polls if recent expansions were slow. One expansion can then take seconds, so the kernel
    /// calls this for each child.
    #[inline]
    pub(crate) fn poll_if_slow(&mut self) -> Step {
        if self.is_slow {
            self.poll()?;
        }
        Ok(())
    }

    /// Runs `work` within the remaining limits. Its memory is released afterwards, and its
    /// expansions are not counted.
    pub(crate) fn run_nested<T>(&mut self, work: &dyn Fn(&mut Self) -> Step<T>) -> Step<T> {
        let mut meter =
            Self::new(Limits { memory: Some(self.headroom()), ..self.remaining_limits() });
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

    /// Polls once in every 4096 iterations. Call this in a long loop that expands nothing, so that
    /// the loop obeys the time limit and the cancel flag.
    #[inline]
    pub(crate) fn tick(&mut self, iteration: usize) -> Step {
        if iteration % 4096 == 4095 {
            self.poll()?;
        }
        Ok(())
    }
}
