//! Breadth-first search (Moore 1959).
//!
//! In the loop, `search` holds the visited set and the parents. `discover` marks a state, and gives it
//! back unless it was marked before. A `?` returns when a limit is met.

use super::prelude::*;

/// Breadth-first search: all states one move away, then two, and so on.
///
/// - **Needs** [`Unit`](crate::Unit) costs.
/// - **Guarantees** the fewest moves.
/// - **Keeps** every state that it reaches, with a 4-byte parent.
///
/// A state is tested for the goal when it is first reached, not when it is expanded.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(Bfs::new());
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Bfs;

impl Bfs {
    /// BFS with the default store.
    pub fn new() -> Self {
        Self
    }
}

impl<S: Problem<Cost: UnitCost>> Engine<S> for Bfs {
    type Frontier = Queue;

    fn search(&self, queue: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(new) = search.discover(start)? {
                if search.is_goal(new) {
                    return Ok(Some(new));
                }
                queue.push(search, new)?;
            }
        }
        while let Some(node) = queue.pop() {
            for child in search.expand(node)? {
                // A state is marked as it joins the queue, so it is new only once.
                if let Some(new) = search.discover(child)? {
                    if search.is_goal(new) {
                        return Ok(Some(new));
                    }
                    queue.push(search, new)?;
                }
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    /// Every state of the current layer has failed the goal test.
    fn lower_bound(&self, queue: &Self::Frontier) -> CostOf<S> {
        queue.layer() + 1
    }
}

impl Algorithm for Bfs {
    const PROFILE: Profile = Profile {
        discovers_all: true,
        pseudocode: &[
            ("mark the start and queue it", &[Start]),
            ("while the queue is not empty:", &[]),
            ("  take the state at the front", &[Expand]),
            ("  for each neighbour:", &[]),
            ("    if it is marked: skip", &[Duplicate]),
            ("    mark it and queue it", &[Generate]),
            ("    if it is a goal: return its path", &[Goal]),
        ],
        ..Profile::new("bfs", Order::Queue)
    };
}
