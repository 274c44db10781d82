//! Detects the optional traits of a problem, and records the operations that each trait enables.
//!
//! A WebAssembly build runs only the playground, so it does not detect ranks, encodings or support for threads.

use std::marker::PhantomData;
use std::sync::Arc;

use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::{Own, Zero};
use search_core::prelude::*;
use search_core::{CostOf, DenseIf, Encoded, Heuristic, Ranked, Store, Successors};

use super::counting::{AlreadyUnitCost, Counting, IgnoreCosts};
use crate::instance::scale::{Folder, Place};
use crate::model::any::{AnySpace, AnyState, hide_moves};
use crate::model::bounds::Shareable;
use crate::model::capabilities::{Capabilities, Chosen, Count, External, Setup};
use crate::model::engines::{Engines, hide_report, hide_types};
use crate::model::heuristics::{ErasedHeuristic, NamedHeuristic, state_check, typed_checker};
use crate::model::mistakes::{
    IgnoringCosts, MarkOnPop, NoVisitedSet, Overestimating, StackForQueue,
};
use crate::model::watcher::Watcher;

type TypedEngines<'a, W> = Lineup<'a, W, Watcher<'a, <W as StateSpace>::Cost>>;

/// Detects the traits of `W`. Each method whose bounds do not hold falls back to the method of [`Lacks`].
pub struct Has<W>(PhantomData<fn(W)>);

impl<W> Clone for Has<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Has<W> {}

impl<W: Shareable> Has<W> {
    pub(super) fn new() -> Self {
        Self(PhantomData)
    }

    /// Returns the operations that every problem supports.
    ///
    /// `in_store` creates the store, and its argument says whether the store is dense. Both kinds have the same type, so
    /// that the kernel is compiled only once.
    pub fn capabilities<N: Counting<W>, K: Store<W> + 'static>(
        self,
        _: N,
        in_store: impl Fn(bool) -> K + Clone + Send + 'static,
        lineup: impl for<'a> Fn(
            &'a AnySpace<W::Cost>,
            Chosen<'a, W::Cost>,
            Setup,
            K,
        ) -> Engines<'a, W::Cost>
        + Send
        + 'static,
    ) -> Capabilities<W::Cost> {
        let (for_mistakes, for_census) = (in_store.clone(), in_store.clone());
        Capabilities {
            lineup: Box::new(move |space, chosen, setup| {
                lineup(space, chosen, setup, in_store(setup.is_dense))
            }),
            mistakes: Box::new(move |chosen, setup| {
                mistakes::<W>(chosen, for_mistakes(setup.is_dense))
            }),
            state_check: Box::new(|_, _| Box::new(|_| Vec::new())),
            rank_count: |_| None,
            census: Box::new(move |search| match cfg!(target_family = "wasm") {
                true => unreachable!("the playground never runs a census"),
                false => N::census(search, for_census(false)),
            }),
            dense_census: None,
            external_census: None,
            solve_on_disk: None,
            own: None,
            preparations: Vec::new(),
        }
    }

    pub fn problem(self, space: &AnySpace<W::Cost>) -> &W {
        space.get()
    }

    pub fn heuristic(self, Chosen(named): Chosen<'_, W::Cost>) -> &(dyn Heuristic<W> + Sync) {
        named.map_or(&Zero, NamedHeuristic::typed)
    }

    pub fn checks(
        self,
        capabilities: Capabilities<W::Cost>,
        add: impl for<'a> Fn(Checker<'a, W>) -> Checker<'a, W> + Send + 'static,
    ) -> Capabilities<W::Cost> {
        Capabilities {
            state_check: Box::new(move |space, show| state_check(add(typed_checker(space, show)))),
            ..capabilities
        }
    }
}

/// Returns the classic mistakes that can run on the problem.
fn mistakes<W: Shareable>(
    Chosen(named): Chosen<'_, W::Cost>,
    store: impl Store<W> + 'static,
) -> Engines<'_, W::Cost> {
    let mut engines = Lineup::new();
    if const { <W::Cost as search_core::EdgeCost>::UNIT.is_some() } {
        engines =
            engines.with(MarkOnPop.store(store.clone())).with(NoVisitedSet.store(store.clone()));
        engines = engines.with(StackForQueue.store(store.clone()));
    } else {
        engines = engines.with(IgnoringCosts.store(store.clone()));
    }
    if let Some(named) = named {
        engines = engines.with(Overestimating(named.typed::<W>()).store(store));
    }
    hide_types::<W>(engines)
}

impl<W: Shareable<Cost = Unit>> Has<W> {
    pub fn counting(self) -> AlreadyUnitCost {
        AlreadyUnitCost
    }
}

impl<W: Shareable + Informed> Has<W> {
    pub fn informed(self, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        Capabilities { own: Some(ErasedHeuristic::new::<W>(Arc::new(Own))), ..capabilities }
    }
}

