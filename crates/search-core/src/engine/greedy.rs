//! Greedy best-first search (Doran and Michie 1966).
//!
//! The loop is that of A*, except that the open list is ordered by the estimate alone.

use super::prelude::*;

/// Greedy best-first search, which always expands the state that seems nearest to a goal. It
/// ignores the cost of reaching that state.
///
/// - **Needs** a heuristic, which may overestimate.
/// - **Guarantees** to find a path if the space is finite and has one. The path may not be the
///   cheapest.
/// - **Stores** every state that it reaches. It expands each state at most once.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let gap = |&n: &u64| 100 - n as u32;
/// let report = Search::new(&Reach(100), 1).run(Greedy::new().heuristic(gap));
/// assert_eq!((report.cost(), report.guarantee), (Some(42), Guarantee::None));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Greedy<H = Own> {
    heuristic: H,
}

impl Greedy {
    /// Creates a greedy engine that uses the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Problem, H: Heuristic<S>> Engine<S> for Greedy<H> {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        search.forbid_reopening();
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &self.heuristic)? {
                open.push(search, node, node.estimate)?;
            }
        }
        while let Some(node) = open.pop(search) {
            if search.is_goal(node) {
                return Ok(Some(node));
            }
            for child in search.expand(node)? {
                if let Some(better) = search.relax_with(child, &self.heuristic)? {
                    open.push(search, better, better.estimate)?;
                }
            }
        }
        Ok(None)
    }
}

impl<H> Algorithm for Greedy<H> {
    const PROFILE: Profile =
        Profile { name: "greedy", order: Order::Priority("h"), ..<super::AStar>::PROFILE };
}

heuristic_setter! { Greedy {} }
