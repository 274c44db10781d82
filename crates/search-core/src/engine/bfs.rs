//! Breadth-first search (Moore 1959).
//!
//! In the loop, `search` holds the visited set and the parent of each state. `discover` returns a node
//! only the first time that a state is reached. For speed, `expand` may already have marked the new
//! states and left out the others. Each `?` leaves the function when the search reaches a limit.

use super::prelude::*;

/// Breadth-first search, which visits all states that are one move from the start, then all that
/// are two moves away, and so on.
///
/// - **Needs** [`Unit`](crate::Unit) costs.
/// - **Guarantees** a path with the fewest moves.
/// - **Stores** every state that it reaches, with 4 bytes for its parent.
///
/// BFS tests whether a state is a goal when it first reaches the state, not when it expands the
/// state.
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
    /// Creates a BFS engine with the default store.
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
                // A state is marked as visited before it enters the queue, so it enters only once.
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

    /// Every state up to the current layer has failed the goal test, so a solution needs at least
    /// one more move.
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
