//! The [`Search`] builder, which combines a space with start states, limits and an observer.

mod driver;
mod paused;

use std::ops::Deref;
use std::time::Duration;

use driver::{EngineSummary, resume};
pub use paused::Paused;

use crate::cost::EdgeCost;
use crate::engine::Engine;
use crate::event::{EventOf, Side};
use crate::frontier::Frontier;
use crate::kernel::{Context, Found, Kernel, Profile, Tables};
use crate::limits::{Cancel, Limits, Progress};
use crate::observer::{Observer, OnBetterPath, OnEvent};
use crate::path::PathOf;
use crate::report::ReportOf;
use crate::space::{CostOf, Problem, StateSpace};
use crate::store::{Hashed, Store};
use crate::workspace::Workspace;

/// The state type of the space behind the pointer `P`.
pub(crate) type StateIn<P> = <<P as Deref>::Target as StateSpace>::State;

/// A search that is ready to run. It has a state space, start states and optional limits.
///
/// `P` is any pointer to the space: a reference, a `Box`, an `Rc` or an `Arc`. You can call the
/// builder methods in any order.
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
    /// Creates a search from one start state.
    pub fn new(space: P, start: S::State) -> Self {
        Self::from_starts(space, [start])
    }

    /// Creates a search from several start states. The path may begin at any of them, and an
    /// optimal engine returns the cheapest path over all the starts.
    pub fn from_starts(space: P, starts: impl IntoIterator<Item = S::State>) -> Self {
        let starts = starts.into_iter().collect();
        Self { space, starts, limits: Limits::default(), max_cost: None, observer: () }
    }
}

impl<S: StateSpace, P: Deref<Target = S>, O> Search<P, O> {
    /// Limits the number of states that the search expands.
    pub fn max_expansions(mut self, expansions: u64) -> Self {
        self.limits.expansions = Some(expansions);
        self
    }

