//! Reconstructs the events of an in-place search from the boards that it visits.
//!
//! The search loop reports only those boards, so the same loop runs with and without an observer.

use crate::cost::{Cost, EdgeCost};
use crate::event::{Event, EventKind, EventOf};
use crate::heuristic::Heuristic;
use crate::space::{CostOf, InPlace, Successors};

pub(super) type Observer<'a, S> = &'a mut dyn FnMut(EventOf<'_, S>);

/// A state, with the move that led to it and with its *g* and *h*.
struct TracedNode<S: InPlace> {
    step: Option<S::Move>,
    action: Option<S::Action>,
    state: S::State,
    cost: CostOf<S>,
    estimate: Option<CostOf<S>>,
}

impl<S: InPlace> TracedNode<S> {
    fn event(&self, kind: EventKind) -> EventOf<'_, S> {
        let (action, estimate, priority) = (
            self.action.as_ref(),
            self.estimate,
            self.cost.checked_add(self.estimate.unwrap_or(Cost::ZERO)),
        );
        Event { action, estimate, priority, ..Event::new(kind, &self.state, self.cost) }
    }
}

/// Follows the search's current path, and reports the events that an ordinary IDA* would report.
pub(super) struct Replay<S: InPlace> {
    /// Each state on the path, with the children that have not been reported yet. The last child in
    /// each list is the next to be tried.
    path: Vec<(TracedNode<S>, Vec<TracedNode<S>>)>,
    /// Whether the events include estimates.
    pub is_informed: bool,
}

impl<S: InPlace> Replay<S> {
    pub fn new() -> Self {
        Self { path: Vec::new(), is_informed: true }
    }

    /// Reports the steps that lead to `board`, and then an event of `kind`, which is an expansion
    /// or a goal. Any child that the search skipped on the way exceeded the bound, and is reported
    /// as pruned.
    #[inline(never)]
    pub fn visit(
        &mut self,
        space: &S,
        heuristic: &dyn Heuristic<S>,
        (board, moves): (&S::Board, &[S::Move]),
        kind: EventKind,
        observe: Observer<'_, S>,
    ) {
        let is_informed = self.is_informed;
        let traced_node = |step, action, state, cost| TracedNode {
            step,
            action,
            estimate: is_informed.then(|| heuristic.estimate(space, &state)),
            state,
            cost,
        };
        self.backtrack_to(moves.len(), observe);
        let siblings = self.path.last_mut().map(|parent| &mut parent.1);
        let here = siblings.and_then(|siblings| {
            while let Some(skipped) = siblings.pop_if(|child| child.step.as_ref() != moves.last()) {
                observe(skipped.event(EventKind::Prune));
            }
            siblings.pop()
        });
        let here =
            here.unwrap_or_else(|| traced_node(None, None, space.to_state(board), Cost::ZERO));
        observe(here.event(if moves.is_empty() { EventKind::Start } else { EventKind::Generate }));
        observe(Event::new(kind, &here.state, here.cost));

        let mut named =
            Vec::from_iter(Successors::new().of(space, &here.state).into_iter().flatten());
        let children = space.moves(board, here.step).filter(|_| kind == EventKind::Expand).map(
            |(step, cost)| {
                let mut after = board.clone();
                space.make(&mut after, step);
                let state = space.to_state(&after);
                let action = named
                    .iter()
                    .position(|edge| edge.1 == state && edge.2 == cost)
                    .map(|at| named.remove(at).0);
                traced_node(
                    Some(step),
                    action,
                    state,
                    here.cost.checked_add(cost.total()).unwrap_or(here.cost),
                )
            },
        );
        let mut children = Vec::from_iter(children);
        children.reverse();
        self.path.push((here, children));
    }

    /// Backtracks until `depth` states remain on the path. Reports the untried children of each
    /// removed state as pruned.
    pub fn backtrack_to(&mut self, depth: usize, observe: Observer<'_, S>) {
        for (done, children) in self.path.drain(depth.min(self.path.len())..).rev() {
            children.iter().rev().for_each(|child| observe(child.event(EventKind::Prune)));
            observe(Event::new(EventKind::Backtrack, &done.state, done.cost));
        }
    }
}
