//! Counts work and time, and enforces the limits on them. `memory` does the same for bytes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Team;
use crate::limits::{Cancel, Limits};
use crate::report::Stats;
use crate::stop::StopReason;

/// The search must return to its caller; the [`Meter`] knows why.
///
/// The reason is kept out of the error so that `?` costs nothing in a hot loop.
#[derive(Debug)]
pub struct Halt(());

/// The result of any part of a search.
pub type Step<T = ()> = Result<T, Halt>;

/// The clock is read about this often, however slow or fast an expansion is.
const POLL_INTERVAL: Duration = Duration::from_micros(100);
/// The most expansions between two polls, in case expansions suddenly get slow.
const MAX_STRIDE: u64 = 512;
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub bytes: usize,
    /// The part of `bytes` that states own, and not tables.
    pub state_bytes: usize,
    pub peak_bytes: usize,
}

/// The work and memory of one search.
#[derive(Debug)]
pub struct Meter {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    limits: Limits,
    /// The value of `expanded` at which the limits are next looked at.
    next_check: u64,
    stride: u64,
    last_poll: Duration,
    /// The time spent before the last pause, and when that pause ended, if it has.
    spent: Duration,
    resumed: Option<Instant>,
    resumed_at: u64,
    /// The count of expansions and the time at which to pause.
    pause_at: u64,
    pause_time: Option<Duration>,
    pub(super) memory: Memory,
    reason: Option<StopReason>,
    /// Where its expansions come from, if it is one worker of several.
    team: Option<Arc<Team>>,
}

impl Meter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            expanded: 0,
            generated: 0,
            limits,
            next_check: 0,
            stride: 1,
            last_poll: Duration::ZERO,
            spent: Duration::ZERO,
            resumed: Some(Instant::now()),
            resumed_at: 0,
            pause_at: u64::MAX,
            pause_time: None,
            memory: Memory::default(),
            reason: None,
            team: None,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn stats(&self) -> Stats {
        let Self { expanded, generated, memory: Memory { peak_bytes, .. }, .. } = *self;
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

    /// Why the search halted.
    pub(crate) fn reason(&self, _: Halt) -> StopReason {
        self.reason.clone().unwrap_or(StopReason::Cancelled)
    }

    /// Counts an expansion that is about to happen, unless a limit forbids it.
    #[inline]
    pub(crate) fn expand(&mut self) -> Step {
        self.allowance()?;
        self.expanded += 1;
        Ok(())
    }

    /// How many expansions, at least one, may be made before asking again.
    #[inline]
    pub(crate) fn allowance(&mut self) -> Step<u64> {
        if self.expanded >= self.next_check {
            self.check()?;
        }
        Ok(self.next_check - self.expanded)
    }

    /// [`allowance`](Self::allowance) for a caller that does much at a time, and asks each time.
    pub(crate) fn bulk_allowance(&mut self) -> Step<u64> {
        self.check()?;
        Ok(self.limits.expansions.unwrap_or(u64::MAX).min(self.pause_at) - self.expanded)
    }

    /// Counts work that was allowed beforehand.
    #[inline]
    pub(crate) fn add_work(&mut self, expanded: u64, generated: u64) {
        self.expanded += expanded;
        self.generated += generated;
    }

    /// The limits, with the time that is left.
    pub(crate) fn left(&self) -> Limits {
        let time = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        Limits { time, ..self.limits.clone() }
    }

    /// What is left of the limits, for workers to share.
    pub(crate) fn team(&self) -> Team {
        Team::new(self.left(), self.expanded)
    }

    /// Makes this a worker's meter.
    pub(crate) fn join(&mut self, team: Arc<Team>) {
        self.team = Some(team);
    }

    /// Gives a worker's unused expansions back.
    pub(crate) fn resign(&mut self) {
        self.team.take().inspect(|team| team.refund(self.next_check - self.expanded));
    }

    #[cold]
    fn check(&mut self) -> Step {
        if self.team.is_some() {
            let stride = self.pace(self.elapsed(), MAX_STRIDE * 8);
            self.next_check += self.team.as_ref().map_or(0, |team| team.grant(stride));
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
        self.stride
    }

    /// Looks at the clock and the cancel flag, and returns the time spent.
    pub(crate) fn poll(&mut self) -> Step<Duration> {
        let elapsed = self.elapsed();
        self.limits.progress.iter().for_each(|progress| progress.set(self.expanded));
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(self.stop(StopReason::Cancelled))
        } else if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            Err(self.stop(StopReason::TimeLimit))
        } else {
            Ok(elapsed)
        }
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