impl<W: Shareable + Predecessors> Has<W> {
    pub fn with_predecessors(
        self,
        mut capabilities: Capabilities<W::Cost>,
    ) -> Capabilities<W::Cost> {
        capabilities.preparations.push(|space| {
            space.predecessors = Some(|space, state| {
                Ok(hide_moves::<W>(
                    &mut Successors::new().leading_to(space.get::<W>(), state.get())?,
                ))
            });
        });
        capabilities
    }
}

impl<W: Shareable + Goals> Has<W> {
    pub fn with_goals(self, mut capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities.preparations.push(|space| {
            space.goals =
                Some(|space| Box::new(space.get::<W>().goals().into_iter().map(AnyState::new)));
        });
        capabilities
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable + Ranked> Has<W> {
    pub fn ranked<N>(self, _: N, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost>
    where
        N: for<'a> Counting<W, Space<'a>: Ranked>,
    {
        // A count of `u64::MAX` has two meanings. A packed state that declares no bounds has no ranks at all. Any other
        // problem has ranks, but too many to count.
        let rank_count = |space: &AnySpace<W::Cost>| {
            Some(space.get::<W>().rank_count())
                .filter(|&count| count < u64::MAX || W::PACKING.is_none())
        };
        let count: Count<W::Cost> = |search| N::count(search, |search| search.dense_census());
        Capabilities { rank_count, dense_census: Some(count), ..capabilities }
    }

    pub fn store<K>(self, is_dense: bool, hashed: K) -> DenseIf<K> {
        DenseIf(is_dense, hashed)
    }

    pub fn check_ranks(self, checker: Checker<'_, W>) -> Checker<'_, W> {
        checker.ranks()
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable + Encoded> Has<W> {
    pub fn encoded<N>(self, _: N, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost>
    where
        N: for<'a> Counting<W, Space<'a>: Encoded>,
    {
        let count: External<W::Cost, Place, _> =
            |search, identity, place| N::count(search, |search| place.census(search, identity));
        Capabilities { external_census: Some(count), ..capabilities }
    }

    pub fn check_encoding(self, checker: Checker<'_, W>) -> Checker<'_, W> {
        checker.encoding()
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Cost = Unit> + Encoded> Has<W> {
    pub fn solves_on_disk(self, capabilities: Capabilities<Unit>) -> Capabilities<Unit> {
        let solve: External<Unit, Folder, _> = |search, identity, folder| {
            let solve =
                |search: Search<&W>| Ok(hide_report::<W>(folder.open(identity).solve(&search)?));
            <AlreadyUnitCost as Counting<W>>::count(search, solve)
        };
        Capabilities { solve_on_disk: Some(solve), ..capabilities }
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Cost = Unit>> Has<W> {
    pub fn parallel_bfs<'a>(
        self,
        engines: TypedEngines<'a, W>,
        store: impl Store<W> + 'a,
    ) -> TypedEngines<'a, W> {
        engines.replace(Bfs::new().parallel().store(store))
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Action: Send>> Has<W>
where
    CostOf<W>: Send + Sync,
{
    pub fn parallel_astar<'a>(
        self,
        engines: TypedEngines<'a, W>,
        heuristic: &'a (dyn Heuristic<W> + Sync),
        store: impl Store<W> + 'a,
    ) -> TypedEngines<'a, W> {
        engines.replace(AStar::new().heuristic(heuristic).parallel().store(store))
    }
}

/// The fallback methods for `Has`, which add nothing.
pub trait Lacks<W: Shareable>: Sized {
    fn counting(self) -> IgnoreCosts {
        IgnoreCosts
    }

    fn informed(self, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities
    }

    fn with_predecessors(self, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities
    }

    fn with_goals(self, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities
    }

    fn ranked<N>(self, _: N, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities
    }

    fn encoded<N>(self, _: N, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities
    }

    fn solves_on_disk(self, capabilities: Capabilities<W::Cost>) -> Capabilities<W::Cost> {
        capabilities
    }

    fn check_ranks(self, checker: Checker<'_, W>) -> Checker<'_, W> {
        checker
    }

    fn check_encoding(self, checker: Checker<'_, W>) -> Checker<'_, W> {
        checker
    }

    fn store<K>(self, _: bool, hashed: K) -> K {
        hashed
    }

    fn parallel_bfs<K>(self, engines: TypedEngines<'_, W>, _: K) -> TypedEngines<'_, W> {
        engines
    }

    fn parallel_astar<H, K>(self, engines: TypedEngines<'_, W>, _: H, _: K) -> TypedEngines<'_, W> {
        engines
    }
}

impl<W: Shareable> Lacks<W> for Has<W> {}
