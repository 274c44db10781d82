//! Bidirectional Dijkstra (Nicholson 1966).
//!
//! A state that both sides know gives a path. The first such is not the best, so the search goes on
//! until the heads of the two open lists prove that nothing cheaper is left.

use super::prelude::*;

/// Dijkstra's algorithm from both ends.
///
/// - **Needs** [`Predecessors`] and [`Goals`].
/// - **Guarantees** the cheapest path. It proves a goal unreachable when either side runs dry.
/// - **Keeps** every state that it reaches, with a parent and a cost.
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
    /// Bidirectional Dijkstra with the default store.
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
        // A side that has run dry has met the other wherever it can.
        while let (Some(a), Some(b)) = (open[Forward].peek(search), open[Backward].peek(search)) {
            search.raise_lower_bound(a.cost.checked_add(b.cost).unwrap_or(Cost::ZERO));
            let side = if search.expanded().is_multiple_of(2) { Forward } else { Backward };
            let is_worth_it = search.would_improve(search.lower_bound());
            let Some(node) = open[side].pop(search).filter(|_| is_worth_it) else { break };
            for child in search.expand(node)? {
                if let Some(better) = search.relax(child)? {
                    open[side].push(search, better, better.cost)?;
                    search.offer_if_met(better);
                }
            }
        }
        Ok(None) // The best meeting, if there was one, is the answer.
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
