//! A search that runs a little at a time.

use std::fmt;
use std::ops::Deref;
use std::time::Duration;

use super::driver::{Standing, resume};
use super::{Parts, Search};
use crate::engine::Engine;
use crate::frontier::Frontier;
use crate::kernel::Kernel;
use crate::observer::Observer;
use crate::path::PathOf;
use crate::report::{ReportOf, Stats};
use crate::space::{CostOf, Problem};

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Sets the search up with `engine`, and pauses before the first expansion.
    pub fn paused<E: Engine<S>>(self, engine: E) -> Paused<P, E, O> {
        let (parts, frontier) = (self.into_parts().skipping_unsolvable(), E::Frontier::default());
        let mut paused = Paused { parts, engine, frontier, report: None };
        paused.parts.observer.on_begin(&E::PROFILE);
        paused.step(0);
        paused
    }
}

/// A search that can be advanced, looked at, and advanced again.
///
/// Pausing changes no path and no count, and time spent paused is not counted. With an `Arc` or a
/// `Box` as `P` it borrows nothing, and can be kept in a struct or sent to another thread.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let mut search = Search::new(Box::new(Reach(100)), 1).paused(Bfs::new());
/// assert!(search.step(3).is_none());
/// assert_eq!(search.frontier(), [4, 6]);
/// assert_eq!(search.finish().cost(), Some(8));
/// ```
#[must_use = "a paused search does nothing until it is advanced"]
pub struct Paused<P: Deref<Target: Problem>, E: Engine<P::Target>, O = ()> {
    parts: Parts<P, O>,
    engine: E,
    frontier: E::Frontier,
    report: Option<ReportOf<P::Target>>,
}

impl<S: Problem, P: Deref<Target = S>, E: Engine<S>, O: Observer<S>> Paused<P, E, O> {
    /// Expands up to this many more states. Returns the report once the search has ended.
    pub fn step(&mut self, expansions: u64) -> Option<&ReportOf<S>> {
        self.advance(expansions, None)
    }

    /// Searches for about this long, and for one expansion at least. Returns the report once the
    /// search has ended.
    pub fn step_for(&mut self, time: Duration) -> Option<&ReportOf<S>> {
        self.advance(u64::MAX, Some(time))
    }

    fn advance(&mut self, expansions: u64, time: Option<Duration>) -> Option<&ReportOf<S>> {
        let Self { parts: Parts { space, observer, context }, engine, frontier, report } = self;
        if report.is_none() {
            context.meter.resume(expansions, time);
            let search = Kernel::new(&**space, engine.chosen_store(), observer, context);
            let mut search = search.discovering_all(E::PROFILE.discovers_all);
            let (found, standing) = resume(engine, frontier, &mut search);
            let ended = search.conclude(found);
            drop(search);
            if ended.is_ok() || context.meter.is_stopped() {
                *report = Some(standing.report(space, context, ended));
            }
            context.meter.suspend();
        }
        report.as_ref()
    }

    /// Searches to the end.
    pub fn finish(mut self) -> ReportOf<S> {
        loop {
            self.step(u64::MAX);
            if let Some(report) = self.report.take() {
                return report;
            }
        }
    }

    fn standing(&self) -> Standing<S> {
        Standing::of(&self.engine, &self.frontier, false)
    }

    /// The states that wait to be looked at, the next one first.
    pub fn frontier(&self) -> Vec<S::State> {
        self.frontier.waiting(&self.parts.context)
    }

    /// The solution if one was found, else the most promising path so far, as in
    /// [`Report::partial`](crate::Report::partial).
    pub fn best_path(&self) -> Option<PathOf<S>>
    where
        S::Action: Clone,
    {
        self.report
            .as_ref()
            .and_then(|report| report.path().cloned())
            .or_else(|| self.standing().partial(&self.parts.space, &self.parts.context))
    }

    /// The cost that no solution can be below, as far as is proven yet.
    pub fn lower_bound(&self) -> CostOf<S> {
        self.standing().lower_bound(&self.parts.context)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.parts.context.meter.stats()
    }
}

impl<P: Deref<Target: Problem>, E: Engine<P::Target>, O> fmt::Debug for Paused<P, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paused")
            .field("stats", &self.parts.context.meter.stats())
            .finish_non_exhaustive()
    }
}
