//! Depth-first branch-and-bound (Land and Doig 1960).

use super::prelude::*;

/// Depth-first branch-and-bound, which remembers the best solution so far and abandons any path
/// that cannot beat it.
///
/// - **Needs** only a goal. With a [`heuristic`](BranchAndBound::heuristic), it abandons paths
///   sooner.
/// - **Guarantees** a cheapest path, unless the heuristic overestimates. If the search is stopped,
///   its best solution is the report's [`partial`](crate::Report::partial) path.
/// - **Stores** only the current path. It searches a state again for every path that leads to it,
///   so it works best on trees. If the space has many cycles, set a limit on the search.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(BranchAndBound::new());
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BranchAndBound<H = Zero> {
    pub(super) heuristic: H,
}

impl BranchAndBound {
    /// Creates a branch-and-bound engine that has no heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Problem, H: Heuristic<S>> Engine<S> for BranchAndBound<H> {
    type Frontier = Stack<CostOf<S>>;

    fn search(&self, stack: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        let least = search.estimate_starts(&self.heuristic)?;
        while let Some(child) = stack.pop(search)? {
            // Skip the child if it is already on the path, or if its g + h cannot beat the best
            // solution.
            let Some(node) = search.enter(child, &self.heuristic, |_| true)? else { continue };
            if !search.is_goal(node) {
                let children = search.expand(node)?;
                stack.push(search, children)?;
            } else if node.cost <= least {
                return Ok(Some(node));
            } else {
                search.offer(node)?;
            }
        }
        Ok(None) // The answer is the best path that was offered, if there was one.
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }
}

impl<H> Algorithm for BranchAndBound<H> {
    const PROFILE: Profile = Profile {
        keeps: Keeps::Path,
        pseudocode: &[
            ("push the start", &[Start]),
            ("while the stack is not empty:", &[]),
            ("  take the top state's next move", &[Expand]),
            ("  if there is none: pop the state", &[Backtrack]),
            ("  if it leads onto the stack: skip", &[Duplicate]),
            ("  if g + h is past the bound: skip", &[Prune]),
            ("  push the new state", &[Generate]),
            ("  if it is a goal: bound = its g", &[Goal]),
        ],
        ..Profile::new("branch-and-bound", Order::Stack)
    };
}

heuristic_setter! { BranchAndBound {} }
