//! A sequence of moves, and how one is rebuilt from the states that an engine kept.

use crate::cost::{Cost, EdgeCost, order};
use crate::space::{CostOf, StateSpace, Successors};
use crate::stop::{Contract, StopReason};

/// The [`Path`] type of the space `S`.
pub type PathOf<S> = Path<<S as StateSpace>::State, <S as StateSpace>::Action, CostOf<S>>;

/// A start, the moves made from it, and their total cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Unchecked<State, Action, C>")
)]
pub struct Path<State, Action, C> {
    states: Vec<State>,
    actions: Vec<Action>,
    cost: C,
}

/// A path as it is read, before its lengths are known to agree.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked<State, Action, C> {
    states: Vec<State>,
    actions: Vec<Action>,
    cost: C,
}

#[cfg(feature = "serde")]
impl<State, Action, C> TryFrom<Unchecked<State, Action, C>> for Path<State, Action, C> {
    type Error = &'static str;

    fn try_from(
        Unchecked { states, actions, cost }: Unchecked<State, Action, C>,
    ) -> Result<Self, Self::Error> {
        let agree = states.len() == actions.len() + 1;
        agree
            .then_some(Self { states, actions, cost })
            .ok_or("a path has one more state than it has actions")
    }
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
        Self::replay_choosing(space, states, &[])
    }

    /// Among parallel moves, step `i` takes the one at `choices[i]` in order of cost.
    fn replay_choosing<S>(
        space: &S,
        states: Vec<State>,
        choices: &[usize],
    ) -> Result<Self, StopReason>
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
            let moves = successors.of(space, &path.states[step])?;
            let parallel = moves.filter(|(_, state, _)| canonical(space, state) == target);
            let by_cost =
                |a: &(_, _, S::Cost), b: &(_, _, S::Cost)| order(a.2.total(), b.2.total());
            let chosen = match choices.get(step) {
                None | Some(0) => parallel.min_by(by_cost),
                Some(&choice) => {
                    let mut parallel = Vec::from_iter(parallel);
                    let costs = parallel.iter().map(|edge| edge.2.total()).zip(0..).collect();
                    nth_cheapest(costs, choice).map(|position| parallel.swap_remove(position))
                }
            };
            let (action, state, cost) = chosen.ok_or(NO_SUCH_MOVE)?;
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

    /// Converts each state and each action.
    pub fn map<OtherState, OtherAction>(
        self,
        state: impl FnMut(State) -> OtherState,
        action: impl FnMut(Action) -> OtherAction,
    ) -> Path<OtherState, OtherAction, C> {
        let states = self.states.into_iter().map(state).collect();
        Path { states, actions: self.actions.into_iter().map(action).collect(), cost: self.cost }
    }

    /// The states, the actions and the cost, without cloning.
    pub fn into_parts(self) -> (Vec<State>, Vec<Action>, C) {
        (self.states, self.actions, self.cost)
    }
}

fn nth_cheapest<C: Cost>(mut costs: Vec<(C, usize)>, n: usize) -> Option<usize> {
    costs.sort_by(|a, b| order(a.0, b.0));
    costs.get(n).map(|entry| entry.1)
}

/// The representative of `state` under the space's symmetry.
#[inline]
pub(crate) fn canonical<S: StateSpace>(space: &S, state: &S::State) -> S::State {
    let mut state = state.clone();
    space.canonicalize(&mut state);
    state
}

/// Plays stored states from the one of `starts` that they begin at.
pub(crate) fn replay_from<S: StateSpace>(
    space: &S,
    starts: &[S::State],
    mut states: Vec<S::State>,
    choices: &[usize],
) -> Result<PathOf<S>, StopReason> {
    if let Some(first) = states.first_mut()
        && let Some(start) = starts.iter().find(|start| canonical(space, start) == *first)
    {
        *first = start.clone();
    }
    Path::replay_choosing(space, states, choices)
}
