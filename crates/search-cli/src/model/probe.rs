//! How [`instance!`](crate::instance!) finds out what a problem can do. Not a public API.
//!
//! Method resolution prefers an inherent method whose bounds hold to a trait's method of the same name.
//! In a browser no problem has what only the other commands need: ranks, an encoding or threads.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use std::sync::Arc;

use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::{Own, Zero};
use search_core::prelude::*;
use search_core::{
    CostOf, DenseIf, Encoded, Heuristic, InPlace, Pack, Packed, Ranked, ReportOf, Store,
    Successors, Unweighted, unweighted,
};

pub use super::any::hide_types;
use super::any::{AnyCost, AnySpace, AnyState, Engines, downcast, hide_moves, hide_report};
use super::guide::{Guidance, Show, StateCheck, state_check, typed_checker};
use super::mistakes::{IgnoringCosts, MarkOnPop, NoVisitedSet, Overestimating, StackForQueue};
pub use super::watcher::Watcher;
use super::{Guide, Model, Parts, Searched, Shareable, Style};
use crate::error::Failure;
use crate::instance::scale::{Folder, Identity, Place};

/// Makes a [`Model`](crate::Model) of a problem and its start, with every algorithm, store and check that fits.
///
/// The problem's type must be concrete here. If its states can be [packed](search_core::packed) they are,
/// unless it has ranks, an encoding or moves in place of its own.
///
/// `instance!(problem, starts: …)` takes any number of starts. With none, the answer is 0. A last argument
/// `store: …` replaces the [`Hashed`](search_core::Hashed) store.
#[macro_export]
macro_rules! instance {
    ($problem:expr, starts: $starts:expr, store: $store:expr $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::probe::{Lacks as _, StaysAsItIs as _, Undebuggable as _, Undisplayable as _};
        let (starts, store) = ($starts, $store);
        let problem = $crate::probe::Natural($problem).if_ranked().if_encoded().if_in_place().pack();
        let (has, state, action) = $crate::probe::begin(&problem);
        let in_store = move |is_dense| has.store(is_dense, ::core::clone::Clone::clone(&store));
        let abilities = has.abilities(has.counting(), in_store, move |space, chosen, setup, store| {
            let heuristic = has.heuristic(chosen);
            let engines = $crate::search_core::lineup!(
                has.problem(space),
                heuristic: heuristic,
                store: ::core::clone::Clone::clone(&store),
                weight: setup.weight,
                width: setup.width,
                observer: $crate::probe::Watcher<'_, _>,
            );
            if setup.is_parallel && !setup.is_dense {
                let engines = has.share_bfs(engines, ::core::clone::Clone::clone(&store));
                $crate::probe::hide_types(has.share_astar(engines, heuristic, store))
            } else {
                $crate::probe::hide_types(engines)
            }
        });
        let abilities = has.solves_on_disk(has.encoded(has.counting(), has.ranked(has.counting(), has.informed(abilities))));
        let abilities = has.checks(abilities, move |checker| has.check_encoding(has.check_ranks(checker)));
        let abilities = has.with_goals(has.with_predecessors(abilities));
        problem.model(starts, abilities, state.display(state.debug()), action.display(action.debug()))
    }};
    ($problem:expr, starts: $starts:expr $(,)?) => {
        $crate::instance!($problem, starts: $starts, store: $crate::search_core::Hashed::new())
    };
    ($problem:expr, $start:expr $(, $($store:tt)*)?) => {
        $crate::instance!($problem, starts: [$start] $(, $($store)*)?)
    };
}

/// A problem that may yet be packed.
pub struct Natural<S>(pub S);

/// The space to search, and the way to the problem inside it.
pub struct Settled<S, W>(W, fn(&W) -> &S);

macro_rules! tuned_by_hand {
    ($($method:ident: $capability:ident),*) => {
        $(impl<S: $capability> Natural<S> {
            pub fn $method(self) -> Settled<S, S> {
                Settled(self.0, |space| space)
            }
        })*

        pub trait StaysAsItIs<S, W>: Sized {
            $(fn $method(self) -> Self {
                self
            })*

            fn pack(self) -> Settled<S, W>;
        }
    };
}
tuned_by_hand!(if_ranked: Ranked, if_encoded: Encoded, if_in_place: InPlace);

