//! The bidirectional best-first engines. Each is a [`SideOrder`] for the loop in `two_ways`.

use super::two_ways::{SideOrder, TwoWays};
use super::{Cheapest, Order, Reach};
use crate::cost::{Cost, Scalar, least};
use crate::engine::{Engine, Named, heuristic_method, store_method};
use crate::heuristic::{Heuristic, Own, Zero};
use crate::observer::Side;
use crate::report::Guarantee;
use crate::space::{CostOf, Distance, Goals, Predecessors, StateSpace};
use crate::store::{Hashed, Store};

/// Dijkstra's algorithm from both ends (Nicholson 1966).
///
/// - **Needs** [`Predecessors`] and [`Goals`].
/// - **Guarantees** the cheapest path. It proves a goal unreachable when either side runs dry.
/// - **Keeps** every state that it reaches, with a parent and a cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let both = Search::new(&Reach(1000), 1).run(BidirectionalDijkstra::new());
/// let one = Search::new(&Reach(1000), 1).run(Dijkstra::new());
/// assert_eq!(both.cost(), one.cost());
/// assert!(both.stats.expanded * 10 < one.stats.expanded);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BidirectionalDijkstra<K = Hashed> {
    store: K,
}

impl BidirectionalDijkstra {
    /// Bidirectional Dijkstra with the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(BidirectionalDijkstra<_> {});

impl<K> Named for BidirectionalDijkstra<K> {
    const NAME: &'static str = "bidirectional-dijkstra";
}

impl<S: Goals + Predecessors, K: Store<S>> Engine<S> for BidirectionalDijkstra<K> {
    type Run = TwoWays<S, Cheapest<Zero>, K>;

    fn into_run(self) -> Self::Run {
        TwoWays::new([Cheapest(Zero), Cheapest(Zero)], self.store)
    }
}

impl<S: StateSpace> SideOrder<S> for Cheapest<Zero> {
    fn joint_bound(forward: CostOf<S>, backward: CostOf<S>) -> Option<CostOf<S>> {
        forward.checked_add(backward)
    }
}

/// BAE* (Sadhukhan 2012; Alcázar, Riddle and Barley 2020): A* from both ends. Each side adds to a
/// state's priority the amount by which the other side's heuristic is known to fall short there.
///
/// - **Needs** [`Predecessors`], [`Goals`], costs that are [single numbers](Scalar), a heuristic for
///   the way forward, and a [`Distance`] for the way back to the starts.
/// - **Guarantees** the cheapest path if the heuristic is **consistent**. Admissible is not enough,
///   so a lineup skips it for a heuristic that does not claim to be.
/// - **Keeps** every state that it reaches, with a parent and a cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let problem = with_goal(Reach(1000), 1000);
/// assert_eq!(Search::new(&problem, 1).run(BidirectionalAStar::new()).cost(), Some(14));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BidirectionalAStar<H = Own, K = Hashed> {
    heuristic: H,
    store: K,
}

impl BidirectionalAStar {
    /// BAE* with the problem's own heuristic and the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(BidirectionalAStar < H, _ > { heuristic });
heuristic_method!(BidirectionalAStar { store });

impl<H, K> Named for BidirectionalAStar<H, K> {
    const NAME: &'static str = "bidirectional-astar";
    const NEEDS_HEURISTIC: bool = true;
}

impl<S, H, K> Engine<S> for BidirectionalAStar<H, K>
where
    S: Goals + Predecessors + Distance,
    CostOf<S>: Scalar,
    H: Heuristic<S> + Clone,
    K: Store<S>,
{
    type Run = TwoWays<S, Corrected<S::State, H>, K>;

    fn into_run(self) -> Self::Run {
        let order = |side| Corrected { side, to_goal: self.heuristic.clone(), starts: Vec::new() };
        TwoWays::new([Side::Forward, Side::Backward].map(order), self.store.clone())
    }
}

/// By *g* + *h* + (*g* − the other side's *h*).
pub struct Corrected<State, H> {
    side: Side,
    to_goal: H,
    starts: Vec<State>,
}

impl<State, H> Corrected<State, H> {
    #[inline]
    fn estimate_for<S: Distance<State = State>>(
        &self,
        side: Side,
        space: &S,
        state: &State,
    ) -> CostOf<S>
    where
        H: Heuristic<S>,
    {
        if side == Side::Forward {
            return self.to_goal.estimate(space, state);
        }
        let distances = self.starts.iter().map(|start| space.distance(start, state));
        distances.reduce(least).unwrap_or(Cost::ZERO)
    }
}

impl<S: Distance, H: Heuristic<S>> Heuristic<S> for Corrected<S::State, H> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        self.estimate_for(self.side, space, state)
    }
}

impl<S: Distance, H: Heuristic<S>> Order<S> for Corrected<S::State, H>
where
    CostOf<S>: Scalar,
{
    #[inline]
    fn heuristic(&self) -> &impl Heuristic<S> {
        self
    }

    #[inline]
    fn priority(&self, space: &S, state: &S::State, reach: Reach<CostOf<S>>) -> CostOf<S> {
        let other = if self.side == Side::Forward { Side::Backward } else { Side::Forward };
        let error = reach.cost.excess_over(self.estimate_for(other, space, state));
        reach.total.checked_add(error).unwrap_or(Scalar::MAX)
    }

    fn bound(&self, _: CostOf<S>) -> CostOf<S> {
        Cost::ZERO
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::OptimalIfConsistent
    }
}

impl<S: Distance, H: Heuristic<S>> SideOrder<S> for Corrected<S::State, H>
where
    CostOf<S>: Scalar,
{
    fn aim(&mut self, starts: &[S::State]) {
        self.starts = starts.to_vec();
    }

    fn joint_bound(forward: CostOf<S>, backward: CostOf<S>) -> Option<CostOf<S>> {
        Some(forward.mean(backward))
    }
}
