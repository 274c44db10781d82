//! Weighted A* (Pohl 1970).

use super::prelude::*;

/// Weighted A*, which multiplies the heuristic's estimate by a weight. A higher weight usually
/// finds a path sooner, but the path may cost more.
///
/// - **Needs** a heuristic, and costs that are [single numbers](Scalar).
/// - **Guarantees** a path that costs at most `weight` times the optimum, if the heuristic is
///   admissible. If the weight is an integer and the heuristic is declared consistent, it expands
///   each state at most once.
/// - **Stores** every state that it reaches, with its parent and its cost.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = |&n: &u64| (100 / n).max(1).ilog2();
/// let report = Search::new(&Reach(100), 1).run(WeightedAStar::new(2.0).heuristic(doublings));
/// assert_eq!(report.guarantee, Guarantee::WithinFactor(2.0));
/// assert!(report.cost().unwrap() <= 2 * 8);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WeightedAStar<H = Own> {
    weight: f64,
    heuristic: H,
}

impl WeightedAStar {
    /// Creates a weighted A* engine that uses the problem's own heuristic.
    ///
    /// The weight is clamped to the range from 1 to 1,000,000, and NaN is treated as 1. The
    /// report's guarantee shows the weight that was used.
    pub fn new(weight: f64) -> Self {
        let weight = if weight >= 1.0 { weight.min(1e6) } else { 1.0 };
        Self { weight, heuristic: Own }
    }
}

impl<S: Problem<Cost: EdgeCost<Total: Scalar>>, H: Heuristic<S>> Engine<S> for WeightedAStar<H> {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        // With a consistent heuristic, the guarantee holds even if no state is reopened (Likhachev,
        // Gordon and Thrun 2003). A fractional weight is excluded, because rounding the weighted
        // estimate could make a move appear to cost more than the weight allows.
        let skips_reopening =
            self.weight.fract() == 0.0 && self.heuristic.is_consistent(search.space());
        if skips_reopening {
            search.forbid_reopening();
        }
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &self.heuristic)? {
                open.push(search, node, weighted(node, self.weight))?;
            }
        }
        while let Some(node) = open.pop(search) {
            if search.is_goal(node) {
                if skips_reopening {
                    search.audit_consistency(&self.heuristic)?;
                }
                return Ok(Some(node));
            }
            for child in search.expand(node)? {
                if let Some(better) = search.relax_with(child, &self.heuristic)? {
                    if skips_reopening {
                        search.require_consistent(node, better)?;
                    }
                    open.push(search, better, weighted(better, self.weight))?;
                }
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        if self.weight == 1.0 {
            self.heuristic.guarantee()
        } else {
            Guarantee::WithinFactor(self.weight)
        }
    }

    fn lower_bound(&self, open: &Self::Frontier) -> CostOf<S> {
        open.reached().scaled(self.weight.recip())
    }
}

/// Returns the priority *g* + *w* · *h*, or the maximum cost if the sum overflows.
#[inline]
pub(super) fn weighted<C: Scalar>(node: Node<C>, weight: f64) -> C {
    node.cost.checked_add(node.estimate.scaled(weight)).unwrap_or(C::MAX)
}

impl<H> Algorithm for WeightedAStar<H> {
    const PROFILE: Profile = Profile {
        name: "weighted-astar",
        order: Order::Priority("f = g + w·h"),
        setting: Some(Setting::Weight),
        ..<super::AStar>::PROFILE
    };
}

heuristic_setter! { WeightedAStar { weight } }
