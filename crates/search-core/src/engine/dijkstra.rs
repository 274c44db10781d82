//! Dijkstra's algorithm (1959).
//!
//! In the loop, `search` holds the parent of each state and the cost of the best known path to it.
//! `relax` records a path and returns a node if the path is the first to its state, or is cheaper
//! than the known path. Otherwise it returns `None`. Each `?` leaves the function when the search
//! reaches a limit.

use super::prelude::*;

/// Dijkstra's algorithm, which always expands the state that is cheapest to reach.
///
/// - **Needs** only a goal.
/// - **Guarantees** a cheapest path.
/// - **Stores** every state that it reaches, with its parent and its cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(Dijkstra::new());
/// assert_eq!((report.cost(), report.guarantee), (Some(8), Guarantee::Optimal));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Dijkstra;

impl Dijkstra {
    /// Creates a Dijkstra engine with the default store.
    pub fn new() -> Self {
        Self
    }
}

impl<S: Problem> Engine<S> for Dijkstra {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax(start)? {
                open.push(search, node, node.cost)?;
            }
        }
        while let Some(node) = open.pop(search) {
            // Test for a goal on removal. Until then, a cheaper path to it may still be found.
            if search.is_goal(node) {
                return Ok(Some(node));
            }
            for child in search.expand(node)? {
                if let Some(better) = search.relax(child)? {
                    open.push(search, better, better.cost)?;
                }
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    /// States leave the open list in order of cost, so every cheaper state has failed the goal
    /// test.
    fn lower_bound(&self, open: &Self::Frontier) -> CostOf<S> {
        open.reached()
    }
}

impl Algorithm for Dijkstra {
    const PROFILE: Profile = Profile {
        pseudocode: super::astar::PSEUDOCODE,
        ..Profile::new("dijkstra", Order::Priority("g"))
    };
}
