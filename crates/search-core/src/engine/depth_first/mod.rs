//! The depth-first engines. Each is a [`Strategy`] for the one loop in [`walk`], but for IDA*
//! in place, which has no states to walk through.

mod deepening;
mod descent;
mod in_place;
mod walk;

pub use in_place::InPlaceIdaStar;
use walk::{DepthFirst, Strategy};

use super::{Engine, Named, heuristic_method, store_method};
use crate::cost::UnitCost;
use crate::heuristic::{Heuristic, Own, Zero};
use crate::space::Problem;
use crate::store::{Hashed, Store};

/// Engines with no visited set can wander for long, so a comparison gives them less.
const PATH_ONLY_BUDGET: u64 = 2_000_000;

/// Depth-first search: follow the first untried move, and step back from dead ends.
///
/// - **Needs** nothing but a goal.
/// - **Guarantees** a path if a finite space has one, often a very long one.
/// - **Keeps** every state that it enters.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(Dfs::new());
/// assert_eq!((report.cost(), report.guarantee), (Some(99), Guarantee::None));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Dfs<K = Hashed> {
    store: K,
}

impl Dfs {
    /// DFS with the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(Dfs<_> {});

impl<K> Named for Dfs<K> {
    const NAME: &'static str = "dfs";
}

impl<S: Problem, K: Store<S>> Engine<S> for Dfs<K> {
    type Run = DepthFirst<S, Zero, K>;

    fn into_run(self) -> Self::Run {
        DepthFirst::new(Strategy::FirstGoal, Zero, self.store)
    }
}

/// Backtracking that keeps the best solution so far, and abandons any path that cannot beat it
/// (Land and Doig 1960).
///
/// - **Needs** nothing but a goal. A [`heuristic`](BranchAndBound::heuristic) prunes sooner.
/// - **Guarantees** the cheapest path, if any heuristic is admissible. When stopped, its best
///   solution so far is the report's [`partial`](crate::Report::partial) path.
/// - **Keeps** the current path only. It tries every route to a state, so it suits trees; where
///   there are many cycles, give it a limit.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(BranchAndBound::new());
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BranchAndBound<H = Zero, K = Hashed> {
    heuristic: H,
    store: K,
}

impl BranchAndBound {
    /// Branch-and-bound with no heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(BranchAndBound < H, _ > { heuristic });
heuristic_method!(BranchAndBound { store });

impl<H, K> Named for BranchAndBound<H, K> {
    const NAME: &'static str = "branch-and-bound";
    const BUDGET: u64 = PATH_ONLY_BUDGET;
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Engine<S> for BranchAndBound<H, K> {
    type Run = DepthFirst<S, H, K>;

    fn into_run(self) -> Self::Run {
        DepthFirst::new(Strategy::BestGoal, self.heuristic, self.store)
    }

    fn is_informed(&self) -> bool {
        self.heuristic.guarantee() != crate::Guarantee::Optimal
    }
}

/// Iterative-deepening depth-first search (Korf 1985): search to depth 0, then 1, then 2.
///
/// - **Needs** [`Unit`](crate::Unit) costs.
/// - **Guarantees** the fewest moves. It never steps onto its own path, so it ends on any finite
///   space.
/// - **Keeps** the current path only, and pays for that by trying every route to a state.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// assert_eq!(Search::new(&Reach(100), 1).run(Iddfs::new()).cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Iddfs<K = Hashed> {
    store: K,
}

impl Iddfs {
    /// IDDFS with the path in a hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(Iddfs<_> {});

impl<K> Named for Iddfs<K> {
    const NAME: &'static str = "iddfs";
    const BUDGET: u64 = PATH_ONLY_BUDGET;
}

impl<S: Problem, K: Store<S>> Engine<S> for Iddfs<K>
where
    S::Cost: UnitCost,
{
    type Run = DepthFirst<S, Zero, K>;

    fn into_run(self) -> Self::Run {
        DepthFirst::new(Strategy::Deepening, Zero, self.store)
    }
}

/// IDA* (Korf 1985): depth-first search under a rising bound on cost so far plus estimate.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](IdaStar::heuristic).
/// - **Guarantees** the cheapest path if the heuristic is admissible. It never steps onto its own
///   path, so it ends on any finite space.
/// - **Keeps** the current path only, and pays for that by trying every route to a state.
///
/// Where costs take many distinct values, the bound rises fast enough for rounds to keep growing.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = heuristic::from_fn(|&n: &u64| (100 / n).max(1).ilog2());
/// let report = Search::new(&Reach(100), 1).run(IdaStar::new().heuristic(doublings));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct IdaStar<H = Own, K = Hashed> {
    heuristic: H,
    store: K,
}

impl IdaStar {
    /// IDA* with the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(IdaStar < H, _ > { heuristic });
heuristic_method!(IdaStar { store });

impl<H, K> Named for IdaStar<H, K> {
    const NAME: &'static str = "idastar";
    const NEEDS_HEURISTIC: bool = true;
    const BUDGET: u64 = PATH_ONLY_BUDGET;
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Engine<S> for IdaStar<H, K> {
    type Run = DepthFirst<S, H, K>;

    fn into_run(self) -> Self::Run {
        DepthFirst::new(Strategy::Deepening, self.heuristic, self.store)
    }
}
