//! The named heuristics of an instance, and their conversion to a form whose types are hidden.

use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use search_core::check::{Checker, Fault};
use search_core::compare::Lineup;
use search_core::heuristic::{Given, Incremental};
use search_core::pattern::Builder;
use search_core::{
    BranchAndBound, Cost, CostOf, Guarantee, Heuristic, IdaStar, InPlace, Scalar, StateSpace,
};

use super::any::{AnyCost, AnySpace, AnyState, downcast};
use super::bounds::{Searched, Shareable};
use super::engines::{Engines, hide_types};
use crate::error::Error;
use crate::tables::{self, Shared};

/// A heuristic that `--heuristic` can select.
pub(super) struct NamedHeuristic<C: AnyCost> {
    pub name: &'static str,
    source: Source<C>,
}

type Maker<C> = Box<dyn Fn(&AnySpace<C>, &Builder) -> Result<ErasedHeuristic<C>, Error> + Send>;

enum Source<C: AnyCost> {
    /// The problem's implementation of `Informed`.
    Own(ErasedHeuristic<C>),
    /// A heuristic that needs no preparation.
    Ready(ErasedHeuristic<C>),
    /// A heuristic whose tables are built or loaded on first use.
    Tables {
        /// Instances with the same key share their tables.
        key: Option<String>,
        problem_type: TypeId,
        make: Maker<C>,
        shared: OnceLock<Arc<Shared<ErasedHeuristic<C>>>>,
    },
}

impl<C: AnyCost> NamedHeuristic<C> {
    pub fn own(ready: ErasedHeuristic<C>) -> Self {
        Self { name: "own", source: Source::Own(ready) }
    }

    pub fn new(name: &'static str, ready: ErasedHeuristic<C>) -> Self {
        Self { name, source: Source::Ready(ready) }
    }

    pub fn on_demand(name: &'static str, space: &AnySpace<C>, make: Maker<C>) -> Self {
        let (problem_type, shared) = (space.problem_type(), OnceLock::new());
        Self { name, source: Source::Tables { key: None, problem_type, make, shared } }
    }

    pub fn share(&mut self, with: &str) {
        if let Source::Tables { key, .. } = &mut self.source {
            *key = Some(with.into());
        }
    }

    pub fn is_own(&self) -> bool {
        matches!(self.source, Source::Own(_))
    }

    /// Returns the slot in which the instances of a batch share this heuristic, or `None` if it needs no tables.
    pub fn shared(&self) -> Option<&Shared<ErasedHeuristic<C>>> {
        let Source::Tables { key, problem_type, shared, .. } = &self.source else { return None };
        Some(shared.get_or_init(|| tables::shared(*problem_type, self.name, key.as_deref())))
    }

    /// Builds or loads the tables if that has not been done yet. `builder` receives the key under which they are shared.
    pub fn prepare(
        &self,
        space: &AnySpace<C>,
        builder: &dyn Fn(Option<&str>) -> Builder,
    ) -> Result<(), Error> {
        match (&self.source, self.shared()) {
            (Source::Tables { make, key, .. }, Some(shared)) if shared.get().is_none() => {
                shared.make(builder(key.as_deref()), |builder| make(space, builder))
            }
            _ => Ok(()),
        }
    }

    /// Returns the heuristic, or `None` if its tables have not been built yet.
    pub fn ready(&self) -> Option<&ErasedHeuristic<C>> {
        match &self.source {
            Source::Own(ready) | Source::Ready(ready) => Some(ready),
            Source::Tables { .. } => self.shared()?.get(),
        }
    }

    /// Returns the heuristic for a search on the problem's own types.
    pub fn typed<W: Shareable<Cost = C>>(&self) -> &(dyn Heuristic<W> + Sync) {
        match self.ready() {
            Some(ready) => &**downcast::<Typed<W>>(&*ready.typed),
            None => &NotBuilt,
        }
    }
}

type Typed<W> = Arc<dyn Heuristic<W> + Send + Sync>;
pub(super) type Show<'a> = &'a dyn Fn(&AnyState) -> String;
/// Checks one state, and returns each fault with its message.
pub(super) type StateCheck<'a> = Box<dyn Fn(&AnyState) -> Vec<(Fault, String)> + 'a>;

/// A heuristic that is ready for use.
pub struct ErasedHeuristic<C: AnyCost> {
    /// The heuristic as a [`Typed`] value, which the searches use.
    typed: Box<dyn Any + Send + Sync>,
    /// The same heuristic on hidden types, which the checker uses.
    pub(super) erased: Box<dyn Heuristic<AnySpace<C>> + Send + Sync>,
    pub(super) in_place: Option<Box<dyn InPlaceSupport<C>>>,
}

impl<C: AnyCost> ErasedHeuristic<C> {
    #[inline(never)]
    pub(super) fn new<W: Shareable<Cost = C>>(heuristic: Typed<W>) -> Self {
        Self {
            typed: Box::new(heuristic.clone()),
            erased: Box::new(Erased(heuristic)),
            in_place: None,
        }
    }
}

/// Marks an [`Incremental`] heuristic, which can update its estimate when a move is made in place.
///
/// IDA* then changes one state in place instead of copying states, and runs on all threads.
///
/// Pass the result to [`Model::heuristic`](crate::Model::heuristic), or return it from the closure of [`Model::tables`](crate::Model::tables).
pub fn in_place<H>(heuristic: H) -> FollowsMoves<H> {
    FollowsMoves(heuristic)
}

/// The value that [`in_place`] returns.
pub struct FollowsMoves<H>(H);

/// Anything that a model accepts as a heuristic for the problem `S`, which is searched as `W`. The compiler infers `Kind`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{S}`",
    note = "a closure must take a reference to the state, with its type written out, and return the cost type"
)]
pub trait IntoModelHeuristic<S, W: Shareable, Kind> {
    fn erase(self, inner: fn(&W) -> &S) -> ErasedHeuristic<W::Cost>;
}

