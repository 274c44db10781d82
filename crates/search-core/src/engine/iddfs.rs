//! Iterative-deepening depth-first search (Korf 1985).

use super::prelude::*;

/// Iterative deepening: search to depth 0, then 1, then 2.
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
#[non_exhaustive]
pub struct Iddfs;

impl Iddfs {
    /// IDDFS with the path in a hashed store.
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
                    // The bound leapt past the textbook's, so this round may hold a better goal.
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
