//! Adapters that present a space in another way.

use super::{delegate, delegate_hooks};
use crate::cost::Unit;
use crate::debug::opaque_debug;
use crate::space::{
    CostOf, Distance, Goals, Informed, Predecessors, Problem, Refusal, Sink, StateSpace, Successors,
};

/// Reverses every move of `space`. The result has no goal, but [`with_goal`](crate::with_goal) can add one.
///
/// Distances from a state in the reversed space are distances to that state in `space`.
pub fn reversed<S: Predecessors>(space: S) -> Reversed<S> {
    Reversed(space)
}

/// The space that [`reversed`] returns.
#[derive(Clone, Debug)]
pub struct Reversed<S>(S);

impl<S: Predecessors> StateSpace for Reversed<S> {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    #[inline]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.0.predecessors(state, &mut out.adapt(Sink::push));
    }

    fn separates(&self, from: &S::State, to: &S::State) -> bool {
        self.0.separates(to, from)
    }

    /// The refusals are about moves out of a state, so they apply here only if every move can be undone.
    fn refusals(&self, state: &S::State) -> Vec<Refusal<S::State, S::Action>> {
        if self.0.is_reversible() { self.0.refusals(state) } else { Vec::new() }
    }

    delegate_hooks!([self => &self.0]: packing, canonicalize, heap_bytes, is_reversible);
}

impl<S: Predecessors> Predecessors for Reversed<S> {
    #[inline]
    fn predecessors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.0.successors(state, &mut out.adapt(Sink::push));
    }
}

impl<S: Predecessors + Distance> Distance for Reversed<S> {
    #[inline]
    fn distance(&self, from: &S::State, to: &S::State) -> CostOf<S> {
        self.0.distance(to, from)
    }
}

/// Makes every move of `space` cost [`Unit`], so that a search finds the path with the fewest moves.
///
/// The result has no heuristic, because the original heuristic estimates the original costs.
pub fn unweighted<S: StateSpace>(space: S) -> Unweighted<S> {
    Unweighted(space)
}

/// The space that [`unweighted`] returns.
#[derive(Clone, Debug)]
pub struct Unweighted<S>(S);

impl<S: StateSpace> StateSpace for Unweighted<S> {
    type State = S::State;
    type Action = S::Action;
    type Cost = Unit;

    #[inline]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.0
            .successors(state, &mut out.adapt(|out, action, next, _| out.push(action, next, Unit)));
    }

    delegate_hooks!([self => &self.0]: packing, canonicalize, heap_bytes, is_reversible, is_tree, separates, refusals);
}

impl<S: Predecessors> Predecessors for Unweighted<S> {
    #[inline]
    fn predecessors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.0.predecessors(
            state,
            &mut out.adapt(|out, action, previous, _| out.push(action, previous, Unit)),
        );
    }
}

delegate!([] Unweighted<S>, [self => &self.0]: Problem, Goals, Ranked, Encoded);

/// Removes from `space` the states for which `keep` returns `false`.
///
/// No move enters or leaves a removed state. A removed state is never a goal, even if it is a start. `keep` is called
/// while the inner space is pushing its moves.
pub fn filtered<S: StateSpace, F: Fn(&S::State) -> bool>(space: S, keep: F) -> Filtered<S, F> {
    Filtered { space, keep, reason: None }
}

/// The space that [`filtered`] returns.
#[derive(Clone)]
pub struct Filtered<S, F> {
    space: S,
    keep: F,
    reason: Option<&'static str>,
}

opaque_debug!(Filtered<S, F>);

impl<S: StateSpace, F: Fn(&S::State) -> bool> Filtered<S, F> {
    /// Makes a trace show each move into a removed state. `reason` describes such a state, for example `a dead end`.
    #[must_use]
    pub fn because(self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self }
    }

    #[inline]
    fn filtering(&self, out: &mut impl Sink<Self>) -> impl Sink<S> {
        out.adapt(|out, action, state, cost| {
            if (self.keep)(&state) {
                out.push(action, state, cost);
            }
        })
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> bool> StateSpace for Filtered<S, F> {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    #[inline]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        if (self.keep)(state) {
            self.space.successors(state, &mut self.filtering(out));
        }
    }

    fn refusals(&self, state: &S::State) -> Vec<Refusal<S::State, S::Action>> {
        let (mut refusals, mut moves) = (self.space.refusals(state), Successors::new());
        if let Some(reason) = self.reason {
            let moves = moves.of(&self.space, state).into_iter().flatten();
            refusals.extend(moves.filter(|step| !(self.keep)(&step.1)).map(
                |(action, state, _)| Refusal { action, state: Some(state), reason: reason.into() },
            ));
        }
        refusals
    }

    delegate_hooks!([self => &self.space]: packing, canonicalize, heap_bytes, is_reversible, is_tree, separates);
}

impl<S: Predecessors, F: Fn(&S::State) -> bool> Predecessors for Filtered<S, F> {
    #[inline]
    fn predecessors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        if (self.keep)(state) {
            self.space.predecessors(state, &mut self.filtering(out));
        }
    }
}

impl<S: Problem, F: Fn(&S::State) -> bool> Problem for Filtered<S, F> {
    #[inline]
    fn is_goal(&self, state: &S::State) -> bool {
        self.space.is_goal(state) && (self.keep)(state)
    }

    fn is_unsolvable(&self, start: &S::State) -> bool {
        self.space.is_unsolvable(start)
    }
}

impl<S: Goals, F: Fn(&S::State) -> bool> Goals for Filtered<S, F> {
    fn goals(&self) -> impl IntoIterator<Item = S::State> {
        self.space.goals().into_iter().filter(&self.keep)
    }
}

delegate!([F: Fn(&S::State) -> bool] Filtered<S, F>, [self => &self.space]: Informed, Distance, RankedWith, Encoded);

/// Treats states as one if `representative` maps them to the same state. A returned path still begins at the real
/// start, and has real states and actions.
///
/// The moves and the goal must respect the symmetry; see [`StateSpace::canonicalize`]. If a search notices a violation,
/// it stops with [`StopReason::FalseDeclaration`](crate::StopReason::FalseDeclaration).
pub fn symmetric<S: StateSpace, F: Fn(&S::State) -> S::State>(
    space: S,
    representative: F,
) -> Symmetric<S, F> {
    Symmetric { space, representative }
}

/// The space that [`symmetric`] returns.
#[derive(Clone)]
pub struct Symmetric<S, F> {
    space: S,
    representative: F,
}

opaque_debug!(Symmetric<S, F>);

impl<S: StateSpace, F: Fn(&S::State) -> S::State> StateSpace for Symmetric<S, F> {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    #[inline]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.space.successors(state, &mut out.adapt(Sink::push));
    }

    #[inline]
    fn canonicalize(&self, state: &mut S::State) {
        self.space.canonicalize(state);
        *state = (self.representative)(state);
    }

    delegate_hooks!([self => &self.space]: packing, heap_bytes, is_reversible, separates, refusals);
}

// `estimate_successor` is not forwarded, because a representative may be more than one move from its parent.
impl<S: Informed, F: Fn(&S::State) -> S::State> Informed for Symmetric<S, F> {
    #[inline]
    fn estimate(&self, state: &S::State) -> CostOf<S> {
        self.space.estimate(state)
    }

    fn is_consistent(&self) -> bool {
        self.space.is_consistent()
    }
}

delegate!([F: Fn(&S::State) -> S::State] Symmetric<S, F>, [self => &self.space]: Problem, Goals, Predecessors, Encoded);
