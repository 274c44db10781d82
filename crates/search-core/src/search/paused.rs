//! A search that runs in steps, and can be inspected between them.

use std::fmt;
use std::ops::Deref;
use std::time::Duration;

use super::driver::{EngineSummary, resume};
use super::{Parts, Search};
use crate::engine::Engine;
use crate::frontier::Frontier;
use crate::kernel::Kernel;
use crate::observer::Observer;
use crate::path::PathOf;
use crate::report::{ReportOf, Stats};
use crate::space::{CostOf, Problem};

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Prepares a search with `engine`, and pauses it before the first expansion.
    pub fn paused<E: Engine<S>>(self, engine: E) -> Paused<P, E, O> {
        let (parts, frontier) = (self.into_parts().skipping_unsolvable(), E::Frontier::default());
        let mut paused = Paused { parts, engine, frontier, report: None };
        paused.parts.observer.on_begin(&E::PROFILE);
        paused.step(0);
        paused
    }
}

/// A search that you can advance in steps and inspect between them.
///
/// Pausing does not change the path or the counts, and the time spent paused is not counted. If `P`
/// is an `Arc` or a `Box`, the search borrows nothing, so you can store it in a struct or send it
/// to another thread.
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
    /// Expands at most `expansions` more states. Returns the report if the search has ended.
    pub fn step(&mut self, expansions: u64) -> Option<&ReportOf<S>> {
        self.advance(expansions, None)
    }

    /// Searches for about `time`, and makes at least one expansion. Returns the report if the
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
            let (found, summary) = resume(engine, frontier, &mut search);
            let ended = search.conclude(found);
            drop(search);
            if ended.is_ok() || context.meter.is_stopped() {
                *report = Some(summary.report(space, context, ended));
            }
            context.meter.suspend();
        }
        report.as_ref()
    }

    /// Runs the search to its end, and returns the report.
    pub fn finish(mut self) -> ReportOf<S> {
        loop {
            self.step(u64::MAX);
            if let Some(report) = self.report.take() {
                return report;
            }
        }
    }

    fn summary(&self) -> EngineSummary<S> {
        EngineSummary::of(&self.engine, &self.frontier, false)
    }

    /// Returns the states in the frontier. The first state is the next to be examined.
    pub fn frontier(&self) -> Vec<S::State> {
        self.frontier.waiting(&self.parts.context)
    }

    /// Returns the solution if one has been found. Otherwise returns the most promising path so
    /// far, as described at [`Report::partial`](crate::Report::partial).
    pub fn best_path(&self) -> Option<PathOf<S>>
    where
        S::Action: Clone,
    {
        self.report
            .as_ref()
            .and_then(|report| report.path().cloned())
            .or_else(|| self.summary().partial(&self.parts.space, &self.parts.context))
    }

    /// Returns the best lower bound on the cost of a solution that the search has proved so far.
    pub fn lower_bound(&self) -> CostOf<S> {
        self.summary().lower_bound(&self.parts.context)
    }

    /// Returns the statistics of the search so far.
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
