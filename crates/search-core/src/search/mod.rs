//! The query: a space, its starts, its limits and an observer.

mod driver;
mod paused;

use std::ops::Deref;
use std::time::Duration;

use driver::{Standing, resume};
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

    /// Separates the search from its observer.
    pub fn take_observer(self) -> (Search<P>, O) {
        let Self { space, starts, limits, max_cost, observer } = self;
        (Search { space, starts, limits, max_cost, observer: () }, observer)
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

    /// Gives a closure each better path that an anytime engine finds, with the lower bound at that time.
    /// [`AnytimeAStar`](crate::AnytimeAStar) has an example.
    pub fn on_better_path<F: FnMut(&PathOf<S>, CostOf<S>)>(
        self,
        observer: F,
    ) -> Search<P, OnBetterPath<F>> {
        self.observe(OnBetterPath(observer))
    }

    /// The space to be searched.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// The pointer to it.
    pub fn pointer(&self) -> &P {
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

    /// The same question, with its limits, in another space. It takes what `start` makes of each start, and what `wrap`
    /// makes of the observer.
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
        let (Workspace { tables, spare, bytes }, mut frontier) =
            (&mut *workspace, E::Frontier::default());
        frontier.exchange(spare, Side::Forward);
        let lent = Some((tables, std::mem::take(bytes)));
        let report = self.drive(engine.chosen_store(), &E::PROFILE, lent, &mut |search| {
            resume(&engine, &mut frontier, search)
        });
        frontier.exchange(spare, Side::Forward);
        workspace.clear();
        report
    }

    /// Runs `body` on a kernel, in tables of its own or in those that are `lent` with their size.
    #[inline(never)]
    fn drive<K: Store<S>>(
        self,
        store: K,
        profile: &Profile,
        mut lent: Option<(&mut TablesOf<S>, usize)>,
        body: &mut Body<'_, S, K>,
    ) -> ReportOf<S>
    where
        S: Problem,
        O: Observer<S>,
    {
        let Self { space, starts, limits, max_cost, mut observer } = self;
        let mut context = Context::new(starts, limits, max_cost, S::is_unsolvable);
        if let Some((tables, bytes)) = &mut lent {
            std::mem::swap(&mut context.tables, tables);
            context.meter.inherit(*bytes);
        }
        observer.on_begin(profile);
        let mut search = Kernel::new(&*space, store, &mut observer, &mut context)
            .discovering_all(profile.discovers_all);
        let (found, standing) = body(&mut search);
        let ended = search.conclude(found);
        drop(search);
        let report = standing.report(&space, &mut context, ended);
        lent.into_iter().for_each(|(tables, _)| std::mem::swap(&mut context.tables, tables));
        report
    }

    /// Its parts, for a search that has no goal or runs a step at a time. The clock starts here.
    pub(crate) fn into_parts(self) -> Parts<P, O> {
        let context = Context::new(self.starts, self.limits, self.max_cost, |_, _| false);
        Parts { space: self.space, observer: self.observer, context }
    }
}

type Body<'a, S, M> = dyn FnMut(&mut Kernel<S, M>) -> (Found<S>, Standing<S>) + 'a;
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
