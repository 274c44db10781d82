//! How [`lineup!`](crate::lineup) finds out which engines fit a problem. Not a public API.
//!
//! Rust prefers an inherent method whose bounds hold to a trait method of the same name. So each capability has an
//! inherent method with a bound, and a fallback in a trait. If the types are concrete, the method that is chosen shows
//! whether they implement the capability.

use std::marker::PhantomData;

use super::lineup::profile_of;
use super::{Lineup, Missing, SendLineup};
use crate::cost::{Scalar, UnitCost};
use crate::engine::Engine;
use crate::heuristic::{Closure, Given, Heuristic};
use crate::kernel::Algorithm;
use crate::observer::Observer;
use crate::report::{Guarantee, ReportOf};
use crate::search::Search;
use crate::space::{CostOf, Distance, Goals, Predecessors, Problem};

/// Builds a [`Lineup`](crate::compare::Lineup) of every engine for a problem, each in its plain form. Use
/// [`replace`](crate::compare::Lineup::replace) to substitute an engine that works in place or on threads.
///
/// An engine that needs something that the problem lacks is listed as skipped. The problem's type
/// must be concrete here: inside a generic function, only its declared bounds are seen.
///
/// ```
/// # use search_core::{lineup, prelude::*, doctest::Reach};
/// let problem = Reach(100);
/// let doublings = |&n: &u64| (100 / n).max(1).ilog2();
///
/// assert!(lineup!(&problem).get("astar").unwrap().missing().is_some());
/// assert!(lineup!(&problem, heuristic: &doublings).get("astar").unwrap().missing().is_none());
/// ```
///
/// The optional arguments, in any order:
///
/// | Argument | Default |
/// |---|---|
/// | `heuristic: value` | the problem's own |
/// | `store: value` | [`Hashed`](crate::Hashed) |
/// | `weight: number`, for weighted and anytime A* | 2 |
/// | `width: number`, for beam search | 1000 |
/// | `observer: Type` | `()` |
/// | `send`, for a [`SendLineup`](crate::compare::SendLineup) | it stays on its thread |
#[macro_export]
macro_rules! lineup {
    (@new) => { $crate::compare::Lineup::new() };
    (@new send) => { $crate::compare::SendLineup::sendable() };
    (@offer $lineup:ident, $store:ident; $($engine:expr => $missing:expr,)*) => {
        $(let $lineup = $crate::compare::probe::Offer($lineup, $engine.store(Clone::clone(&$store))).enter($missing);)*
    };
    // Each option replaces its default in the list of settings.
    (@sort $problem:tt $old:tt $store:tt $weight:tt $width:tt $observer:tt $send:tt, heuristic: $new:expr $(, $($rest:tt)*)?) => {
        $crate::lineup!(@sort $problem [$new] $store $weight $width $observer $send, $($($rest)*)?)
    };
    (@sort $problem:tt $heuristic:tt $old:tt $weight:tt $width:tt $observer:tt $send:tt, store: $new:expr $(, $($rest:tt)*)?) => {
        $crate::lineup!(@sort $problem $heuristic [$new] $weight $width $observer $send, $($($rest)*)?)
    };
    (@sort $problem:tt $heuristic:tt $store:tt $old:tt $width:tt $observer:tt $send:tt, weight: $new:expr $(, $($rest:tt)*)?) => {
        $crate::lineup!(@sort $problem $heuristic $store [$new] $width $observer $send, $($($rest)*)?)
    };
    (@sort $problem:tt $heuristic:tt $store:tt $weight:tt $old:tt $observer:tt $send:tt, width: $new:expr $(, $($rest:tt)*)?) => {
        $crate::lineup!(@sort $problem $heuristic $store $weight [$new] $observer $send, $($($rest)*)?)
    };
    (@sort $problem:tt $heuristic:tt $store:tt $weight:tt $width:tt $old:tt $send:tt, observer: $new:ty $(, $($rest:tt)*)?) => {
        $crate::lineup!(@sort $problem $heuristic $store $weight $width [$new] $send, $($($rest)*)?)
    };
    (@sort $problem:tt $heuristic:tt $store:tt $weight:tt $width:tt $observer:tt $old:tt, send $(, $($rest:tt)*)?) => {
        $crate::lineup!(@sort $problem $heuristic $store $weight $width $observer [send], $($($rest)*)?)
    };
    (@sort [$problem:expr] [$heuristic:expr] [$store:expr] [$weight:expr] [$width:expr] [$observer:ty] [$($send:tt)?],) => {{
        #[allow(unused_imports)]
        use $crate::{compare::probe::{Lacks as _, Skips as _}, kernel::Algorithm as _};
        let (heuristic, store, weight, width) = ($heuristic, $store, $weight, $width);
        let (problem, observer) = ($problem, ::core::marker::PhantomData::<$observer>);
        let lineup = $crate::lineup!(@new $($send)?);
        let heuristic = $crate::compare::probe::begin(&lineup, problem, &heuristic, observer).wrap_closure(heuristic);
        let has = $crate::compare::probe::begin(&lineup, problem, &heuristic, observer);
        let consistent = has.consistency(problem, &heuristic);
        let (unit, informed) = (has.unit_costs(), has.heuristic());
        let backward = has.predecessors().or(has.goals());
        $crate::lineup!(@offer lineup, store;
            $crate::Bfs::new() => unit,
            $crate::BidirectionalBfs::new() => unit.or(backward),
            $crate::Dfs::new() => None,
            has.guided($crate::BranchAndBound::new(), Clone::clone(&heuristic)) => None,
            $crate::Iddfs::new() => unit,
            $crate::Dijkstra::new() => None,
            $crate::BidirectionalDijkstra::new() => backward,
            $crate::AStar::new().heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed,
            $crate::BidirectionalAStar::new().heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic))
                => informed.or(backward).or(has.distance()).or(has.scalar_costs()).or(consistent),
            $crate::IdaStar::new().heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed,
            $crate::WeightedAStar::new(weight).heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed.or(has.scalar_costs()),
            $crate::Greedy::new().heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed,
            $crate::Beam::new(width).heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed,
            $crate::Fringe::new().heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed,
            $crate::AnytimeAStar::new(weight).heuristic::<_, $crate::heuristic::Value>(Clone::clone(&heuristic)) => informed.or(has.scalar_costs()),
        );
        lineup
    }};
    (@sort $($rest:tt)*) => {
        compile_error!("the options of `lineup!` are `heuristic: …`, `store: …`, `weight: …`, `width: …`, `observer: …` and `send`")
    };
    ($problem:expr $(, $($options:tt)*)?) => {
        $crate::lineup!(@sort [$problem] [$crate::heuristic::Own] [$crate::Hashed::new()] [2.0] [1000] [()] [], $($($options)*)?)
    };
}

