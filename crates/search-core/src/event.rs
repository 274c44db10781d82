//! The events that a search reports to an observer.

use std::fmt;

use crate::space::{CostOf, StateSpace};

/// The [`Event`] type of the space `S`.
pub type EventOf<'a, S> = Event<'a, <S as StateSpace>::State, <S as StateSpace>::Action, CostOf<S>>;

/// One step of a search.
///
/// The parent of a successor is the state that was most recently expanded on the same side, ignoring states that the
/// search has backtracked from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<'a, State, Action, C> {
    /// What happened.
    pub kind: EventKind,
    /// The state that it happened to.
    pub state: &'a State,
    /// The move that led to `state`, if it is a successor.
    pub action: Option<&'a Action>,
    /// The cost of the path by which `state` was just reached: *g*.
    pub cost: C,
    /// The heuristic's estimate for `state`, if the engine computed one: *h*.
    pub estimate: Option<C>,
    /// What the engine orders or bounds states by, if anything: *f*.
    pub priority: Option<C>,
    /// Which half of a bidirectional search this is.
    pub side: Side,
}

/// What an [`Event`] reports.
///
/// Each generated successor gives one of `Generate`, `Improve`, `Duplicate` and `Prune`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A start (or, on the backward side, a goal) joins the frontier.
    Start,
    /// The state leaves the frontier, and its successors follow.
    Expand,
    /// A new successor joins the frontier.
    Generate,
    /// A known state is reached more cheaply, and takes a new place in the frontier.
    Improve,
    /// A successor is already known, or on the current path, and is dropped.
    Duplicate,
    /// A successor is beyond a bound or a limit, and is dropped. An engine may also drop a waiting state.
    Prune,
    /// A depth-first engine has finished with the state, and returns to its parent.
    Backtrack,
    /// Iterative deepening begins again from this start; `cost` is the new bound.
    Deepen,
    /// The two sides of a bidirectional search meet at the state. `cost` is the cost of the whole path.
    Meet,
    /// The state is a goal. An anytime engine goes on to look for a cheaper one.
    Goal,
}

/// The direction in which a search moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The search begins at the starts and follows moves.
    #[default]
    Forward,
    /// The search begins at the goals and follows moves in reverse.
    Backward,
}

impl Side {
    /// Returns the other side.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

impl<'a, State, Action, C> Event<'a, State, Action, C> {
    /// Returns the same event with another state.
    pub fn with_state<Other>(self, state: &'a Other) -> Event<'a, Other, Action, C> {
        let Self { kind, action, cost, estimate, priority, side, .. } = self;
        Event { kind, state, action, cost, estimate, priority, side }
    }

    /// Returns the same event with another action.
    pub fn with_action<Other>(self, action: Option<&'a Other>) -> Event<'a, State, Other, C> {
        let Self { kind, state, cost, estimate, priority, side, .. } = self;
        Event { kind, state, action, cost, estimate, priority, side }
    }

    /// Creates an event on the forward side, with no action, estimate or priority. Use it to feed an observer from a
    /// search that does not run on the kernel.
    pub fn new(kind: EventKind, state: &'a State, cost: C) -> Self {
        Self {
            kind,
            state,
            action: None,
            cost,
            estimate: None,
            priority: None,
            side: Side::Forward,
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
