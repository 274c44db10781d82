//! Bidirectional breadth-first search (Pohl 1971).
//!
//! One BFS runs forward from the starts, and another runs backward from the goals. A side always
//! expands a whole layer before the other side gets a turn. This is what makes the path a shortest
//! one. If the sides have reached depths *a* and *b* without meeting, then every path has more than
//! *a* + *b* moves. So the first meeting in the next layer, which gives *a* + *b* + 1 moves, is
//! optimal. The argument fails if the sides take turns after each state.
//!
//! In the loop, `discover` marks a state as visited by its side and returns its node, or returns
//! `None` if that side had already marked the state. `is_met` returns whether the other side has
//! marked the state too. The kernel then joins the two halves of the path.

use super::prelude::*;

/// Bidirectional BFS, which searches forward from the starts and backward from the goals until the
/// two searches meet.
///
/// - **Needs** [`Unit`](crate::Unit) costs, [`Predecessors`] and [`Goals`].
/// - **Guarantees** a path with the fewest moves. If either side runs out of states, the goal is
///   unreachable.
/// - **Stores** every state that it reaches. With b moves per state and a solution of d moves, that
///   is about 2·b<sup>d/2</sup> states, whereas BFS stores b<sup>d</sup>.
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
    /// Creates a bidirectional BFS engine with the default store.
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
            // The frontier records whose turn it is, so a paused search resumes the same layer.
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

/// Returns the side to expand next. This is the side with the smaller queue, unless that side has
/// already expanded far more states than the other has stored. Without the exception, an infinite
/// side with small layers would take every turn, and the other side could never run out of states.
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
