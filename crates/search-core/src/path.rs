//! A sequence of moves, and how one is rebuilt from the states that an engine kept.

use crate::cost::{Cost, EdgeCost};
use crate::space::{CostOf, StateSpace, Successors};
use crate::stop::{Contract, StopReason};

/// The [`Path`] type of the space `S`.
pub type PathOf<S> = Path<<S as StateSpace>::State, <S as StateSpace>::Action, CostOf<S>>;

/// A start, the moves made from it, and their total cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<State, Action, C> {
    states: Vec<State>,
    actions: Vec<Action>,
    cost: C,
}

impl<State, Action, C: Cost> Path<State, Action, C> {
    /// The path that plays through `states` in `space`, by the cheapest move at each step.
    ///
    /// Engines keep no actions and make their paths this way; an algorithm of your own can too.
    ///
    /// # Errors
    /// [`StopReason::BrokenContract`] if `states` is empty or some step is not a move, and the
    /// matching reason if the space fails or a cost is invalid or overflows.
    pub fn replay<S>(space: &S, states: Vec<State>) -> Result<Self, StopReason>
    where
        S: StateSpace<State = State, Action = Action, Cost: EdgeCost<Total = C>>,
        State: Clone + Eq,
    {
        const NO_SUCH_MOVE: StopReason = StopReason::BrokenContract(Contract::PathDoesNotReplay);
        let steps = states.len().checked_sub(1).ok_or(NO_SUCH_MOVE)?;
        let mut path = Self { states, actions: Vec::with_capacity(steps), cost: C::ZERO };
        let mut successors = Successors::new();
        for step in 0..steps {
            let target = canonical(space, &path.states[step + 1]);
            let (action, state, cost) = successors
                .of(space, &path.states[step])?
                .filter(|(_, state, _)| canonical(space, state) == target)
                .reduce(|best, next| if next.2.total() < best.2.total() { next } else { best })
                .ok_or(NO_SUCH_MOVE)?;
            if !cost.total().is_valid() {
                return Err(StopReason::InvalidCost);
            }
            path.cost = path.cost.checked_add(cost.total()).ok_or(StopReason::Overflow)?;
            path.actions.push(action);
            // The state that the move really gives may differ by a symmetry or in its payload.
            path.states[step + 1] = state;
        }
        Ok(path)
    }

    /// Every state from the start to the end: one more than there are actions.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The moves, in order.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The last state.
    pub fn end(&self) -> &State {
        &self.states[self.actions.len()]
    }

    /// The states, the actions and the cost, without cloning.
    pub fn into_parts(self) -> (Vec<State>, Vec<Action>, C) {
        (self.states, self.actions, self.cost)
    }
}

/// The representative of `state` under the space's symmetry.
#[inline]
pub(crate) fn canonical<S: StateSpace>(space: &S, state: &S::State) -> S::State {
    let mut state = state.clone();
    space.canonicalize(&mut state);
    state
}

/// Plays a trail of stored states from the one of `starts` that it began at.
pub(crate) fn replay_from<S: StateSpace>(
    space: &S,
    starts: &[S::State],
    mut trail: Vec<S::State>,
) -> Result<PathOf<S>, StopReason> {
    if let Some(first) = trail.first_mut()
        && let Some(start) = starts.iter().find(|start| canonical(space, start) == *first)
    {
        *first = start.clone();
    }
    Path::replay(space, trail)
}
