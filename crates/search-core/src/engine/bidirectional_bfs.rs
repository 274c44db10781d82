//! Bidirectional breadth-first search (Pohl 1971).
//!
//! One side expands a whole layer at a time. If the sides have not met at depths *a* and *b*, no
//! path has *a* + *b* moves or fewer, so the first meeting in the next layer is a shortest path.
//! Taking turns state by state would lose that.
//!
//! In the loop, `discover` marks a state for its side, and gives it back unless it was marked before.
//! `is_met` says that the other side has marked it too, and the two halves of the path are then joined.

use super::prelude::*;

/// Breadth-first search from both ends until the two meet.
///
/// - **Needs** [`Unit`](crate::Unit) costs, [`Predecessors`] and [`Goals`].
/// - **Guarantees** the fewest moves. It proves a goal unreachable when either side runs dry.
/// - **Keeps** every state that it reaches: about 2·b<sup>d/2</sup> where BFS keeps b<sup>d</sup>.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let both = Search::new(&Reach(1000), 1).run(BidirectionalBfs::new());
/// let one = Search::new(&Reach(1000), 1).run(Bfs::new());
/// assert_eq!(both.cost(), one.cost());
/// assert!(both.stats.expanded * 10 < one.stats.expanded);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct BidirectionalBfs;

impl BidirectionalBfs {
    /// Bidirectional BFS with the default store.
    pub fn new() -> Self {
        Self
    }
}

impl<S: Goals<Cost: UnitCost> + Predecessors> Engine<S> for BidirectionalBfs {
    type Frontier = (Sides<Queue>, Option<Side>);

    fn search(
        &self,
        (queues, turn): &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        while let Some(end) = search.next_start_or_goal()? {
            if let Some(new) = search.discover(end)? {
                if search.is_met(new) {
                    return Ok(Some(new));
                }
                queues[new.side].push(search, new)?;
            }
        }
        while let (Some(a), Some(b)) = (queues[Forward].depth(), queues[Backward].depth())
            && search.allows(a + b + 1, a + b + 1)
        {
            search.raise_lower_bound(a + b + 1);
            // The turn is remembered, so that a paused search goes on with the same layer.
            let side = *turn.get_or_insert_with(|| smaller_side(queues, search));
            while let Some(node) = queues[side].pop_at(if side == Forward { a } else { b }) {
                for child in search.expand(node)? {
                    if let Some(new) = search.discover(child)? {
                        if search.is_met(new) {
                            return Ok(Some(new));
                        }
                        queues[side].push(search, new)?;
                    }
                }
            }
            *turn = None;
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

/// The side with the smaller layer, unless it has already done far more than the other. A thin
/// endless side would otherwise keep the other from running dry.
fn smaller_side<S: Problem>(queues: &Sides<Queue>, search: &Kernel<S, impl Mode<S>>) -> Side {
    let smaller = if queues[Forward].len() <= queues[Backward].len() { Forward } else { Backward };
    let expanded = search.stored(smaller) - queues[smaller].len();
    if expanded / 4 > search.stored(smaller.opposite()) { smaller.opposite() } else { smaller }
}

impl Algorithm for BidirectionalBfs {
    const PROFILE: Profile = Profile {
        is_bidirectional: true,
        discovers_all: true,
        pseudocode: &[
            ("queue the start; queue the goal", &[Start]),
            ("for a whole level of the smaller side:", &[]),
            ("  take the state at the front", &[Expand]),
            ("  for each neighbour:", &[]),
            ("    if it is marked: skip", &[Duplicate]),
            ("    mark it and queue it", &[Generate]),
            ("    if the other side has it: join", &[Meet]),
        ],
        ..Profile::new("bidirectional-bfs", Order::Queue)
    };
}
