//! The best-first engines. Each is an [`Order`] for the one loop in [`wave`].

mod beam;
mod bidirectional;
mod suboptimal;
mod two_ways;
mod wave;

pub use beam::Beam;
pub use bidirectional::{BidirectionalAStar, BidirectionalDijkstra};
pub use suboptimal::{Greedy, WeightedAStar};
pub(crate) use wave::{BestFirst, Start};
use wave::{Order, Reach, ignore_moves};

use super::{Engine, Named, heuristic_method, store_method};
use crate::heuristic::{Heuristic, Own, Zero};
use crate::report::Guarantee;
use crate::space::{CostOf, Problem, StateSpace};
use crate::store::{Hashed, Store};

/// Dijkstra's algorithm (1959): always expand the state that is cheapest to reach.
///
/// - **Needs** nothing but a goal.
/// - **Guarantees** the cheapest path.
/// - **Keeps** every state that it reaches, with a parent and a cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(Dijkstra::new());
/// assert_eq!((report.cost(), report.guarantee), (Some(8), Guarantee::Optimal));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Dijkstra<K = Hashed> {
    store: K,
}

impl Dijkstra {
    /// Dijkstra's algorithm with the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(Dijkstra<_> {});

impl<K> Named for Dijkstra<K> {
    const NAME: &'static str = "dijkstra";
}

impl<S: Problem, K: Store<S>> Engine<S> for Dijkstra<K> {
    type Run = BestFirst<S, Cheapest<Zero>, K>;

    fn into_run(self) -> Self::Run {
        BestFirst::new(Cheapest(Zero), self.store)
    }
}

/// A* (Hart, Nilsson and Raphael 1968): always expand the state with the least cost so far plus
/// estimate. Among equals it takes the deepest.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](AStar::heuristic).
/// - **Guarantees** the cheapest path if the heuristic is admissible. It need not be consistent: a
///   state that is reached more cheaply is expanded again.
/// - **Keeps** every state that it reaches, with a parent and a cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = heuristic::from_fn(|&n: &u64| (100 / n).max(1).ilog2());
/// let report = Search::new(&Reach(100), 1).run(AStar::new().heuristic(doublings));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct AStar<H = Own, K = Hashed> {
    heuristic: H,
    store: K,
}

impl AStar {
    /// A* with the problem's own heuristic and the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(AStar < H, _ > { heuristic });
heuristic_method!(AStar { store });

impl<H, K> Named for AStar<H, K> {
    const NAME: &'static str = "astar";
    const NEEDS_HEURISTIC: bool = true;
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Engine<S> for AStar<H, K> {
    type Run = BestFirst<S, Cheapest<H>, K>;

    fn into_run(self) -> Self::Run {
        BestFirst::new(Cheapest(self.heuristic), self.store)
    }
}

/// By *g* + *h*.
pub struct Cheapest<H>(pub(crate) H);

impl<S: StateSpace, H: Heuristic<S>> Order<S> for Cheapest<H> {
    #[inline]
    fn heuristic(&self) -> &impl Heuristic<S> {
        &self.0
    }

    #[inline]
    fn priority(&self, _: &S, _: &S::State, reach: Reach<CostOf<S>>) -> CostOf<S> {
        reach.total
    }

    fn bound(&self, priority: CostOf<S>) -> CostOf<S> {
        priority
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }
}
