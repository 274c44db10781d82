//! Anytime weighted A* (Hansen and Zhou 2007).

use crate::EventKind::*;
use crate::frontier::OpenList;
use crate::heuristic::{Given, Own};
use crate::kernel::{Algorithm, Found, Kernel, Mode, Node, Order, Profile, Setting};
use crate::{CostOf, EdgeCost, Engine, Guarantee, Heuristic, Problem, Scalar, StopReason};

/// Anytime weighted A*, which keeps searching after it finds a path. It finds cheaper and cheaper
/// paths, until it has proved that the last one is optimal.
///
/// - **Needs** a heuristic, and costs that are [single numbers](Scalar).
/// - **Guarantees** a cheapest path if the heuristic is admissible and the search finishes. If the
///   search is stopped, its best path is the report's [`partial`](crate::Report::partial) path.
/// - **Stores** every state that it reaches, with its parent and its cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = |&n: &u64| (100 / n).max(1).ilog2();
/// let mut found = Vec::new();
/// let report = Search::new(&Reach(100), 1)
///     .on_better_path(|path, lower_bound| found.push((path.cost(), lower_bound)))
///     .run(AnytimeAStar::new(5.0).heuristic(doublings));
/// assert!(found.iter().all(|&(cost, lower_bound)| lower_bound <= 8 && 8 <= cost));
/// assert_eq!((found.last().map(|last| last.0), report.cost()), (Some(8), Some(8)));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct AnytimeAStar<H = Own> {
    weight: f64,
    heuristic: H,
}

impl AnytimeAStar {
    /// Creates an anytime A* engine that uses the problem's own heuristic.
    ///
    /// A higher weight usually finds the first path sooner, but that path may cost more. The weight
    /// is clamped to the range from 1 to 1,000,000, and NaN is treated as 1.
    pub fn new(weight: f64) -> Self {
        Self { weight: if weight >= 1.0 { weight.min(1e6) } else { 1.0 }, heuristic: Own }
    }
}

impl<H> AnytimeAStar<H> {
    /// Guides the search with a closure from a state to its estimate, or with any [`Heuristic`].
    pub fn heuristic<Other, Kind>(self, heuristic: Other) -> AnytimeAStar<Given<Other, Kind>> {
        AnytimeAStar { weight: self.weight, heuristic: Given::new(heuristic) }
    }

    fn priority<C: Scalar>(&self, node: Node<C>) -> C {
        node.cost.checked_add(node.estimate.scaled(self.weight)).unwrap_or(C::MAX)
    }
}

impl<S: Problem<Cost: EdgeCost<Total: Scalar>>, H: Heuristic<S>> Engine<S> for AnytimeAStar<H> {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &self.heuristic)? {
                open.push(search, node, self.priority(node))?;
            }
        }
        while let Some(node) = open.pop(search) {
            if !search.would_improve(node.total()) {
                search.prune(node, StopReason::Pruned)?;
            } else if search.is_goal(node) {
                // Any cheaper path passes through an open state, so it costs at least the lowest
                // *f* in the open list.
                let totals = open.iter(search).map(Node::total);
                search.raise_lower_bound(totals.fold(node.cost, |a, b| if b < a { b } else { a }));
                search.offer(node)?;
            } else {
                for child in search.expand(node)? {
                    if let Some(better) = search.relax_with(child, &self.heuristic)? {
                        open.push(search, better, self.priority(better))?;
                    }
                }
            }
        }
        Ok(None) // The answer is the best path that was offered, if there was one.
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }

    fn lower_bound(&self, open: &Self::Frontier) -> CostOf<S> {
        open.reached().scaled(self.weight.recip())
    }
}

impl<H> Algorithm for AnytimeAStar<H> {
    const PROFILE: Profile = Profile {
        is_informed: true,
        setting: Some(Setting::Weight),
        pseudocode: &[
            ("put the start in the open list", &[Start]),
            ("while the list is not empty:", &[]),
            ("  take the state of least {priority}", &[Expand]),
            ("  if g + h cannot beat the best path: drop it", &[Prune]),
            ("  if it is a goal: its path is the best so far", &[Goal]),
            ("  for each successor:", &[]),
            ("    if it is new: add it", &[Generate]),
            ("    if this way is cheaper: move it up", &[Improve]),
            ("    otherwise: skip", &[Duplicate]),
        ],
        ..Profile::new("anytime-astar", Order::Priority("f = g + w·h"))
    };
}
