//! Bidirectional Dijkstra (Nicholson 1966).
//!
//! Each state that both sides have reached gives a path from a start to a goal. The first such path
//! may not be the cheapest. So the search continues until the lowest costs in the two open lists
//! add up to at least the cost of the best path.

use super::prelude::*;

/// Bidirectional Dijkstra, which searches forward from the starts and backward from the goals.
///
/// - **Needs** [`Predecessors`] and [`Goals`].
/// - **Guarantees** a cheapest path. If either side runs out of states before the two meet, the
///   goal is unreachable.
/// - **Stores** every state that it reaches, with its parent and its cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let both = Search::new(&Reach(1000), 1).run(BidirectionalDijkstra::new());
/// let one = Search::new(&Reach(1000), 1).run(Dijkstra::new());
/// assert_eq!(both.cost(), one.cost());
/// assert!(both.stats.expanded * 10 < one.stats.expanded);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct BidirectionalDijkstra;

impl BidirectionalDijkstra {
    /// Creates a bidirectional Dijkstra engine with the default store.
    pub fn new() -> Self {
        Self
    }
}

impl<S: Goals + Predecessors> Engine<S> for BidirectionalDijkstra {
    type Frontier = Sides<OpenList<CostOf<S>>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(end) = search.next_start_or_goal()? {
            if let Some(node) = search.relax(end)? {
                open[node.side].push(search, node, node.cost)?;
                search.offer_if_met(node);
            }
        }
        // If either open list is empty, that side has already found every possible meeting point.
        while let (Some(a), Some(b)) = (open[Forward].peek(search), open[Backward].peek(search)) {
            search.raise_lower_bound(a.cost.checked_add(b.cost).unwrap_or(Cost::ZERO));
            let side = if search.expanded().is_multiple_of(2) { Forward } else { Backward };
            let can_improve = search.would_improve(search.lower_bound());
            let Some(node) = open[side].pop(search).filter(|_| can_improve) else { break };
            for child in search.expand(node)? {
                if let Some(better) = search.relax(child)? {
                    open[side].push(search, better, better.cost)?;
                    search.offer_if_met(better);
                }
            }
        }
        Ok(None) // The answer is the best path that was offered, if there was one.
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

impl Algorithm for BidirectionalDijkstra {
    const PROFILE: Profile = Profile {
        is_bidirectional: true,
        pseudocode: &[
            ("open the start; open the goal", &[Start]),
            ("for each side in turn:", &[]),
            ("  if nothing can beat the best meeting: join", &[Meet]),
            ("  take the state of least {priority}", &[Expand]),
            ("  for each successor:", &[]),
            ("    if it is past a limit: skip", &[Prune]),
            ("    if it is new: add it", &[Generate]),
            ("    if this way is cheaper: move it up", &[Improve]),
            ("    otherwise: skip", &[Duplicate]),
        ],
        ..Profile::new("bidirectional-dijkstra", Order::Priority("g"))
    };
}
