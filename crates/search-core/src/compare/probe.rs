//! How [`lineup!`](crate::lineup) finds out which engines fit a problem. Not a public API.
//!
//! Method resolution prefers an inherent method whose bounds hold to a trait's method of the same
//! name. Where the types are concrete, that tests whether they implement a trait.

use std::marker::PhantomData;

use super::{Entrant, Lineup, Missing};
use crate::cost::{Scalar, UnitCost};
use crate::engine::{Engine, Named};
use crate::heuristic::Heuristic;
use crate::observer::Observer;
use crate::space::{CostOf, Distance, Goals, Predecessors, Problem};

/// Builds a [`Lineup`](crate::compare::Lineup) of every engine for a problem, each in its
/// plain form. [`replace`](crate::compare::Lineup::replace) puts in one that works in place or on threads.
///
/// An engine that needs something that the problem lacks is listed as skipped. The problem's type
/// must be concrete here: inside a generic function, only its declared bounds are seen.
///
/// ```
/// # use search_core::{lineup, prelude::*, doctest::Reach};
/// let problem = Reach(100);
/// let doublings = heuristic::from_fn(|&n: &u64| (100 / n).max(1).ilog2());
///
/// assert!(lineup!(&problem).get("astar").unwrap().missing().is_some());
/// assert!(lineup!(&problem, heuristic: &doublings).get("astar").unwrap().missing().is_none());
/// ```
///
/// The optional arguments, in this order:
///
/// | Argument | Default |
/// |---|---|
/// | `heuristic: value` | the problem's own |
/// | `store: value` | [`Hashed`](crate::Hashed) |
/// | `weight: number`, for weighted A* | 2 |
/// | `width: number`, for beam search | 1000 |
/// | `observer: Type` | `()` |
#[macro_export]
macro_rules! lineup {
    ($problem:expr $(, heuristic: $heuristic:expr)? $(, store: $store:expr)? $(, weight: $weight:expr)? $(, width: $width:expr)? $(, observer: $observer:ty)? $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::compare::probe::{Lacks as _, Skips as _};
        let heuristic = ($($heuristic,)? $crate::heuristic::Own,).0;
        let store = ($($store,)? $crate::Hashed::new(),).0;
        let observer = ($(::core::marker::PhantomData::<$observer>,)? ::core::marker::PhantomData::<()>,).0;
        let (weight, width) = (($($weight,)? 2.0,).0, ($($width,)? 1000,).0);
        let problem = $problem;
        let (mut lineup, has) = $crate::compare::probe::begin(problem, &heuristic, observer);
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
            $crate::AStar::new().heuristic(Clone::clone(&heuristic)) => informed,
            $crate::BidirectionalAStar::new().heuristic(Clone::clone(&heuristic))
                => informed.or(backward).or(has.distance()).or(has.scalar_costs()).or(consistent),
            $crate::IdaStar::new().heuristic(Clone::clone(&heuristic)) => informed,
            $crate::WeightedAStar::new(weight).heuristic(Clone::clone(&heuristic)) => informed.or(has.scalar_costs()),
            $crate::Greedy::new().heuristic(Clone::clone(&heuristic)) => informed,
            $crate::Beam::new(width).heuristic(Clone::clone(&heuristic)) => informed,
        );
        lineup
    }};
    (@offer $lineup:ident, $store:ident; $($engine:expr => $missing:expr,)*) => {
        $($crate::compare::probe::Offer(&mut $lineup, $engine.store(Clone::clone(&$store))).enter($missing);)*
    };
}

/// Asks what the problem `S` and the heuristic `H` can do.
pub struct Has<S, H>(PhantomData<fn(S, H)>);

pub fn begin<'a, S: Problem, H, O: Observer<S>>(
    _: &S,
    _: &H,
    _: PhantomData<O>,
) -> (Lineup<'a, S, O>, Has<S, H>) {
    (Lineup::new(), Has(PhantomData))
}

macro_rules! capabilities {
    ($($method:ident: $missing:ident where ($($bound:tt)*);)*) => {
        $(impl<S: Problem, H> Has<S, H> where $($bound)* {
            pub fn $method(&self) -> Option<Missing> {
                None
            }
        })*

        /// The answers when the bounds do not hold.
        pub trait Lacks {
            $(fn $method(&self) -> Option<Missing> {
                Some(Missing::$missing)
            })*

            fn consistency<S, H>(&self, _: &S, _: &H) -> Option<Missing> {
                Some(Missing::Heuristic)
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

impl<S: Problem, H: Heuristic<S>> Has<S, H> {
    pub fn consistency(&self, space: &S, heuristic: &H) -> Option<Missing> {
        (!heuristic.is_consistent(space)).then_some(Missing::Consistency)
    }

    /// Branch-and-bound can do without a heuristic, so it gets one only if there is one.
    pub fn guided(&self, engine: crate::BranchAndBound, heuristic: H) -> crate::BranchAndBound<H> {
        engine.heuristic(heuristic)
    }
}

/// An engine that may or may not fit the lineup's problem.
pub struct Offer<'l, 'a, S: Problem, O, E>(pub &'l mut Lineup<'a, S, O>, pub E);

impl<'a, S: Problem, O: Observer<S>, E: Engine<S> + Clone + 'a> Offer<'_, 'a, S, O, E> {
    pub fn enter(self, missing: Option<Missing>) {
        self.0.entrants.push(match missing {
            None => Entrant::of(self.1),
            Some(missing) => Entrant::skipped(E::NAME, missing, E::NEEDS_HEURISTIC),
        });
    }
}

/// What happens to an engine that does not fit.
pub trait Skips {
    fn enter(self, missing: Option<Missing>);
}

impl<S: Problem, O: Observer<S>, E: Named> Skips for Offer<'_, '_, S, O, E> {
    fn enter(self, missing: Option<Missing>) {
        let missing = missing.unwrap_or(Missing::Heuristic);
        self.0.entrants.push(Entrant::skipped(E::NAME, missing, E::NEEDS_HEURISTIC));
    }
}
