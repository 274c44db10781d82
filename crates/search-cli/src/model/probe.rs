//! How [`instance!`](crate::instance!) finds out what a problem can do. Not a public API.
//!
//! Method resolution prefers an inherent method whose bounds hold to a trait's method of the same name.
//! In a browser no problem has what only the other commands need: ranks, an encoding or threads.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::{Own, Zero};
use search_core::prelude::*;
use search_core::{
    CostOf, DenseIf, Encoded, Heuristic, InPlace, Limits, Pack, Packed, Ranked, ReportOf,
    SpaceError, Store, Successors, unweighted,
};

use super::{Guide, Model, Parts, Searched, Shareable, Style};
use crate::failure::Failure;
use crate::scale::{Folder, Identity, Place};
pub use crate::watcher::Watcher;

/// A page marks at most this many goals, and `generate` chooses among this many.
const MAX_GOALS: usize = 100_000;

/// Makes a [`Model`](crate::Model) of a problem and its start, with every algorithm, store and check that fits.
///
/// The problem's type must be concrete here. If its states can be [packed](search_core::packed) they are,
/// unless it has ranks, an encoding or moves in place of its own.
///
/// `instance!(problem, maybe start)` takes an `Option`: with no start, the answer is 0. A last argument
/// `store: …` replaces the [`Hashed`](search_core::Hashed) store.
#[macro_export]
macro_rules! instance {
    ($problem:expr, maybe $start:expr, store: $store:expr $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::probe::{Lacks as _, StaysAsItIs as _, Undebuggable as _, Undisplayable as _};
        let (start, store) = ($start, $store);
        let problem = $crate::probe::Natural($problem).if_ranked().if_encoded().if_in_place().pack();
        let (has, state, action) = $crate::probe::begin(&problem);
        let abilities = has.abilities(
            move |space, heuristic, setup| {
                let store = has.store(setup.is_dense, ::core::clone::Clone::clone(&store));
                let engines = $crate::search_core::lineup!(
                    space,
                    heuristic: has.heuristic(heuristic),
                    store: ::core::clone::Clone::clone(&store),
                    weight: setup.weight,
                    width: setup.width,
                    observer: $crate::probe::Watcher<'_, _>,
                );
                if setup.is_parallel && !setup.is_dense {
                    has.share_astar(has.share_bfs(engines, ::core::clone::Clone::clone(&store)), has.heuristic(heuristic), store)
                } else {
                    engines
                }
            },
            |checker| if cfg!(target_family = "wasm") { checker } else { $crate::search_core::checker!(@probe checker) },
        );
        let abilities = has.walks_back(has.solves_on_disk(has.encoded(has.ranked(has.informed(abilities)))));
        problem.model(start, abilities, state.display(state.debug()), action.display(action.debug()))
    }};
    ($problem:expr, maybe $start:expr $(,)?) => {
        $crate::instance!($problem, maybe $start, store: $crate::search_core::Hashed::new())
    };
    ($problem:expr, $start:expr $(, $($store:tt)*)?) => {
        $crate::instance!($problem, maybe ::core::option::Option::Some($start) $(, $($store)*)?)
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
        start: Option<S::State>,
        abilities: Abilities<W>,
        state: fn(&S::State) -> String,
        action: fn(&S::Action) -> String,
    ) -> Model<S, W> {
        let (title, identity, hint, reason, additions, preferred, planner, fill, explored) =
            Default::default();
        let (style, guides) =
            (Style::new(state, action), Vec::from_iter(abilities.own.map(|_| Guide::own())));
        let (Self(space, inner), quick) = (self, (None, 2.0));
        let parts = Parts {
            space,
            start,
            abilities,
            style,
            title,
            source: Default::default(),
            identity,
            hint,
            reason,
            guides,
            additions,
            preferred,
            planner,
            quick,
            fill,
            explored,
        };
        Model { inner, parts }
    }
}