impl<S: StateSpace<State: Pack>> Natural<S> {
    pub fn pack(self) -> Settled<S, Packed<S>> {
        Settled(packed(self.0), Packed::inner)
    }
}

impl<S> StaysAsItIs<S, S> for Natural<S> {
    fn pack(self) -> Settled<S, S> {
        Settled(self.0, |space| space)
    }
}

impl<S> StaysAsItIs<S, S> for Settled<S, S> {
    fn pack(self) -> Self {
        self
    }
}

impl<S: Shareable, W: Searched<S>> Settled<S, W> {
    pub fn model(
        self,
        starts: impl IntoIterator<Item = S::State>,
        abilities: Abilities<W::Cost>,
        state: fn(&S::State) -> String,
        action: fn(&S::Action) -> String,
    ) -> Model<S, W> {
        let Self(space, inner) = self;
        let style = Style::new(
            Box::new(move |_, value| state(value.get())),
            Box::new(move |_, value| action(downcast(value))),
        );
        Model {
            inner,
            parts: Parts::new(
                AnySpace::new(space),
                starts.into_iter().map(AnyState::new).collect(),
                abilities,
                style,
            ),
        }
    }
}

impl<C: AnyCost> Parts<C> {
    #[inline(never)]
    fn new(
        mut space: AnySpace<C>,
        starts: Vec<AnyState>,
        mut abilities: Abilities<C>,
        style: Style<C>,
    ) -> Self {
        abilities.preparations.iter().for_each(|prepare| prepare(&mut space));
        Self {
            space,
            starts,
            guides: Vec::from_iter(abilities.own.take().map(Guide::own)),
            abilities,
            style,
            title: None,
            source: Default::default(),
            identity: None,
            reason: None,
            additions: Vec::new(),
            preferred: None,
            planner: None,
            quick: (None, 2.0),
            reaches_every_rank: false,
            ranks_are_map_cells: false,
            explored: None,
        }
    }
}

pub fn begin<S, W: Shareable>(_: &Settled<S, W>) -> (Has<W>, Text<W::State>, Text<W::Action>) {
    (Has(PhantomData), Text(PhantomData), Text(PhantomData))
}

/// The heuristic that the engines are to use, if the instance has any.
pub struct Chosen<'a, C: AnyCost>(pub(super) Option<&'a Guide<C>>);

type TypedEngines<'a, W> = Lineup<'a, W, Watcher<'a, <W as StateSpace>::Cost>>;
type Enlist<C> = dyn for<'a> Fn(&'a AnySpace<C>, Chosen<'a, C>, Setup) -> Engines<'a, C> + Send;
type ListMistakes<C> = dyn for<'a> Fn(Chosen<'a, C>) -> Engines<'a, C> + Send;
type HashedCount<C> = dyn Fn(Search<&AnySpace<C>>) -> Census + Send;
type MakeCheck<C> = dyn for<'a> Fn(&'a AnySpace<C>, Show<'a>) -> StateCheck<'a> + Send;
type Job<C, With, T> = fn(Search<&AnySpace<C>>, Identity, &With) -> Result<T, Failure>;
type Count<C> = fn(Search<&AnySpace<C>>) -> Census;

/// How a lineup is to be built.
#[derive(Clone, Copy)]
pub struct Setup {
    pub weight: f64,
    pub width: usize,
    pub is_dense: bool,
    pub is_parallel: bool,
}

/// The work that needs the problem's own types.
pub struct Abilities<C: AnyCost> {
    pub(super) lineup: Box<Enlist<C>>,
    pub(super) mistakes: Box<ListMistakes<C>>,
    pub(super) state_check: Box<MakeCheck<C>>,
    pub(super) rank_count: fn(&AnySpace<C>) -> Option<u64>,
    pub(super) census: Box<HashedCount<C>>,
    pub(super) dense_census: Option<Count<C>>,
    pub(super) census_elsewhere: Option<Job<C, Place, Census>>,
    pub(super) solve_on_disk: Option<Job<C, Folder, ReportOf<AnySpace<C>>>>,
    /// The problem's own heuristic.
    own: Option<Guidance<C>>,
    /// Each gives the space one of the problem's capabilities.
    preparations: Vec<fn(&mut AnySpace<C>)>,
}

/// A way to see the problem `W` with unit costs, which a census needs.
pub trait Counting<W: Shareable> {
    type Space<'a>: StateSpace<State = W::State, Cost = Unit> + Sync;

