//! A* (Hart, Nilsson and Raphael 1968).
//!
//! In the loop, `search` holds each state's parent and cost so far. `relax_with` records a path if it is the
//! first or the cheapest yet to its state, and gives `None` otherwise. A `?` returns when a limit is met.

use super::prelude::*;

/// A*: always expand the state with the least cost so far plus
/// estimate. Among equals it takes the deepest.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](AStar::heuristic).
/// - **Guarantees** the cheapest path if the heuristic is admissible. It need not be consistent: a
///   state that is reached more cheaply is expanded again.
/// - **Keeps** every state that it reaches, with a parent and a cost.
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
    /// A* with the problem's own heuristic.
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
            // A goal counts only when it comes out: until then there may be a cheaper way to it.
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

    /// Some state of a cheapest path is always open, with an *f* of no more than that path costs.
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
