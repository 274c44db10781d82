//! The sink that a space pushes its successors into during a search.

use crate::cost::{Cost, EdgeCost};
use crate::runtime::{Meter, bytes_of};
use crate::space::{BoxedError, CostOf, SealedSink, Sink, StateSpace};
use crate::stop::{SpaceError, StopReason};
use crate::store::{Id, Registry};

/// A move from a stored state.
pub(crate) struct Edge<State, C> {
    /// This is `None` once the state has moved into the registry.
    pub state: Option<State>,
    /// The state's hash, or its rank in a dense store. It is valid only after `Batch::compute_keys`.
    pub key: u64,
    pub step: C,
    pub parent: Id,
}

type EdgeOf<S> = Edge<<S as StateSpace>::State, CostOf<S>>;

/// Recognises some duplicates as they are pushed. It must not call the space.
pub(crate) trait Filter<S: StateSpace> {
    /// Whether the answer takes only a cycle or two. An edge that is ruled out is then written anyway, and overwritten by
    /// the next, because that is cheaper than a branch that is hard to predict.
    const IS_QUICK: bool = false;

    fn rules_out(&self, state: &S::State, step: CostOf<S>) -> bool;
}

/// Rules out the move that leads straight back to the parent's own parent, which can never give a better path.
pub(crate) struct MoveBack<'a, State>(pub Option<&'a State>);

impl<'a, State> MoveBack<'a, State> {
    /// Returns the filter for the children of `parent`. It rules nothing out for a start, or if the states are packed.
    #[inline(always)]
    pub fn from<C>(registry: &'a Registry<State, C>, parent: Id) -> Self {
        Self(registry.states.get(registry.nodes.parent(parent) as usize))
    }
}

impl<S: StateSpace> Filter<S> for MoveBack<'_, S::State> {
    #[inline(always)]
    fn rules_out(&self, state: &S::State, step: CostOf<S>) -> bool {
        self.0 == Some(state) && step.is_valid()
    }
}

/// Rules out the moves for which a closure returns `true`.
///
/// Each closure gives the sink a type of its own. `successors` is then compiled for a single caller, and is inlined there.
pub(super) struct RejectIf<F, const IS_QUICK: bool>(pub F);

impl<S: StateSpace, F: Fn(&S::State, CostOf<S>) -> bool, const IS_QUICK: bool> Filter<S>
    for RejectIf<F, IS_QUICK>
{
    const IS_QUICK: bool = IS_QUICK;

    #[inline(always)]
    fn rules_out(&self, state: &S::State, step: CostOf<S>) -> bool {
        self.0(state, step)
    }
}

pub(crate) struct Collector<'a, 'o, S: StateSpace, F> {
    /// The next edge goes to `room[end]`.
    pub(super) room: &'a mut [EdgeOf<S>],
    pub(super) end: usize,
    /// The number of moves pushed, including those that were ruled out.
    pub(super) listed: u64,
    pub(super) parent: Id,
    pub(super) filter: F,
    pub(super) slow_path: &'a mut SlowPath<'o, S>,
}

impl<S: StateSpace, F> SealedSink for Collector<'_, '_, S, F> {
    #[inline]
    fn wants_actions(&self) -> bool {
        self.slow_path.wants_actions()
    }
}

impl<S: StateSpace, F: Filter<S>> Sink<S> for Collector<'_, '_, S, F> {
    #[inline(always)]
    fn push(&mut self, action: S::Action, state: S::State, cost: S::Cost) {
        self.listed += 1;
        let is_ruled_out = self.filter.rules_out(&state, cost.total());
        if is_ruled_out && !F::IS_QUICK {
            return;
        }
        match self.room.get_mut(self.end) {
            Some(slot) => {
                (slot.state, slot.step, slot.parent) = (Some(state), cost.total(), self.parent);
                self.end += usize::from(!is_ruled_out);
            }
            None => self.slow_path.push(action, state, cost.total(), self.parent),
        }
    }

    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.slow_path.fail(SpaceError::new(error).into());
    }
}

/// Handles the rare cases of a [`Collector`]: moves that do not fit, actions for an observer, and failures.
pub(crate) struct SlowPath<'a, S: StateSpace> {
    pub(super) meter: &'a mut Meter,
    actions: Option<&'a mut Vec<S::Action>>,
    /// The edges that did not fit, or the reason why the moves could not be listed.
    contents: Option<Box<Result<Vec<EdgeOf<S>>, StopReason>>>,
}

impl<'a, S: StateSpace> SlowPath<'a, S> {
    #[inline(always)]
    pub(super) fn new(meter: &'a mut Meter, actions: Option<&'a mut Vec<S::Action>>) -> Self {
        Self { meter, actions, contents: None }
    }

    #[inline(always)]
    pub(super) fn wants_actions(&self) -> bool {
        self.actions.is_some()
    }

    #[inline(always)]
    pub(super) fn is_used(&self) -> bool {
        self.contents.is_some()
    }

    #[cold]
    #[inline(never)]
    fn push(&mut self, action: S::Action, state: S::State, step: CostOf<S>, parent: Id) {
        let Ok(edges) = &mut **self.contents.get_or_insert_with(|| Box::new(Ok(Vec::new()))) else {
            return;
        };
        match self.meter.push(edges, Edge { state: Some(state), key: 0, step, parent }) {
            Ok(()) => self
                .actions
                .iter_mut()
                .zip([action])
                .for_each(|(actions, action)| actions.push(action)),
            Err(halt) => self.fail(self.meter.reason(halt)),
        }
    }

    /// Records why the moves could not be listed, unless there is an earlier reason.
    #[cold]
    pub(super) fn fail(&mut self, reason: StopReason) {
        if !matches!(self.contents.as_deref(), Some(Err(_))) {
            self.contents = Some(Box::new(Err(reason)));
        }
    }

    /// Takes the edges that did not fit. Returns `None` after a failure.
    pub(super) fn finish(&mut self) -> Option<Vec<EdgeOf<S>>> {
        let edges = self.contents.take_if(|contents| contents.is_ok())?.ok()?;
        self.meter.release(bytes_of(&edges));
        Some(edges)
    }

    /// Returns the reason why some moves could not be listed, if there is one.
    #[inline(always)]
    pub(super) fn into_failure(self) -> Option<StopReason> {
        self.contents.and_then(failure_in)
    }
}

#[cold]
#[inline(never)]
#[expect(clippy::boxed_local, reason = "the box is dropped here, away from the caller's loop")]
fn failure_in<T>(contents: Box<Result<T, StopReason>>) -> Option<StopReason> {
    contents.err()
}