pub fn begin<S, W: Shareable>(_: &Settled<S, W>) -> (Has<W>, Text<W::State>, Text<W::Action>) {
    (Has(PhantomData), Text(PhantomData), Text(PhantomData))
}

pub type Engines<'a, W> = Lineup<'a, W, Watcher<'a, W>>;
/// `None` is the problem's own, if it has one.
type Chosen<'a, W> = Option<&'a (dyn Heuristic<W> + Sync)>;
type Enlist<W> = dyn for<'a> Fn(&'a W, Chosen<'a, W>, Setup) -> Engines<'a, W> + Send;
type Job<W, With, T> = for<'a> fn(&Search<&'a W>, Identity, &With) -> Result<T, Failure>;
pub(super) type Neighbours<W> =
    fn(&W, &<W as StateSpace>::State) -> Result<Vec<<W as StateSpace>::State>, SpaceError>;
type Goals<W> = fn(&W) -> Vec<<W as StateSpace>::State>;
type Count<W> = fn(&W, Option<<W as StateSpace>::State>, Limits) -> Census;

/// How a lineup is to be built.
#[derive(Clone, Copy)]
pub struct Setup {
    pub weight: f64,
    pub width: usize,
    pub is_dense: bool,
    pub is_parallel: bool,
}

/// What the command can do with a `W`.
pub struct Abilities<W: Shareable> {
    pub(super) lineup: Box<Enlist<W>>,
    pub(super) checks: for<'a> fn(Checker<'a, W>) -> Checker<'a, W>,
    /// The problem's own heuristic.
    pub(super) own: Chosen<'static, W>,
    pub(super) rank_count: fn(&W) -> Option<u64>,
    pub(super) dense_census: Option<Count<W>>,
    pub(super) census_elsewhere: Option<Job<W, Place, Census>>,
    pub(super) solve_on_disk: Option<Job<W, Folder, ReportOf<W>>>,
    pub(super) backward: Option<(Goals<W>, Neighbours<W>)>,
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
    pub fn abilities(
        self,
        lineup: impl for<'a> Fn(&'a W, Chosen<'a, W>, Setup) -> Engines<'a, W> + Send + 'static,
        checks: for<'a> fn(Checker<'a, W>) -> Checker<'a, W>,
    ) -> Abilities<W> {
        let (own, dense_census, census_elsewhere, solve_on_disk, backward) = Default::default();
        let (lineup, rank_count) = (Box::new(lineup), |_: &W| None);
        Abilities {
            lineup,
            checks,
            own,
            rank_count,
            dense_census,
            census_elsewhere,
            solve_on_disk,
            backward,
        }
    }
}

impl<W: Shareable + Informed> Has<W> {
    pub fn informed(self, abilities: Abilities<W>) -> Abilities<W> {
        Abilities { own: Some(&Own), ..abilities }
    }