    fn with<T>(space: &W, work: impl FnOnce(&Self::Space<'_>) -> T) -> T;

    fn census(search: Search<&AnySpace<W::Cost>>, _store: impl Store<W>) -> Census {
        Self::count(search, |search| search.census())
    }

    /// Runs `work` on the same search, in the space with unit costs.
    fn count<T>(
        search: Search<&AnySpace<W::Cost>>,
        work: impl FnOnce(Search<&Self::Space<'_>>) -> T,
    ) -> T {
        let starts = search.starts().iter().map(|start| start.get::<W::State>().clone());
        Self::with(search.space().get(), |space| {
            work(Search::from_starts(space, starts).limits(search.current_limits().clone()))
        })
    }
}

/// The problem has unit costs already, so a census shares its code with the searches.
pub struct AsItIs;
/// The problem's costs are ignored.
pub struct IgnoreCosts;

impl<W: Shareable<Cost = Unit>> Counting<W> for AsItIs {
    type Space<'a> = W;

    fn with<T>(space: &W, work: impl FnOnce(&W) -> T) -> T {
        work(space)
    }

    fn census(search: Search<&AnySpace<Unit>>, store: impl Store<W>) -> Census {
        <Self as Counting<W>>::count(search, |search| search.census_in(store))
    }
}

impl<W: Shareable> Counting<W> for IgnoreCosts {
    type Space<'a> = Unweighted<&'a W>;

    fn with<T>(space: &W, work: impl FnOnce(&Unweighted<&W>) -> T) -> T {
        work(&unweighted(space))
    }
}

/// Asks what a `W` can do.
pub struct Has<W>(PhantomData<fn(W)>);

impl<W> Clone for Has<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Has<W> {}

impl<W: Shareable> Has<W> {
    /// `in_store` makes the store, dense or not. All searches use its one type, so that they share the kernel's code.
    pub fn abilities<N: Counting<W>, K: Store<W> + 'static>(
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
    ) -> Abilities<W::Cost> {
        let (for_mistakes, for_census) = (in_store.clone(), in_store.clone());
        Abilities {
            lineup: Box::new(move |space, chosen, setup| {
                lineup(space, chosen, setup, in_store(setup.is_dense))
            }),
            mistakes: Box::new(move |chosen| mistakes::<W>(chosen, for_mistakes(false))),
            state_check: Box::new(|_, _| Box::new(|_| Vec::new())),
            rank_count: |_| None,
            census: Box::new(move |search| match cfg!(target_family = "wasm") {
                true => unreachable!("the playground takes no census"),
                false => N::census(search, for_census(false)),
            }),
            dense_census: None,
            census_elsewhere: None,
            solve_on_disk: None,
            own: None,
            preparations: Vec::new(),
        }
    }

    pub fn problem(self, space: &AnySpace<W::Cost>) -> &W {
        space.get()
    }

    pub fn heuristic(self, Chosen(guide): Chosen<'_, W::Cost>) -> &(dyn Heuristic<W> + Sync) {
        guide.map_or(&Zero, Guide::typed)
    }

    pub fn checks(
        self,
        abilities: Abilities<W::Cost>,
        add: impl for<'a> Fn(Checker<'a, W>) -> Checker<'a, W> + Send + 'static,
    ) -> Abilities<W::Cost> {
        Abilities {
            state_check: Box::new(move |space, show| state_check(add(typed_checker(space, show)))),
            ..abilities
        }
    }
}

/// The classic mistakes that fit the problem.
fn mistakes<W: Shareable>(
    Chosen(guide): Chosen<'_, W::Cost>,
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
    if let Some(guide) = guide {
        engines = engines.with(Overestimating(guide.typed::<W>()).store(store));
    }
    hide_types::<W>(engines)
}

impl<W: Shareable<Cost = Unit>> Has<W> {
    pub fn counting(self) -> AsItIs {
        AsItIs
    }
}

impl<W: Shareable + Informed> Has<W> {
    pub fn informed(self, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        Abilities { own: Some(Guidance::new::<W>(Arc::new(Own))), ..abilities }
    }
}

impl<W: Shareable + Predecessors> Has<W> {
    pub fn with_predecessors(self, mut abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities.preparations.push(|space| {
            space.predecessors = Some(|space, state| {
                Ok(hide_moves::<W>(
                    &mut Successors::new().leading_to(space.get::<W>(), state.get())?,
                ))
            });
        });
        abilities
    }
}

impl<W: Shareable + Goals> Has<W> {
    pub fn with_goals(self, mut abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities.preparations.push(|space| {
            space.goals =
                Some(|space| Box::new(space.get::<W>().goals().into_iter().map(AnyState::new)));
        });
        abilities
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable + Ranked> Has<W> {
    pub fn ranked<N>(self, _: N, abilities: Abilities<W::Cost>) -> Abilities<W::Cost>
    where
        N: for<'a> Counting<W, Space<'a>: Ranked>,
    {
        // A packed state without bounds has no ranks at all, whereas a large board only has too many.
        let rank_count = |space: &AnySpace<W::Cost>| {
            Some(space.get::<W>().rank_count())
                .filter(|&count| count < u64::MAX || W::PACKING.is_none())
        };
        let count: Count<W::Cost> = |search| N::count(search, |search| search.dense_census());
        Abilities { rank_count, dense_census: Some(count), ..abilities }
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
    pub fn encoded<N>(self, _: N, abilities: Abilities<W::Cost>) -> Abilities<W::Cost>
    where
        N: for<'a> Counting<W, Space<'a>: Encoded>,
    {
        let count: Job<W::Cost, Place, _> =
            |search, identity, place| N::count(search, |search| place.census(search, identity));
        Abilities { census_elsewhere: Some(count), ..abilities }
    }

    pub fn check_encoding(self, checker: Checker<'_, W>) -> Checker<'_, W> {
        checker.encoding()
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Cost = Unit> + Encoded> Has<W> {
    pub fn solves_on_disk(self, abilities: Abilities<Unit>) -> Abilities<Unit> {
        let solve: Job<Unit, Folder, _> = |search, identity, folder| {
            let solve =
                |search: Search<&W>| Ok(hide_report::<W>(folder.open(identity).solve(&search)?));
            <AsItIs as Counting<W>>::count(search, solve)
        };
        Abilities { solve_on_disk: Some(solve), ..abilities }
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Cost = Unit>> Has<W> {
    pub fn share_bfs<'a>(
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
    pub fn share_astar<'a>(
        self,
        engines: TypedEngines<'a, W>,
        heuristic: &'a (dyn Heuristic<W> + Sync),
        store: impl Store<W> + 'a,
    ) -> TypedEngines<'a, W> {
        engines.replace(AStar::new().heuristic(heuristic).parallel().store(store))
    }
}

/// The answers when the bounds do not hold.
pub trait Lacks<W: Shareable>: Sized {
    fn counting(self) -> IgnoreCosts {
        IgnoreCosts
    }

    fn informed(self, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities
    }

    fn with_predecessors(self, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities
    }

    fn with_goals(self, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities
    }

    fn ranked<N>(self, _: N, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities
    }

    fn encoded<N>(self, _: N, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities
    }

    fn solves_on_disk(self, abilities: Abilities<W::Cost>) -> Abilities<W::Cost> {
        abilities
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

    fn share_bfs<K>(self, engines: TypedEngines<'_, W>, _: K) -> TypedEngines<'_, W> {
        engines
    }

    fn share_astar<H, K>(self, engines: TypedEngines<'_, W>, _: H, _: K) -> TypedEngines<'_, W> {
        engines
    }
}

impl<W: Shareable> Lacks<W> for Has<W> {}

/// Asks how a `T` can be written.
pub struct Text<T>(PhantomData<fn(T)>);

impl<T: Display> Text<T> {
    pub fn display(&self, _: fn(&T) -> String) -> fn(&T) -> String {
        T::to_string
    }
}

impl<T: Debug> Text<T> {
    pub fn debug(&self) -> fn(&T) -> String {
        |value| Some(format!("{value:?}")).filter(|text| text != "()").unwrap_or_default()
    }
}

pub trait Undisplayable<T> {
    fn display(&self, otherwise: fn(&T) -> String) -> fn(&T) -> String {
        otherwise
    }
}

pub trait Undebuggable<T> {
    fn debug(&self) -> fn(&T) -> String {
        |_| "(derive `Debug` to see it)".into()
    }
}

impl<T> Undisplayable<T> for Text<T> {}
impl<T> Undebuggable<T> for Text<T> {}