    /// Limits the running time.
    pub fn max_time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Limits the memory that the search uses for its tables and states, in bytes.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Limits the number of moves in a path.
    ///
    /// If the limit cuts off a path that might have been cheaper than the path found, the report's
    /// guarantee is [`None`](crate::Guarantee::None).
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.limits.depth = Some(moves);
        self
    }

    /// Limits the cost of a path. The search drops a path as soon as it knows that any solution
    /// through that path costs more.
    pub fn max_cost(mut self, cost: CostOf<S>) -> Self {
        self.max_cost = Some(cost);
        self
    }

    /// Makes the search stop when `flag` is cancelled.
    pub fn cancel_on(mut self, flag: &Cancel) -> Self {
        self.limits.cancel = Some(flag.clone());
        self
    }

    /// Makes the search update `progress` as it runs.
    pub fn report_to(mut self, progress: &Progress) -> Self {
        self.limits.progress = Some(progress.clone());
        self
    }

    /// Applies every limit that is set in `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits.or(self.limits);
        self
    }

    /// Reports each step of the search to `observer`. Pass `&mut observer` if you need the observer
    /// afterwards.
    pub fn observe<Other: Observer<S>>(self, observer: Other) -> Search<P, Other> {
        let Self { space, starts, limits, max_cost, .. } = self;
        Search { space, starts, limits, max_cost, observer }
    }

    /// Separates the search from its observer.
    pub fn take_observer(self) -> (Search<P>, O) {
        let Self { space, starts, limits, max_cost, observer } = self;
        (Search { space, starts, limits, max_cost, observer: () }, observer)
    }

    /// Calls a closure for each step of the search.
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

    /// Calls a closure with each better path that an anytime engine finds, and with the lower bound
    /// at that time. See [`AnytimeAStar`](crate::AnytimeAStar) for an example.
    pub fn on_better_path<F: FnMut(&PathOf<S>, CostOf<S>)>(
        self,
        observer: F,
    ) -> Search<P, OnBetterPath<F>> {
        self.observe(OnBetterPath(observer))
    }

    /// Returns the space to be searched.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// Returns the pointer through which the search holds the space.
    pub fn pointer(&self) -> &P {
        &self.space
    }

    /// Returns the start states.
    pub fn starts(&self) -> &[S::State] {
        &self.starts
    }

    /// Returns the limits that have been set.
    pub fn current_limits(&self) -> &Limits {
        &self.limits
    }

    /// Returns the limit on cost, if one has been set.
    pub fn current_max_cost(&self) -> Option<CostOf<S>> {
        self.max_cost
    }

    /// Converts this search into a search of another space, with the same limits. `start` converts
    /// each start state, and `wrap` converts the observer.
    pub fn translate<T: StateSpace<Cost: EdgeCost<Total = CostOf<S>>>, Other>(
        self,
        space: &T,
        start: impl FnMut(S::State) -> T::State,
        wrap: impl FnOnce(O) -> Other,
    ) -> Search<&T, Other> {
        let Self { starts, limits, max_cost, observer, .. } = self;
        Search {
            space,
            starts: starts.into_iter().map(start).collect(),
            limits,
            max_cost,
            observer: wrap(observer),
        }
    }

    /// Returns a copy of this search that borrows the space and has no observer.
    pub fn reborrow(&self) -> Search<&S> {
        let (starts, limits) = (self.starts.clone(), self.limits.clone());
        Search { space: &*self.space, starts, limits, max_cost: self.max_cost, observer: () }
    }

    /// Runs `engine` until it has an answer or reaches a limit.
    pub fn run<E: Engine<S>>(self, engine: E) -> ReportOf<S>
    where
        S: Problem,
        O: Observer<S>,
    {
        self.run_borrowed(&engine)
    }

    #[inline]
    pub(crate) fn run_borrowed<E: Engine<S>>(self, engine: &E) -> ReportOf<S>
    where
        S: Problem,
        O: Observer<S>,
    {
        self.drive(engine.chosen_store(), &E::PROFILE, None, &mut |search| {
            resume(engine, &mut E::Frontier::default(), search)
        })
    }

    /// Like [`run`](Self::run), but reuses the memory that earlier searches left in `workspace`.
    /// That memory counts toward this search's memory limit.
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
        let (Workspace { tables, spare, bytes }, mut frontier) =
            (&mut *workspace, E::Frontier::default());
        frontier.exchange(spare, Side::Forward);
        let reused = Some((tables, std::mem::take(bytes)));
        let report = self.drive(engine.chosen_store(), &E::PROFILE, reused, &mut |search| {
            resume(&engine, &mut frontier, search)
        });
        frontier.exchange(spare, Side::Forward);
        workspace.clear();
        report
    }

    /// Runs `body` on a new kernel, and builds the report. `reused` optionally supplies existing
    /// tables and their size in bytes.
    #[inline(never)]
    fn drive<K: Store<S>>(
        self,
        store: K,
        profile: &Profile,
        mut reused: Option<(&mut TablesOf<S>, usize)>,
        body: &mut Body<'_, S, K>,
    ) -> ReportOf<S>
    where
        S: Problem,
        O: Observer<S>,
    {
        let Self { space, starts, limits, max_cost, mut observer } = self;
        let mut context = Context::new(starts, limits, max_cost, S::is_unsolvable);
        if let Some((tables, bytes)) = &mut reused {
            std::mem::swap(&mut context.tables, tables);
            context.meter.charge_existing(*bytes);
        }
        observer.on_begin(profile);
        let mut search = Kernel::new(&*space, store, &mut observer, &mut context)
            .discovering_all(profile.discovers_all);
        let (found, summary) = body(&mut search);
        let ended = search.conclude(found);
        drop(search);
        let report = summary.report(&space, &mut context, ended);
        reused.into_iter().for_each(|(tables, _)| std::mem::swap(&mut context.tables, tables));
        report
    }

    /// Splits the search into its parts, for an analysis or a paused search. This starts the clock.
    pub(crate) fn into_parts(self) -> Parts<P, O> {
        let context = Context::new(self.starts, self.limits, self.max_cost, |_, _| false);
        Parts { space: self.space, observer: self.observer, context }
    }
}

type Body<'a, S, M> = dyn FnMut(&mut Kernel<S, M>) -> (Found<S>, EngineSummary<S>) + 'a;
type TablesOf<S> = Tables<<S as StateSpace>::State, CostOf<S>>;

pub(crate) struct Parts<P: Deref<Target: StateSpace>, O> {
    pub space: P,
    pub observer: O,
    pub context: Context<P::Target>,
}

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Parts<P, O> {
    pub fn kernel(&mut self) -> Kernel<'_, S, Hashed> {
        Kernel::new(&self.space, Hashed::new(), &mut self.observer, &mut self.context)
    }

    pub fn skipping_unsolvable(mut self) -> Self
    where
        S: Problem,
    {
        self.context.is_unsolvable = S::is_unsolvable;
        self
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
