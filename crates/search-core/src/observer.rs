//! Watching a search step by step.

use std::fmt;

use crate::debug::opaque_debug;
use crate::space::{CostOf, StateSpace};

/// Receives a search's events as they happen.
///
/// Pass one to [`Search::observe`](crate::Search::observe). With none, the code that reports
/// events is not compiled in.
pub trait Observer<S: StateSpace> {
    /// Whether to report events at all. It is `false` for `()`.
    const ACTIVE: bool = true;

    /// Called once for each event, in order.
    fn observe(&mut self, event: EventOf<'_, S>);
}

impl<S: StateSpace> Observer<S> for () {
    const ACTIVE: bool = false;

    #[inline]
    fn observe(&mut self, _: EventOf<'_, S>) {}
}

impl<S: StateSpace, O: Observer<S>> Observer<S> for &mut O {
    const ACTIVE: bool = O::ACTIVE;

    #[inline]
    fn observe(&mut self, event: EventOf<'_, S>) {
        O::observe(self, event);
    }
}

impl<S: StateSpace, O: Observer<S>> Observer<S> for Box<O> {
    const ACTIVE: bool = O::ACTIVE;

    #[inline]
    fn observe(&mut self, event: EventOf<'_, S>) {
        O::observe(self, event);
    }
}

/// An observer made from a closure by [`Search::on_event`](crate::Search::on_event).
#[derive(Clone)]
pub struct OnEvent<F>(pub(crate) F);

opaque_debug!(OnEvent<F>);

impl<S: StateSpace, F: FnMut(EventOf<'_, S>)> Observer<S> for OnEvent<F> {
    fn observe(&mut self, event: EventOf<'_, S>) {
        (self.0)(event);
    }
}

/// The [`Event`] type of the space `S`.
pub type EventOf<'a, S> = Event<'a, <S as StateSpace>::State, <S as StateSpace>::Action, CostOf<S>>;

/// One step of a search.
///
/// A successor's parent is the state last expanded on its side and not yet backtracked from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<'a, State, Action, C> {
    /// What happened.
    pub kind: EventKind,
    /// The state that it happened to.
    pub state: &'a State,
    /// The move that gave `state`, if it is a successor.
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
    /// A successor is beyond a bound or a limit, and is dropped. A beam also drops waiting states.
    Prune,
    /// A depth-first engine is done with the state, and steps back.
    Backtrack,
    /// Iterative deepening begins again from this start; `cost` is the new bound.
    Deepen,
    /// The two sides of a bidirectional search touch at the state; `cost` is the whole path's.
    Meet,
    /// The state is a goal. Branch-and-bound goes on to look for a cheaper one.
    Goal,
}

/// The direction in which a search moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// From the starts, along moves.
    Forward,
    /// From the goals, against moves.
    Backward,
}

impl<'a, State, Action, C> Event<'a, State, Action, C> {
    pub(crate) fn new(kind: EventKind, state: &'a State, cost: C) -> Self {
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

    pub(crate) fn by(self, action: Option<&'a Action>) -> Self {
        Self { action, ..self }
    }

    pub(crate) fn on(self, side: Side) -> Self {
        Self { side, ..self }
    }

    pub(crate) fn ranked(self, priority: C, estimate: C) -> Self {
        Self { priority: Some(priority), estimate: Some(estimate), ..self }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