    pub fn heuristic(self, chosen: Chosen<'_, W>) -> OwnOr<'_, W> {
        OwnOr(chosen)
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable + Ranked> Has<W> {
    pub fn ranked(self, abilities: Abilities<W>) -> Abilities<W> {
        let count: Count<W> = |space, start, limits| {
            Search::from_starts(&unweighted(space), start).limits(limits).dense_census()
        };
        // A packed state with no bounds has no ranks at all, where a large board has too many.
        let rank_count = |space: &W| {
            Some(space.rank_count()).filter(|&count| count < u64::MAX || W::PACKING.is_none())
        };
        Abilities { rank_count, dense_census: Some(count), ..abilities }
    }

    pub fn store<K>(self, is_dense: bool, hashed: K) -> DenseIf<K> {
        DenseIf(is_dense, hashed)
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable + Encoded> Has<W> {
    pub fn encoded(self, abilities: Abilities<W>) -> Abilities<W> {
        Abilities {
            census_elsewhere: Some(|search, identity, place| place.census(search, identity)),
            ..abilities
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Cost = Unit> + Encoded> Has<W> {
    pub fn solves_on_disk(self, abilities: Abilities<W>) -> Abilities<W> {
        let solve: Job<W, Folder, _> =
            |search, identity, folder| Ok(folder.open(identity).solve(search)?);
        Abilities { solve_on_disk: Some(solve), ..abilities }
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Cost = Unit>> Has<W> {
    pub fn share_bfs<'a>(
        self,
        engines: Engines<'a, W>,
        store: impl Store<W> + 'a,
    ) -> Engines<'a, W> {
        engines.replace(Bfs::new().store(store).parallel())
    }
}

#[cfg(not(target_family = "wasm"))]
impl<W: Shareable<Action: Send>> Has<W>
where
    CostOf<W>: Send + Sync,
{
    pub fn share_astar<'a>(
        self,
        engines: Engines<'a, W>,
        heuristic: impl Heuristic<W> + Clone + Sync + 'a,
        store: impl Store<W> + 'a,
    ) -> Engines<'a, W> {
        engines.replace(AStar::new().heuristic(heuristic).store(store).parallel())
    }
}

impl<W: Shareable + search_core::Goals + Predecessors> Has<W> {
    pub fn walks_back(self, abilities: Abilities<W>) -> Abilities<W> {
        let before: Neighbours<W> = |space, state| {
            Ok(Successors::new().leading_to(space, state)?.map(|step| step.1).collect())
        };
        Abilities {
            backward: Some((|space| space.goals().into_iter().take(MAX_GOALS).collect(), before)),
            ..abilities
        }
    }
}

/// The answers when the bounds do not hold.
pub trait Lacks<W: Shareable>: Sized {
    fn informed(self, abilities: Abilities<W>) -> Abilities<W> {
        abilities
    }

    fn ranked(self, abilities: Abilities<W>) -> Abilities<W> {
        abilities
    }

    fn encoded(self, abilities: Abilities<W>) -> Abilities<W> {
        abilities
    }

    fn solves_on_disk(self, abilities: Abilities<W>) -> Abilities<W> {
        abilities
    }

    fn walks_back(self, abilities: Abilities<W>) -> Abilities<W> {
        abilities
    }

    fn heuristic(self, chosen: Chosen<'_, W>) -> &(dyn Heuristic<W> + Sync) {
        chosen.unwrap_or(&Zero)
    }

    fn store<K>(self, _: bool, hashed: K) -> K {
        hashed
    }

    fn share_bfs<K>(self, engines: Engines<'_, W>, _: K) -> Engines<'_, W> {
        engines
    }

    fn share_astar<H, K>(self, engines: Engines<'_, W>, _: H, _: K) -> Engines<'_, W> {
        engines
    }
}

impl<W: Shareable> Lacks<W> for Has<W> {}

/// A heuristic that was chosen, or else the problem's own, which is then inlined.
pub struct OwnOr<'a, W: StateSpace>(Chosen<'a, W>);

impl<W: StateSpace> Clone for OwnOr<'_, W> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<W: Informed> Heuristic<W> for OwnOr<'_, W> {
    #[inline]
    fn estimate(&self, space: &W, state: &W::State) -> CostOf<W> {
        self.0.map_or_else(|| space.estimate(state), |chosen| chosen.estimate(space, state))
    }

    #[inline]
    fn estimate_successor(
        &self,
        space: &W,
        parent: &W::State,
        estimate: CostOf<W>,
        state: &W::State,
    ) -> CostOf<W> {
        match self.0 {
            Some(chosen) => chosen.estimate_successor(space, parent, estimate, state),
            None => space.estimate_successor(parent, estimate, state),
        }
    }

    fn is_consistent(&self, space: &W) -> bool {
        self.0.map_or_else(|| space.is_consistent(), |chosen| chosen.is_consistent(space))
    }

    fn guarantee(&self) -> Guarantee {
        self.0.map_or(Guarantee::OptimalIfAdmissible, Heuristic::guarantee)
    }
}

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
