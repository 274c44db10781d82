//! Iterative-deepening depth-first search (Korf 1985).
//!
//! This is IDA* with a heuristic that is always zero. The header of `idastar.rs` explains the loop.

use super::prelude::*;

/// Iterative deepening, which runs a depth-first search to depth 0, then to depth 1, and so on.
///
/// - **Needs** [`Unit`](crate::Unit) costs.
/// - **Guarantees** a path with the fewest moves. It never revisits a state on its current path, so
///   it terminates on any finite space.
/// - **Stores** only the current path. In exchange, it searches a state again for every path that
///   leads to it.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// assert_eq!(Search::new(&Reach(100), 1).run(Iddfs::new()).cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Iddfs;

impl Iddfs {
    /// Creates an IDDFS engine, which keeps its current path in the default store.
    pub fn new() -> Self {
        Self
    }
}

impl<S: Problem<Cost: UnitCost>> Engine<S> for Iddfs {
    type Frontier = (Stack<u32>, Bound<u32>);

    fn search(
        &self,
        (stack, bound): &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        loop {
            while let Some(child) = stack.pop(search)? {
                let within = search.enter(child, &Zero, |depth| bound.admits(depth))?;
                let Some(node) = within else { continue };
                if !search.is_goal(node) {
                    let children = search.expand(node)?;
                    stack.push(search, children)?;
                } else if node.cost <= search.lower_bound() {
                    return Ok(Some(node));
                } else {
                    // The bound rose by more than one move, so this round may still find a shorter
                    // path.
                    search.offer(node)?;
                }
            }
            if !bound.raise(search) {
                return Ok(None);
            }
        }
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

impl Algorithm for Iddfs {
    const PROFILE: Profile =
        Profile { name: "iddfs", is_informed: false, ..<super::IdaStar>::PROFILE };
}