/// Asks what the problem `S` and the heuristic `H` can do.
pub struct Has<S, H>(PhantomData<fn(S, H)>);

pub fn begin<S: Problem, H, O, F: ?Sized>(
    _: &Lineup<'_, S, O, F>,
    _: &S,
    _: &H,
    _: PhantomData<O>,
) -> Has<S, H> {
    Has(PhantomData)
}

macro_rules! capabilities {
    ($($method:ident: $missing:ident where ($($bound:tt)*);)*) => {
        $(impl<S: Problem, H> Has<S, H> where $($bound)* {
            pub fn $method(&self) -> Option<Missing> {
                None
            }
        })*

        /// The fallback methods, which are chosen when the problem lacks a capability.
        pub trait Lacks {
            $(fn $method(&self) -> Option<Missing> {
                Some(Missing::$missing)
            })*

            fn consistency<S, H>(&self, _: &S, _: &H) -> Option<Missing> {
                Some(Missing::Heuristic)
            }

            fn wrap_closure<H>(&self, heuristic: H) -> H {
                heuristic
            }

            fn guided<E, H>(&self, engine: E, _: H) -> E {
                engine
            }
        }
    };
}

capabilities! {
    unit_costs: UnitCosts where (S::Cost: UnitCost);
    predecessors: Predecessors where (S: Predecessors);
    goals: Goals where (S: Goals);
    distance: Distance where (S: Distance);
    scalar_costs: ScalarCosts where (CostOf<S>: Scalar);
    heuristic: Heuristic where (H: Heuristic<S>);
}

impl<S, H> Lacks for Has<S, H> {}

impl<S: Problem, H: Fn(&S::State) -> CostOf<S>> Has<S, H> {
    pub fn wrap_closure(&self, heuristic: H) -> Given<H, Closure> {
        Given::new(heuristic)
    }
}

impl<S: Problem, H: Heuristic<S>> Has<S, H> {
    pub fn consistency(&self, space: &S, heuristic: &H) -> Option<Missing> {
        (!heuristic.is_consistent(space)).then_some(Missing::Consistency)
    }

    /// Branch-and-bound can do without a heuristic, so it gets one only if there is one.
    pub fn guided(
        &self,
        engine: crate::BranchAndBound,
        heuristic: H,
    ) -> crate::BranchAndBound<Given<H>> {
        engine.heuristic(heuristic)
    }
}

/// A lineup, and an engine that may or may not fit its problem.
pub struct Offer<L, E>(pub L, pub E);

impl<'a, S: Problem, O: Observer<S>, E: Engine<S> + Clone + 'a> Offer<Lineup<'a, S, O>, E> {
    pub fn enter(self, missing: Option<Missing>) -> Lineup<'a, S, O> {
        if missing.is_some() { Skips::enter(self, missing) } else { self.0.with(self.1) }
    }
}

/// The `Send` bound is on the method and not on the `impl`. An engine that is not `Send` is then a compile error, and
/// is not silently skipped.
impl<'a, S: Problem, O: Observer<S>, E: Engine<S> + Clone + 'a> Offer<SendLineup<'a, S, O>, E> {
    pub fn enter(self, missing: Option<Missing>) -> SendLineup<'a, S, O>
    where
        E: Send + Sync,
    {
        if missing.is_some() { Skips::enter(self, missing) } else { self.0.with(self.1) }
    }
}

/// The fallback for an engine that does not fit the problem. It is listed as skipped.
pub trait Skips<L> {
    fn enter(self, missing: Option<Missing>) -> L;
}

impl<'a, S: Problem, O: Observer<S>, F: Fn(Search<&S, O>) -> ReportOf<S> + ?Sized, E: Algorithm>
    Skips<Lineup<'a, S, O, F>> for Offer<Lineup<'a, S, O, F>, E>
{
    fn enter(mut self, missing: Option<Missing>) -> Lineup<'a, S, O, F> {
        self.0.push(
            profile_of(&self.1),
            Guarantee::None,
            Err(missing.unwrap_or(Missing::Heuristic)),
        );
        self.0
    }
}
