//! A sequence of moves, and how to rebuild it from the states that an engine stored.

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

/// A deserialized path whose lengths have not been checked yet.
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
    /// Builds the path through `states` in `space`, using the cheapest move at each step.
    ///
    /// Engines do not store actions, so they build their paths in this way. A search of your own can do the same.
    ///
    /// # Errors
    /// Returns [`StopReason::BrokenContract`] if `states` is empty or some step is not a move. Returns the matching
    /// reason if the space fails, or if a cost is invalid or overflows.
    pub fn replay<S>(space: &S, states: Vec<State>) -> Result<Self, StopReason>
    where
        S: StateSpace<State = State, Action = Action, Cost: EdgeCost<Total = C>>,
        State: Clone + Eq,
    {
        Self::replay_choosing(space, states, &[])
    }

    /// Like `replay`, but if several moves join two states, step `i` takes the move at position `choices[i]` in order
    /// of cost.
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
            // The state that the move really leads to may differ from the stored one by a symmetry, or in data that
            // `Eq` ignores.
            path.states[step + 1] = state;
        }
        Ok(path)
    }

    /// Returns every state from the start to the end. There is one more state than there are actions.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Returns the moves, in order.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Returns the sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Returns the last state.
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

    /// Returns the states, the actions and the cost, without cloning.
    pub fn into_parts(self) -> (Vec<State>, Vec<Action>, C) {
        (self.states, self.actions, self.cost)
    }
}

fn nth_cheapest<C: Cost>(mut costs: Vec<(C, usize)>, n: usize) -> Option<usize> {
    costs.sort_by(|a, b| order(a.0, b.0));
    costs.get(n).map(|entry| entry.1)
}

/// Returns the representative of `state` under the space's symmetry.
#[inline]
pub(crate) fn canonical<S: StateSpace>(space: &S, state: &S::State) -> S::State {
    let mut state = state.clone();
    space.canonicalize(&mut state);
    state
}

/// Replays stored states, beginning at the one of `starts` that matches the first state.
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