impl<S: Shareable, W: Searched<S>, H, Kind> IntoModelHeuristic<S, W, Given<(), Kind>> for H
where
    Given<H, Kind>: Heuristic<S> + Send + Sync + 'static,
{
    fn erase(self, inner: fn(&W) -> &S) -> ErasedHeuristic<W::Cost> {
        ErasedHeuristic::new::<W>(Arc::new(Wrapped { heuristic: Given::new(self), inner }))
    }
}

impl<S, H> IntoModelHeuristic<S, S, FollowsMoves<()>> for FollowsMoves<H>
where
    S: Shareable + InPlace<Move: Send>,
    CostOf<S>: Scalar + Send + Sync,
    H: Incremental<S> + Send + Sync + 'static,
{
    fn erase(self, _: fn(&S) -> &S) -> ErasedHeuristic<S::Cost> {
        let heuristic = Arc::new(self.0);
        let uses = Box::new(InPlaceHeuristic(heuristic.clone(), PhantomData::<fn(S)>));
        ErasedHeuristic { in_place: Some(uses), ..ErasedHeuristic::new::<S>(heuristic) }
    }
}

struct Erased<W: StateSpace>(Typed<W>);

impl<W: Shareable> Heuristic<AnySpace<W::Cost>> for Erased<W> {
    fn estimate(&self, space: &AnySpace<W::Cost>, state: &AnyState) -> CostOf<W> {
        self.0.estimate(space.get(), state.get())
    }

    fn estimate_successor(
        &self,
        space: &AnySpace<W::Cost>,
        parent: &AnyState,
        estimate: CostOf<W>,
        state: &AnyState,
    ) -> CostOf<W> {
        self.0.estimate_successor(space.get(), parent.get(), estimate, state.get())
    }

    fn is_consistent(&self, space: &AnySpace<W::Cost>) -> bool {
        self.0.is_consistent(space.get())
    }
}

/// Adapts a heuristic for the problem `S` to the space `W` that wraps it.
struct Wrapped<S, W, H> {
    pub heuristic: H,
    pub inner: fn(&W) -> &S,
}

impl<S: Shareable, W: Searched<S>, H: Heuristic<S>> Heuristic<W> for Wrapped<S, W, H> {
    fn estimate(&self, space: &W, state: &S::State) -> CostOf<S> {
        self.heuristic.estimate((self.inner)(space), state)
    }

    fn estimate_successor(
        &self,
        space: &W,
        parent: &S::State,
        estimate: CostOf<S>,
        state: &S::State,
    ) -> CostOf<S> {
        self.heuristic.estimate_successor((self.inner)(space), parent, estimate, state)
    }

    fn is_consistent(&self, space: &W) -> bool {
        self.heuristic.is_consistent((self.inner)(space))
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }
}

/// The extra operations that an incremental heuristic supports.
pub(super) trait InPlaceSupport<C: AnyCost>: Send + Sync {
    /// Returns the in-place engines, which replace the ordinary engines of the same names.
    fn engines<'a>(&self, space: &AnySpace<C>, is_parallel: bool) -> Engines<'a, C>;

    /// Returns a check that in-place moves and estimates agree with the ordinary ones.
    fn check<'a>(&self, space: &'a AnySpace<C>, show: Show<'a>) -> StateCheck<'a>;
}

struct InPlaceHeuristic<S, H>(H, PhantomData<fn(S)>);

impl<S, H> InPlaceSupport<S::Cost> for InPlaceHeuristic<S, H>
where
    S: Shareable + InPlace<Move: Send>,
    CostOf<S>: Scalar + Send + Sync,
    H: Incremental<S> + Clone + Send + Sync + 'static,
{
    fn engines<'a>(&self, space: &AnySpace<S::Cost>, is_parallel: bool) -> Engines<'a, S::Cost> {
        let mut engines = Lineup::new();
        if space.get::<S>().avoids_cycles() {
            engines = engines.with(BranchAndBound::new().heuristic(self.0.clone()).in_place());
        }
        let engine = IdaStar::new().heuristic(self.0.clone()).in_place();
        let is_parallel = is_parallel && cfg!(not(target_family = "wasm"));
        hide_types::<S>(if is_parallel {
            engines.with(engine.parallel())
        } else {
            engines.with(engine)
        })
    }

    fn check<'a>(&self, space: &'a AnySpace<S::Cost>, show: Show<'a>) -> StateCheck<'a> {
        if cfg!(target_family = "wasm") {
            return Box::new(|_| Vec::new());
        }
        state_check(typed_checker::<S>(space, show).in_place(self.0.clone()))
    }
}

/// Returns a checker on the problem's own types. It has no starts, and is used only through [`state_check`].
#[inline(never)]
pub(super) fn typed_checker<'a, W: Shareable>(
    space: &'a AnySpace<W::Cost>,
    show: Show<'a>,
) -> Checker<'a, W> {
    Checker::showing(space.get(), [], move |state: &W::State| show(&AnyState::new(state.clone())))
        .with_goal()
}

#[inline(never)]
pub(super) fn state_check<'a, W: Shareable>(checker: Checker<'a, W>) -> StateCheck<'a> {
    Box::new(move |state| checker.faults_at(state.get()))
}

/// A placeholder for tables that have not been built. It is used only where no search will call it.
struct NotBuilt;

impl<S: StateSpace> Heuristic<S> for NotBuilt {
    fn estimate(&self, _: &S, _: &S::State) -> CostOf<S> {
        Cost::ZERO
    }

    fn is_consistent(&self, _: &S) -> bool {
        true
    }
}
