//! Depth-first search.
//!
//! The stack holds the current path. `pop` returns the next untried move, and backtracks from
//! states that have none left. `enter` extends the path, or returns `None` if the state was already
//! visited. Each `?` leaves the function when the search reaches a limit.

use super::prelude::*;

/// Depth-first search, which always follows the first untried move, and backtracks from dead ends.
///
/// - **Needs** only a goal.
/// - **Guarantees** to find a path if the space is finite and has one. The path is often very long.
/// - **Stores** every state that it visits.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(Dfs::new());
/// assert_eq!((report.cost(), report.guarantee), (Some(99), Guarantee::None));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Dfs;

impl Dfs {
    /// Creates a DFS engine with the default store.
    pub fn new() -> Self {
        Self
    }
}

impl<S: Problem> Engine<S> for Dfs {
    type Frontier = Stack<CostOf<S>>;

    fn search(&self, stack: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(child) = stack.pop(search)? {
            if let Some(node) = search.enter(child, &Zero, |_| true)? {
                if search.is_goal(node) {
                    return Ok(Some(node));
                }
                search.close(node); // The state stays visited after the search backtracks.
                let children = search.expand(node)?;
                stack.push(search, children)?;
            }
        }
        Ok(None)
    }
}

impl Algorithm for Dfs {
    const PROFILE: Profile = Profile {
        pseudocode: &[
            ("push the start", &[Start]),
            ("while the stack is not empty:", &[]),
            ("  take the top state's next move", &[Expand]),
            ("  if there is none: pop the state", &[Backtrack]),
            ("  if its state was seen: skip", &[Duplicate]),
            ("  if it is past a limit: skip", &[Prune]),
            ("  push the new state", &[Generate]),
            ("  if it is a goal: return the stack", &[Goal]),
        ],
        ..Profile::new("dfs", Order::Stack)
    };
}
