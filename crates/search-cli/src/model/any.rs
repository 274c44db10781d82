//! A problem whose state and action types are hidden.
//!
//! Most of the command's work is not performance-critical: choosing an algorithm, checking, recording and printing. That
//! code is written for [`AnySpace`], so it is compiled once for each cost type and not once for each puzzle. The searches
//! themselves run on the puzzle's own types.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use search_core::{
    EdgeCost, Goals, Predecessors, Problem, Refusal, Sink, SpaceError, StateSpace, Successors,
};

use super::bounds::Shareable;

/// The type of a move's cost in a problem that the command accepts.
pub trait AnyCost: EdgeCost + 'static {}

impl<C: EdgeCost + 'static> AnyCost for C {}

/// A state of any type.
#[derive(Clone)]
pub struct AnyState(Arc<dyn DynState>);

trait DynState: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash + Send + Sync> DynState for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl AnyState {
    #[inline(never)]
    pub fn new(state: impl Any + Eq + Hash + Send + Sync) -> Self {
        Self(Arc::new(state))
    }

    pub fn get<T: Any>(&self) -> &T {
        downcast(&*self.0)
    }
}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for AnyState {}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash_into(hasher);
    }
}

/// An action of any type.
pub enum AnyAction {
    Value(Box<dyn Any>),
    /// The action of an event. An event only borrows its action, which cannot be cloned, so it is converted to text.
    Text(String),
}

impl AnyAction {
    #[inline(never)]
    pub(super) fn new(action: impl Any) -> Self {
        Self::Value(Box::new(action))
    }
}

/// Recovers the type of a value. Panics if `T` is wrong, which would be a bug in this crate.
pub(super) fn downcast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a model is given only values of its own problem")
}

pub(super) type Moves<C> = Result<Vec<(AnyAction, AnyState, C)>, SpaceError>;

/// A problem of any type whose moves cost `C`.
pub struct AnySpace<C> {
    problem: Box<dyn DynProblem<C>>,
    /// This is `None` unless the problem implements [`Predecessors`].
    pub(super) predecessors: Option<fn(&Self, &AnyState) -> Moves<C>>,
    /// This is `None` unless the problem implements [`Goals`].
    pub(super) goals: Option<ListGoals<C>>,
}

type ListGoals<C> = for<'a> fn(&'a AnySpace<C>) -> Box<dyn Iterator<Item = AnyState> + 'a>;

/// A dyn-compatible form of [`Problem`].
trait DynProblem<C>: Any + Send + Sync {
    fn successors(&self, state: &AnyState) -> Moves<C>;
    fn canonicalize(&self, state: &mut AnyState);
    fn heap_bytes(&self, state: &AnyState) -> usize;
    fn is_reversible(&self) -> bool;
    fn is_tree(&self) -> bool;
    fn refusals(&self, state: &AnyState) -> Vec<Refusal<AnyState, AnyAction>>;
    fn is_goal(&self, state: &AnyState) -> bool;
    fn is_unsolvable(&self, state: &AnyState) -> bool;
    fn check_bounds(&self, state: &AnyState) -> Result<(), String>;
}

impl<W: Shareable> DynProblem<W::Cost> for W {
    fn successors(&self, state: &AnyState) -> Moves<W::Cost> {
        Ok(hide_moves::<W>(&mut Successors::new().of(self, state.get())?))
    }

    fn canonicalize(&self, state: &mut AnyState) {
        let mut representative = state.get::<W::State>().clone();
        StateSpace::canonicalize(self, &mut representative);
        if representative != *state.get() {
            *state = AnyState::new(representative);
        }
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        match StateSpace::heap_bytes(self, state.get()) {
            // Returning 0 makes the caller estimate the size from the bytes that the state passes to a hasher.
            0 if std::mem::needs_drop::<W::State>() => 0,
            bytes => bytes + size_of::<(W::State, [usize; 2])>(),
        }
    }

    fn is_reversible(&self) -> bool {
        StateSpace::is_reversible(self)
    }

    fn is_tree(&self) -> bool {
        StateSpace::is_tree(self)
    }

