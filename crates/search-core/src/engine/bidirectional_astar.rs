//! Bidirectional A* with error, or BAE* (Sadhukhan 2012; Alcázar, Riddle and Barley 2020).

use super::prelude::*;
use crate::cost::greatest;

/// BAE*, which runs A* forward from the starts and backward from the goals.
///
/// When one side reaches a state, it knows by how much the other side's heuristic underestimates at
/// that state. It adds this error to the state's priority.
///
/// - **Needs** [`Predecessors`], [`Goals`] and costs that are [single numbers](Scalar). The forward
///   search needs a heuristic, and the backward search uses [`Distance`] to estimate the cost from
///   the starts.
/// - **Guarantees** a cheapest path if the heuristic is admissible.
/// - **Stores** every state that it reaches, with its parent and its cost.
///
/// The BAE* priority is correct only for a consistent heuristic. If the heuristic is not declared
/// consistent, each side runs plain A* (Pohl 1971). That is slower, so a lineup skips this engine
/// in that case. If the search finds that the declaration is false, it stops with an error.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let problem = with_goal(Reach(1000), 1000);
/// assert_eq!(Search::new(&problem, 1).run(BidirectionalAStar::new()).cost(), Some(14));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BidirectionalAStar<H = Own> {
    heuristic: H,
}

impl BidirectionalAStar {
    /// Creates a BAE* engine that uses the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Goals<Cost: EdgeCost<Total: Scalar>> + Predecessors + Distance, H: Heuristic<S>> Engine<S>
    for BidirectionalAStar<H>
{
    type Frontier = Sides<OpenList<CostOf<S>>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        // A backward estimate measures the distance from every start. With more than 32 starts that
        // is too slow, so the backward estimate is zero.
        let starts = Some(Vec::from_iter(search.starts().take(33))).filter(|few| few.len() <= 32);
        let heuristic_of =
            |side| SideHeuristic(side, &self.heuristic, starts.as_deref().unwrap_or_default());
        let is_consistent = self.heuristic.is_consistent(search.space());
        let priority = |search: &_, node: Node<_>| match is_consistent {
            true => heuristic_of(node.side.opposite()).priority(search, node),
            false => node.total(),
        };
        while let Some(end) = search.next_start_or_goal()? {
            if let Some(node) = search.relax_with(end, &heuristic_of(end.side()))? {
                open[node.side].push(search, node, priority(search, node))?;
                search.offer_if_met(node);
            }
        }
        // If either open list is empty, that side has already found every possible meeting point.
        while let (Some(a), Some(b)) = (open[Forward].peek(search), open[Backward].peek(search)) {
            let (a, b) = (a.priority, b.priority);
            search.raise_lower_bound(if is_consistent { a.mean(b) } else { greatest(a, b) });
            let side = if search.expanded().is_multiple_of(2) { Forward } else { Backward };
            let can_improve = search.would_improve(search.lower_bound());
            let Some(node) = open[side].pop(search).filter(|_| can_improve) else { break };
            for child in search.expand(node)? {
                if let Some(better) = search.relax_with(child, &heuristic_of(child.side()))? {
                    if is_consistent {
                        search.require_consistent(node, better)?;
                    }
                    open[side].push(search, better, priority(search, better))?;
                    search.offer_if_met(better);
                }
            }
        }
        if is_consistent {
            search.audit_consistency(&self.heuristic)?;
        }
        Ok(None) // The answer is the best path that was offered, if there was one.
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::OptimalIfConsistent
    }
}

/// The heuristic of one side. The forward side uses the engine's heuristic, and the backward side
/// uses the distance from the nearest start.
struct SideHeuristic<'a, H, State>(Side, &'a H, &'a [State]);

impl<S: Distance, H: Heuristic<S>> Heuristic<S> for SideHeuristic<'_, H, S::State> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        let from_starts = self.2.iter().map(|start| space.distance(start, state));
        match self.0 {
            Forward => self.1.estimate(space, state),
            Backward => from_starts.reduce(crate::cost::least).unwrap_or(Cost::ZERO),
        }
    }
}

impl<H, State: Clone> SideHeuristic<'_, H, State> {
    /// Returns the priority of a node of the opposite side: its *g* + *h*, plus the amount by which
    /// this side's heuristic underestimates the node's *g*.
    #[inline]
    fn priority<S, C: Scalar>(&self, search: &Kernel<S, impl Mode<S>>, node: Node<C>) -> C
    where
        S: Distance<State = State, Cost: EdgeCost<Total = C>>,
        H: Heuristic<S>,
    {
        let error = node.cost.excess_over(self.estimate(search.space(), &search.state(node)));
        node.total().checked_add(error).unwrap_or(C::MAX)
    }
}

impl<H> Algorithm for BidirectionalAStar<H> {
    const PROFILE: Profile = Profile {
        name: "bidirectional-astar",
        order: Order::Priority("f = 2g + h − h back"),
        is_informed: true,
        ..<super::BidirectionalDijkstra>::PROFILE
    };
}

heuristic_setter! { BidirectionalAStar {} }
