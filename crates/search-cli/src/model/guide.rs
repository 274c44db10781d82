//! An instance's named heuristics.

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

use super::any::{AnyCost, AnySpace, AnyState, Engines, downcast, hide_types};
use super::{Searched, Shareable};
use crate::error::Error;
use crate::tables::{self, Shared};

pub(super) struct Guide<C: AnyCost> {
    pub name: &'static str,
    source: Source<C>,
}

type Maker<C> = Box<dyn Fn(&AnySpace<C>, &Builder) -> Result<Guidance<C>, Error> + Send>;

enum Source<C: AnyCost> {
    /// The problem's own heuristic.
    Own(Guidance<C>),
    Ready(Guidance<C>),
    Tables {
        key: Option<String>,
        problem_type: TypeId,
        make: Maker<C>,
        shared: OnceLock<Arc<Shared<Guidance<C>>>>,
    },
}

impl<C: AnyCost> Guide<C> {
    pub fn own(guidance: Guidance<C>) -> Self {
        Self { name: "own", source: Source::Own(guidance) }
    }

    pub fn ready(name: &'static str, guidance: Guidance<C>) -> Self {
        Self { name, source: Source::Ready(guidance) }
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

    /// Its tables, if it has any, as the instances of a batch share them.
    pub fn shared(&self) -> Option<&Shared<Guidance<C>>> {
        let Source::Tables { key, problem_type, shared, .. } = &self.source else { return None };
        Some(shared.get_or_init(|| tables::shared(*problem_type, self.name, key.as_deref())))
    }

    /// Makes its tables, unless they are made. `builder` is given the key under which they are shared.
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

    /// Returns `None` for tables that have not been made.
    pub fn guidance(&self) -> Option<&Guidance<C>> {
        match &self.source {
            Source::Own(guidance) | Source::Ready(guidance) => Some(guidance),
            Source::Tables { .. } => self.shared()?.get(),
        }
    }

    /// The heuristic for a search on the problem's own types.
    pub fn typed<W: Shareable<Cost = C>>(&self) -> &(dyn Heuristic<W> + Sync) {
        match self.guidance() {
            Some(guidance) => &**downcast::<Typed<W>>(&*guidance.typed),
            None => &Unmade,
        }
    }
}

type Typed<W> = Arc<dyn Heuristic<W> + Send + Sync>;
pub(super) type Show<'a> = &'a dyn Fn(&AnyState) -> String;
/// Looks at one state, and returns what is wrong there.
pub(super) type StateCheck<'a> = Box<dyn Fn(&AnyState) -> Vec<(Fault, String)> + 'a>;

/// A heuristic that is ready for use.
pub struct Guidance<C: AnyCost> {
    /// This holds a [`Typed`].
    typed: Box<dyn Any + Send + Sync>,
    pub(super) erased: Box<dyn Heuristic<AnySpace<C>> + Send + Sync>,
    pub(super) in_place: Option<Box<dyn InPlaceUses<C>>>,
}

impl<C: AnyCost> Guidance<C> {
    #[inline(never)]
    pub(super) fn new<W: Shareable<Cost = C>>(heuristic: Typed<W>) -> Self {
        Self {
            typed: Box::new(heuristic.clone()),
            erased: Box::new(Erased(heuristic)),
            in_place: None,
        }
    }
}

/// Marks a heuristic as able to follow moves that are made in place. IDA* then runs in place, on all threads.
///
/// Pass the result to [`Model::heuristic`](crate::Model::heuristic), or return it to [`Model::tables`](crate::Model::tables).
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
pub trait IntoGuidance<S, W: Shareable, Kind> {
    fn into_guidance(self, inner: fn(&W) -> &S) -> Guidance<W::Cost>;
}

impl<S: Shareable, W: Searched<S>, H, Kind> IntoGuidance<S, W, Given<(), Kind>> for H
where
    Given<H, Kind>: Heuristic<S> + Send + Sync + 'static,
{
    fn into_guidance(self, inner: fn(&W) -> &S) -> Guidance<W::Cost> {
        Guidance::new::<W>(Arc::new(Outside { heuristic: Given::new(self), inner }))
    }
}

impl<S, H> IntoGuidance<S, S, FollowsMoves<()>> for FollowsMoves<H>
where
    S: Shareable + InPlace<Move: Send>,
    CostOf<S>: Scalar + Send + Sync,
    H: Incremental<S> + Send + Sync + 'static,
{
    fn into_guidance(self, _: fn(&S) -> &S) -> Guidance<S::Cost> {
        let heuristic = Arc::new(self.0);
        let uses = Box::new(InPlaceHeuristic(heuristic.clone(), PhantomData::<fn(S)>));
        Guidance { in_place: Some(uses), ..Guidance::new::<S>(heuristic) }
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

/// A heuristic for the space `S`, as one for the space `W` round it.
struct Outside<S, W, H> {
    pub heuristic: H,
    pub inner: fn(&W) -> &S,
}

impl<S: Shareable, W: Searched<S>, H: Heuristic<S>> Heuristic<W> for Outside<S, W, H> {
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

/// What else the command does with a heuristic that can follow moves made in place.
pub(super) trait InPlaceUses<C: AnyCost>: Send + Sync {
    /// The engines that replace the plain ones.
    fn engines<'a>(&self, space: &AnySpace<C>, is_parallel: bool) -> Engines<'a, C>;

    fn check<'a>(&self, space: &'a AnySpace<C>, show: Show<'a>) -> StateCheck<'a>;
}

struct InPlaceHeuristic<S, H>(H, PhantomData<fn(S)>);

impl<S, H> InPlaceUses<S::Cost> for InPlaceHeuristic<S, H>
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

/// A checker on the problem's own types. It has no starts, and is used only through [`state_check`].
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

/// Stands in for tables where no search will read them.
struct Unmade;

impl<S: StateSpace> Heuristic<S> for Unmade {
    fn estimate(&self, _: &S, _: &S::State) -> CostOf<S> {
        Cost::ZERO
    }

    fn is_consistent(&self, _: &S) -> bool {
        true
    }
}
