//! The query: a space, its starts, its limits and an observer.

mod driver;
mod paused;

use std::ops::Deref;
use std::time::Duration;

use driver::Driver;
pub use paused::Paused;

use crate::engine::{Engine, Run};
use crate::limits::{Cancel, Limits, Progress};
use crate::observer::{EventOf, Observer, OnEvent};
use crate::report::ReportOf;
use crate::runtime::Context;
use crate::space::{CostOf, Problem, StateSpace};
use crate::workspace::Workspace;

/// The state type of the space behind the pointer `P`.
pub(crate) type StateIn<P> = <<P as Deref>::Target as StateSpace>::State;

/// A question about a state space: where to start, and how much work to allow.
///
/// `P` is any pointer to the space: a reference, a `Box`, an `Rc` or an `Arc`. The builder's calls
/// work in any order.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(1_000_000), 1).max_expansions(1000).run(Bfs::new());
/// assert_eq!(report.outcome, Outcome::Stopped(StopReason::ExpansionLimit));
/// assert_eq!(report.lower_bound, Some(15));
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<P: Deref<Target: StateSpace>, O = ()> {
    pub(crate) space: P,
    pub(crate) starts: Vec<StateIn<P>>,
    pub(crate) limits: Limits,
    pub(crate) max_cost: Option<CostOf<P::Target>>,
    pub(crate) observer: O,
}

impl<S: StateSpace, P: Deref<Target = S>> Search<P> {
    /// A search from one state.
    pub fn new(space: P, start: S::State) -> Self {
        Self::from_starts(space, [start])
    }

    /// A search from several states at once. A path begins at whichever serves best.
    pub fn from_starts(space: P, starts: impl IntoIterator<Item = S::State>) -> Self {
        let starts = starts.into_iter().collect();
        Self { space, starts, limits: Limits::default(), max_cost: None, observer: () }
    }
}

impl<S: StateSpace, P: Deref<Target = S>, O> Search<P, O> {
    /// Expands at most this many states.
    pub fn max_expansions(mut self, expansions: u64) -> Self {
        self.limits.expansions = Some(expansions);
        self
    }

    /// Searches for at most this long.
    pub fn max_time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Holds at most this many bytes in tables.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Follows no path for more than this many moves.
    ///
    /// If that cuts off a path that might have been cheaper than the one found, the report's
    /// guarantee is [`None`](crate::Guarantee::None).
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.limits.depth = Some(moves);
        self
    }

    /// Follows no path that must cost more than this.
    pub fn max_cost(mut self, cost: CostOf<S>) -> Self {
        self.max_cost = Some(cost);
        self
    }

    /// Stops when `flag` is raised.
    pub fn cancel_on(mut self, flag: &Cancel) -> Self {
        self.limits.cancel = Some(flag.clone());
        self
    }

    /// Keeps `progress` up to date.
    pub fn report_to(mut self, progress: &Progress) -> Self {
        self.limits.progress = Some(progress.clone());
        self
    }

    /// Applies every limit that is set in `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits.or(self.limits);
        self
    }

    /// Reports each step to `observer`. Pass `&mut observer` to look at it afterwards.
    pub fn observe<Other: Observer<S>>(self, observer: Other) -> Search<P, Other> {
        let Self { space, starts, limits, max_cost, .. } = self;
        Search { space, starts, limits, max_cost, observer }
    }

    /// Reports each step to a closure.
    ///
    /// ```
    /// # use search_core::{EventKind, prelude::*, doctest::Reach};
    /// let mut expanded = Vec::new();
    /// let report = Search::new(&Reach(6), 1)
    ///     .on_event(|event| expanded.extend((event.kind == EventKind::Expand).then_some(*event.state)))
    ///     .run(Bfs::new());
    /// assert_eq!((report.cost(), expanded), (Some(3), vec![1, 2, 3]));
    /// ```
    pub fn on_event<F: FnMut(EventOf<'_, S>)>(self, observer: F) -> Search<P, OnEvent<F>> {
        self.observe(OnEvent(observer))
    }

    /// The space to be searched.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// The states to start from.
    pub fn starts(&self) -> &[S::State] {
        &self.starts
    }

    /// The limits that have been set.
    pub fn current_limits(&self) -> &Limits {
        &self.limits
    }

    /// The limit on cost, if one has been set.
    pub fn current_max_cost(&self) -> Option<CostOf<S>> {
        self.max_cost
    }

    /// The same question again, borrowing the space and with no observer.
    pub fn reborrow(&self) -> Search<&S> {
        let (starts, limits) = (self.starts.clone(), self.limits.clone());
        Search { space: &*self.space, starts, limits, max_cost: self.max_cost, observer: () }
    }

    /// Searches with `engine` until it has an answer or meets a limit.
    pub fn run<E: Engine<S>>(self, engine: E) -> ReportOf<S>
    where
        S: Problem,
        O: Observer<S>,
    {
        Driver::new(self, engine.into_run()).finish()
    }

    /// [`run`](Self::run) in the memory of earlier searches, which counts as this one's.
    ///
    /// ```
    /// # use search_core::{Workspace, prelude::*, doctest::Reach};
    /// let mut workspace = Workspace::new();
    /// for target in 1..1000 {
    ///     let report = Search::new(&Reach(target), 1).run_in(&mut workspace, Bfs::new());
    ///     assert_eq!(report.cost(), Some(target.ilog2() + target.count_ones() - 1));
    /// }
    /// ```
    pub fn run_in<E: Engine<S>>(
        self,
        workspace: &mut Workspace<S::State, S::Cost>,
        engine: E,
    ) -> ReportOf<S>
    where
        S: Problem,
        O: Observer<S>,
    {
        let mut driver = Driver::new(self, engine.into_run());
        driver.run.exchange(workspace);
        driver.context.meter.inherit(std::mem::take(&mut workspace.bytes));
        let report = driver.finish();
        driver.run.exchange(workspace);
        workspace.bytes = driver.context.meter.table_bytes();
        workspace.clear();
        report
    }

    /// The space, the starts, and a context whose clock has started.
    pub(crate) fn into_parts(self) -> (P, Vec<S::State>, Context<S, O>)
    where
        O: Observer<S>,
    {
        (self.space, self.starts, Context::new(self.limits, self.max_cost, self.observer))
    }
}

impl<P: Deref<Target: StateSpace> + Clone, O: Clone> Clone for Search<P, O> {
    fn clone(&self) -> Self {
        let Search { starts, limits, max_cost, .. } = self.reborrow();
        Self {
            space: self.space.clone(),
            starts,
            limits,
            max_cost,
            observer: self.observer.clone(),
        }
    }
}

impl<P: Deref<Target: StateSpace>, O> std::fmt::Debug for Search<P, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("limits", &self.limits).finish_non_exhaustive()
    }
}
