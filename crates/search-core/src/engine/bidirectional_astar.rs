//! BAE* (Sadhukhan 2012; Alcázar, Riddle and Barley 2020).

use super::prelude::*;
use crate::cost::greatest;

/// BAE*: A* from both ends. Each side adds to a
/// state's priority the amount by which the other side's heuristic is known to fall short there.
///
/// - **Needs** [`Predecessors`], [`Goals`], costs that are [single numbers](Scalar), a heuristic for
///   the way forward, and a [`Distance`] for the way back to the starts.
/// - **Guarantees** the cheapest path if the heuristic is admissible. The BAE* priority is sound only for a
///   consistent heuristic. With one that does not claim consistency, each side is a plain A* (Pohl 1971), which is
///   slower, so a lineup skips it. A false claim that the search notices stops it with an error.
/// - **Keeps** every state that it reaches, with a parent and a cost.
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
    /// BAE* with the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Goals<Cost: EdgeCost<Total: Scalar>> + Predecessors + Distance, H: Heuristic<S>> Engine<S>
    for BidirectionalAStar<H>
{
    type Frontier = Sides<OpenList<CostOf<S>>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        // Each estimate of the way back looks at every start, so with many there are none.
        let starts = Some(Vec::from_iter(search.starts().take(33))).filter(|few| few.len() <= 32);
        let toward = |side| Toward(side, &self.heuristic, starts.as_deref().unwrap_or_default());
        let is_consistent = self.heuristic.is_consistent(search.space());
        let priority = |search: &_, node: Node<_>| match is_consistent {
            true => toward(node.side.opposite()).priority(search, node),
            false => node.total(),
        };
        while let Some(end) = search.next_start_or_goal()? {
            if let Some(node) = search.relax_with(end, &toward(end.side()))? {
                open[node.side].push(search, node, priority(search, node))?;
                search.offer_if_met(node);
            }
        }
        // A side that has run dry has met the other wherever it can.
        while let (Some(a), Some(b)) = (open[Forward].peek(search), open[Backward].peek(search)) {
            let (a, b) = (a.priority, b.priority);
            search.raise_lower_bound(if is_consistent { a.mean(b) } else { greatest(a, b) });
            let side = if search.expanded().is_multiple_of(2) { Forward } else { Backward };
            let is_worth_it = search.would_improve(search.lower_bound());
            let Some(node) = open[side].pop(search).filter(|_| is_worth_it) else { break };
            for child in search.expand(node)? {
                if let Some(better) = search.relax_with(child, &toward(child.side()))? {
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
        Ok(None) // The best meeting, if there was one, is the answer.
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::OptimalIfConsistent
    }
}

/// The heuristic of one side: the given one toward the goals, or the distance from the nearest start.
struct Toward<'a, H, State>(Side, &'a H, &'a [State]);

impl<S: Distance, H: Heuristic<S>> Heuristic<S> for Toward<'_, H, S::State> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        let from_starts = self.2.iter().map(|start| space.distance(start, state));
        match self.0 {
            Forward => self.1.estimate(space, state),
            Backward => from_starts.reduce(crate::cost::least).unwrap_or(Cost::ZERO),
        }
    }
}

impl<H, State: Clone> Toward<'_, H, State> {
    /// For a node of the other side: *g* + *h*, plus the amount by which this estimate falls short of *g*.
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