    fn refusals(&self, state: &AnyState) -> Vec<Refusal<AnyState, AnyAction>> {
        let mut hidden = Vec::new();
        for Refusal { action, state, reason } in StateSpace::refusals(self, state.get()) {
            hidden.push(Refusal {
                action: AnyAction::new(action),
                state: state.map(AnyState::new),
                reason,
            });
        }
        hidden
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        Problem::is_goal(self, state.get())
    }

    fn is_unsolvable(&self, state: &AnyState) -> bool {
        Problem::is_unsolvable(self, state.get())
    }

    fn check_bounds(&self, state: &AnyState) -> Result<(), String> {
        W::PACKING.map_or(Ok(()), |packing| {
            packing.check(state.get()).map_err(|reason| reason.to_string())
        })
    }
}

#[inline(never)]
pub(super) fn hide_moves<W: Shareable>(
    moves: &mut dyn Iterator<Item = (W::Action, W::State, W::Cost)>,
) -> Vec<(AnyAction, AnyState, W::Cost)> {
    let mut hidden = Vec::new();
    for (action, state, cost) in moves {
        hidden.push((AnyAction::new(action), AnyState::new(state), cost));
    }
    hidden
}

impl<C: AnyCost> AnySpace<C> {
    pub(super) fn new(problem: impl Shareable<Cost = C>) -> Self {
        Self { problem: Box::new(problem), predecessors: None, goals: None }
    }

    pub fn get<W: Any>(&self) -> &W {
        downcast(&*self.problem)
    }

    pub(super) fn problem_type(&self) -> TypeId {
        (&*self.problem as &dyn Any).type_id()
    }

    /// Returns an error if the state breaks the bounds that its type declares.
    pub(super) fn check_bounds(&self, state: &AnyState) -> Result<(), String> {
        self.problem.check_bounds(state)
    }

    /// Returns whether a search can run backward from the goals.
    pub(super) fn goes_backward(&self) -> bool {
        self.predecessors.is_some() && self.goals.is_some()
    }

    fn push_all(moves: Moves<C>, out: &mut impl Sink<Self>) {
        match moves {
            Ok(moves) => {
                moves.into_iter().for_each(|(action, state, cost)| out.push(action, state, cost))
            }
            Err(error) => out.fail(error),
        }
    }
}

impl<C: AnyCost> StateSpace for AnySpace<C> {
    type State = AnyState;
    type Action = AnyAction;
    type Cost = C;

    fn successors(&self, state: &AnyState, out: &mut impl Sink<Self>) {
        Self::push_all(DynProblem::successors(&*self.problem, state), out);
    }

    fn canonicalize(&self, state: &mut AnyState) {
        DynProblem::canonicalize(&*self.problem, state);
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        DynProblem::heap_bytes(&*self.problem, state)
    }

    fn is_reversible(&self) -> bool {
        DynProblem::is_reversible(&*self.problem)
    }

    fn is_tree(&self) -> bool {
        DynProblem::is_tree(&*self.problem)
    }

    fn refusals(&self, state: &AnyState) -> Vec<Refusal<AnyState, AnyAction>> {
        DynProblem::refusals(&*self.problem, state)
    }
}

impl<C: AnyCost> Problem for AnySpace<C> {
    fn is_goal(&self, state: &AnyState) -> bool {
        DynProblem::is_goal(&*self.problem, state)
    }

    fn is_unsolvable(&self, state: &AnyState) -> bool {
        DynProblem::is_unsolvable(&*self.problem, state)
    }
}

impl<C: AnyCost> Predecessors for AnySpace<C> {
    fn predecessors(&self, state: &AnyState, out: &mut impl Sink<Self>) {
        match self.predecessors {
            Some(list) => Self::push_all(list(self, state), out),
            None => out.fail("the problem has no predecessors"),
        }
    }
}

impl<C: AnyCost> Goals for AnySpace<C> {
    fn goals(&self) -> impl IntoIterator<Item = AnyState> {
        self.goals.into_iter().flat_map(|list| list(self))
    }
}
