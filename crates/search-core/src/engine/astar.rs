//! A* (Hart, Nilsson and Raphael 1968).
//!
//! The loop is Dijkstra's, except that the open list is ordered by *f* = *g* + *h*. Here *g* is the
//! cost of the path to a state, and *h* is the heuristic's estimate of the remaining cost.
//!
//! `search` holds the parent and the *g* of each state. `relax_with` returns a node if the path is
//! the first to its state, or is cheaper than the known path. For speed, `expand` may already have
//! recorded those paths and left out the others. Each `?` leaves the function when the search
//! reaches a limit.

use super::prelude::*;

/// A*, which always expands the state with the lowest sum of path cost and estimated remaining
/// cost. Ties go to the state with the lowest estimate.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](AStar::heuristic).
/// - **Guarantees** a cheapest path if the heuristic is admissible, which means that it never
///   overestimates. The heuristic need not be consistent, because A* expands a state again when it
///   finds a cheaper path to it.
/// - **Stores** every state that it reaches, with its parent and its cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = |&n: &u64| (100 / n).max(1).ilog2();
/// let report = Search::new(&Reach(100), 1).run(AStar::new().heuristic(doublings));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct AStar<H = Own> {
    pub(super) heuristic: H,
}

impl AStar {
    /// Creates an A* engine that uses the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Problem, H: Heuristic<S>> Engine<S> for AStar<H> {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &self.heuristic)? {
                open.push(search, node, node.total())?;
            }
        }
        while let Some(node) = open.pop(search) {
            // Test for a goal on removal. Until then, a cheaper path to it may still be found.
            if search.is_goal(node) {
                return Ok(Some(node));
            }
            for child in search.expand(node)? {
                if let Some(better) = search.relax_with(child, &self.heuristic)? {
                    open.push(search, better, better.total())?; // f = g + h
                }
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }

    /// The open list always holds a state of a cheapest path, and the *f* of that state is at most
    /// the cost of the path. So no *f* that has been removed from the list exceeds that cost.
    fn lower_bound(&self, open: &Self::Frontier) -> CostOf<S> {
        open.reached()
    }
}

impl<H> Algorithm for AStar<H> {
    const PROFILE: Profile = Profile {
        is_informed: true,
        pseudocode: PSEUDOCODE,
        ..Profile::new("astar", Order::Priority("f = g + h"))
    };
}

heuristic_setter! { AStar {} }

/// The pseudocode that traces show for the best-first engines. Each line lists the events that
/// highlight it.
pub(super) const PSEUDOCODE: &[(&str, &[EventKind])] = &[
    ("put the start in the open list", &[Start]),
    ("while the list is not empty:", &[]),
    ("  take the state of least {priority}", &[Expand]),
    ("  if it is a goal: return its path", &[Goal]),
    ("  for each successor:", &[]),
    ("    if it is past a limit: skip", &[Prune]),
    ("    if it is new: add it", &[Generate]),
    ("    if this way is cheaper: move it up", &[Improve]),
    ("    otherwise: skip", &[Duplicate]),
];
