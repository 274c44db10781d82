//! An instance's named heuristics.

use std::sync::{Arc, OnceLock};

use search_core::check::Checker;
use search_core::heuristic::Incremental;
use search_core::pattern::Builder;
use search_core::{
    BranchAndBound, Cost, CostOf, Guarantee, Heuristic, IdaStar, InPlace, Scalar, StateSpace,
};

use super::probe::Engines;
use super::{Searched, Shareable};
use crate::error::Error;
use crate::tables::{self, Shared};

pub(super) struct Guide<W: Shareable> {
    pub name: &'static str,
    source: Source<W>,
}

type Boxed<W> = Box<dyn Guidance<W>>;
type Maker<W> = Box<dyn Fn(&W, &Builder) -> Result<Boxed<W>, Error> + Send>;

enum Source<W: Shareable> {
    Own,
    Ready(Boxed<W>),
    Tables { key: Option<String>, make: Maker<W>, shared: OnceLock<Arc<Shared<Boxed<W>>>> },
}

impl<W: Shareable> Guide<W> {
    pub fn own() -> Self {
        Self { name: "own", source: Source::Own }
    }

    pub fn ready(name: &'static str, guidance: impl Guidance<W>) -> Self {
        Self { name, source: Source::Ready(Box::new(guidance)) }
    }

    pub fn on_demand<G: Guidance<W>>(
        name: &'static str,
        make: impl Fn(&W, &Builder) -> Result<G, Error> + Send + 'static,
    ) -> Self {
        let make: Maker<W> = Box::new(move |space, builder| Ok(Box::new(make(space, builder)?)));
        Self { name, source: Source::Tables { key: None, make, shared: OnceLock::new() } }
    }

    pub fn share(&mut self, with: &str) {
        if let Source::Tables { key, .. } = &mut self.source {
            *key = Some(with.into());
        }
    }

    pub fn is_own(&self) -> bool {
        matches!(self.source, Source::Own)
    }

    /// Its tables, if it has any, as the instances of a batch share them.
    pub fn shared(&self) -> Option<&Shared<Boxed<W>>> {
        let Source::Tables { key, shared, .. } = &self.source else { return None };
        Some(shared.get_or_init(|| tables::shared(self.name, key.as_deref())))
    }

    /// Makes its tables, unless they are made. `builder` is given the key under which they are shared.
    pub fn prepare(
        &self,
        space: &W,
        builder: &dyn Fn(Option<&str>) -> Builder,
    ) -> Result<(), Error> {
        match (&self.source, self.shared()) {
            (Source::Tables { make, key, .. }, Some(shared)) if shared.get().is_none() => {
                shared.make(builder(key.as_deref()), |builder| make(space, builder))
            }
            _ => Ok(()),
        }
    }

    /// `None` for the problem's own, and for tables that are not made.
    pub fn guidance(&self) -> Option<&dyn Guidance<W>> {
        match &self.source {
            Source::Ready(guidance) => Some(&**guidance),
            _ => Some(&**self.shared()?.get()?),
        }
    }

    /// `None` for the problem's own.
    pub fn heuristic(&self) -> Option<&(dyn Heuristic<W> + Sync)> {
        (!self.is_own()).then(|| self.guidance().map_or(&Unmade as _, Guidance::heuristic))
    }
}

/// A heuristic, and what more it can do.
pub(super) trait Guidance<W: Shareable>: Send + Sync + 'static {
    fn heuristic(&self) -> &(dyn Heuristic<W> + Sync);

    fn speed_up<'a>(&self, _: &W, engines: Engines<'a, W>, _is_parallel: bool) -> Engines<'a, W> {
        engines
    }

    fn check<'a>(&self, checker: Checker<'a, W>) -> Checker<'a, W> {
        checker
    }
}

/// A heuristic for the space `S`, as one for the space `W` round it.
pub(super) struct Outside<S, W, H> {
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

impl<S: Shareable, W: Searched<S>, H: Heuristic<S> + Send + Sync + 'static> Guidance<W>
    for Outside<S, W, H>
{
    fn heuristic(&self) -> &(dyn Heuristic<W> + Sync) {
        self
    }
}

pub(super) struct InPlaceGuidance<H>(pub H);

impl<S, H> Guidance<S> for InPlaceGuidance<H>
where
    S: Shareable + InPlace<Move: Send>,
    CostOf<S>: Scalar + Send + Sync,
    H: Incremental<S> + Clone + Send + Sync + 'static,
{
    fn heuristic(&self) -> &(dyn Heuristic<S> + Sync) {
        &self.0
    }

    fn speed_up<'a>(
        &self,
        space: &S,
        mut engines: Engines<'a, S>,
        is_parallel: bool,
    ) -> Engines<'a, S> {
        if space.avoids_cycles() {
            engines = engines.replace(BranchAndBound::new().heuristic(self.0.clone()).in_place());
        }
        let engine = IdaStar::new().heuristic(self.0.clone()).in_place();
        if cfg!(not(target_family = "wasm")) && is_parallel {
            engines.replace(engine.parallel())
        } else {
            engines.replace(engine)
        }
    }

    #[cfg(not(target_family = "wasm"))]
    fn check<'a>(&self, checker: Checker<'a, S>) -> Checker<'a, S> {
        checker.in_place(self.0.clone())
    }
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
