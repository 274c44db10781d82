//! The best-first engines that trade the cheapest path for a quick one.

use super::{BestFirst, Order, Reach};
use crate::cost::{Cost, Scalar};
use crate::engine::{Engine, Named, heuristic_method, store_method};
use crate::heuristic::{Heuristic, Own};
use crate::report::Guarantee;
use crate::space::{CostOf, Problem, StateSpace};
use crate::store::{Hashed, Store};

/// Weighted A* (Pohl 1970): A* with the estimate multiplied by a weight.
///
/// - **Needs** a heuristic, and costs that are [single numbers](Scalar).
/// - **Guarantees** at most `weight` times the least cost, if the heuristic is admissible. With a
///   whole weight and a heuristic that claims consistency, it expands no state twice.
/// - **Keeps** every state that it reaches, with a parent and a cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = heuristic::from_fn(|&n: &u64| (100 / n).max(1).ilog2());
/// let report = Search::new(&Reach(100), 1).run(WeightedAStar::new(2.0).heuristic(doublings));
/// assert_eq!(report.guarantee, Guarantee::WithinFactor(2.0));
/// assert!(report.cost().unwrap() <= 2 * 8);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WeightedAStar<H = Own, K = Hashed> {
    weight: f64,
    heuristic: H,
    store: K,
}

impl WeightedAStar {
    /// Weighted A* with the problem's own heuristic. The weight is brought into the range from 1 to
    /// a million, with NaN as 1; the report's guarantee gives the one that was used.
    pub fn new(weight: f64) -> Self {
        let weight = if weight >= 1.0 { weight.min(1e6) } else { 1.0 };
        Self { weight, heuristic: Own, store: Hashed::new() }
    }
}

store_method!(WeightedAStar<H, _> { weight, heuristic });
heuristic_method!(WeightedAStar { weight, store });

impl<H, K> Named for WeightedAStar<H, K> {
    const NAME: &'static str = "weighted-astar";
    const NEEDS_HEURISTIC: bool = true;
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Engine<S> for WeightedAStar<H, K>
where
    CostOf<S>: Scalar,
{
    type Run = BestFirst<S, Inflated<H>, K>;

    fn into_run(self) -> Self::Run {
        BestFirst::new(Inflated { heuristic: self.heuristic, weight: self.weight }, self.store)
    }
}

/// By *g* + *w* · *h*.
pub struct Inflated<H> {
    heuristic: H,
    weight: f64,
}

impl<S: StateSpace, H: Heuristic<S>> Order<S> for Inflated<H>
where
    CostOf<S>: Scalar,
{
    #[inline]
    fn heuristic(&self) -> &impl Heuristic<S> {
        &self.heuristic
    }

    #[inline]
    fn priority(&self, _: &S, _: &S::State, reach: Reach<CostOf<S>>) -> CostOf<S> {
        reach.cost.checked_add(reach.estimate.scaled(self.weight)).unwrap_or(Scalar::MAX)
    }

    /// The bound survives without reopening (Likhachev, Gordon and Thrun 2003), unless rounding
    /// the product makes a move seem to cost more than the weight allows.
    fn reopens(&self, space: &S) -> bool {
        self.weight.fract() != 0.0 || !self.heuristic.is_consistent(space)
    }

    fn bound(&self, priority: CostOf<S>) -> CostOf<S> {
        priority.scaled(self.weight.recip())
    }

    fn guarantee(&self) -> Guarantee {
        if self.weight == 1.0 {
            self.heuristic.guarantee()
        } else {
            Guarantee::WithinFactor(self.weight)
        }
    }
}

/// Greedy best-first search (Doran and Michie 1966): always expand the state that seems nearest to
/// a goal, whatever it cost to reach.
///
/// - **Needs** a heuristic, which may overestimate.
/// - **Guarantees** a path if a finite space has one.
/// - **Keeps** every state that it reaches, and expands none twice.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let gap = heuristic::from_fn(|&n: &u64| 100 - n as u32);
/// let report = Search::new(&Reach(100), 1).run(Greedy::new().heuristic(gap));
/// assert_eq!((report.cost(), report.guarantee), (Some(42), Guarantee::None));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Greedy<H = Own, K = Hashed> {
    heuristic: H,
    store: K,
}

impl Greedy {
    /// Greedy search with the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(Greedy < H, _ > { heuristic });
heuristic_method!(Greedy { store });

impl<H, K> Named for Greedy<H, K> {
    const NAME: &'static str = "greedy";
    const NEEDS_HEURISTIC: bool = true;
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Engine<S> for Greedy<H, K> {
    type Run = BestFirst<S, Nearest<H>, K>;

    fn into_run(self) -> Self::Run {
        BestFirst::new(Nearest(self.heuristic), self.store)
    }
}

/// By *h* alone.
pub struct Nearest<H>(H);

impl<S: StateSpace, H: Heuristic<S>> Order<S> for Nearest<H> {
    #[inline]
    fn heuristic(&self) -> &impl Heuristic<S> {
        &self.0
    }

    #[inline]
    fn priority(&self, _: &S, _: &S::State, reach: Reach<CostOf<S>>) -> CostOf<S> {
        reach.estimate
    }

    fn reopens(&self, _: &S) -> bool {
        false
    }

    fn bound(&self, _: CostOf<S>) -> CostOf<S> {
        Cost::ZERO
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
