//! Where a space puts its successors.

use std::marker::PhantomData;

use super::{BoxedError, StateSpace};
use crate::debug::opaque_debug;
use crate::stop::SpaceError;

pub(crate) mod sealed {
    pub trait Sealed {
        /// Returns whether the sink uses the actions that it is given.
        #[inline]
        fn wants_actions(&self) -> bool {
            true
        }
    }
}

/// Receives the moves from one state.
///
/// No engine calls the space from inside these methods, so a space may hold a `RefCell` borrow
/// while it pushes. To call [`StateSpace::successors`] yourself, use [`Successors`].
pub trait Sink<S: StateSpace>: sealed::Sealed + Sized {
    /// Adds the move `action`, which leads to `state` at `cost`.
    fn push(&mut self, action: S::Action, state: S::State, cost: S::Cost);

    /// Reports that the moves could not all be listed. The search stops and returns the error.
    fn fail(&mut self, error: impl Into<BoxedError>);

    /// Returns a sink for a space that `S` wraps. Each move of the inner space is passed to `relay`, which can push it
    /// into this sink, change it first, or drop it. Failures are forwarded unchanged.
    #[inline]
    fn adapt<Inner: StateSpace>(
        &mut self,
        relay: impl FnMut(&mut Self, Inner::Action, Inner::State, Inner::Cost),
    ) -> impl Sink<Inner> {
        Relay { outer: self, relay, space: PhantomData::<S> }
    }
}

struct Relay<'a, S, Outer, F> {
    outer: &'a mut Outer,
    relay: F,
    space: PhantomData<S>,
}

impl<S, Outer: sealed::Sealed, F> sealed::Sealed for Relay<'_, S, Outer, F> {
    #[inline]
    fn wants_actions(&self) -> bool {
        self.outer.wants_actions()
    }
}

impl<S, Outer, Inner, F> Sink<Inner> for Relay<'_, S, Outer, F>
where
    S: StateSpace,
    Outer: Sink<S>,
    Inner: StateSpace,
    F: FnMut(&mut Outer, Inner::Action, Inner::State, Inner::Cost),
{
    #[inline]
    fn push(&mut self, action: Inner::Action, state: Inner::State, cost: Inner::Cost) {
        (self.relay)(self.outer, action, state, cost);
    }

    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.outer.fail(error);
    }
}

/// A move as `(action, state, cost)`.
pub(super) type Move<S> =
    (<S as StateSpace>::Action, <S as StateSpace>::State, <S as StateSpace>::Cost);

/// A reusable sink that collects moves, for an algorithm or a test of your own.
///
/// ```
/// # use search_core::{Successors, prelude::*};
/// # struct Doubling;
/// # impl StateSpace for Doubling {
/// #     type State = u32; type Action = (); type Cost = Unit;
/// #     fn successors(&self, n: &u32, out: &mut impl Sink<Self>) { out.push((), n * 2, Unit) }
/// # }
/// let mut successors = Successors::new();
/// let moves: Vec<_> = successors.of(&Doubling, &21)?.collect();
/// assert_eq!(moves, [((), 42, Unit)]);
/// # Ok::<(), search_core::SpaceError>(())
/// ```
pub struct Successors<S: StateSpace> {
    moves: Vec<Move<S>>,
    error: Option<SpaceError>,
}

impl<S: StateSpace> Successors<S> {
    /// Creates an empty buffer.
    pub fn new() -> Self {
        Self { moves: Vec::new(), error: None }
    }

    /// Returns the moves from `state`, each as `(action, successor, cost)`.
    ///
    /// # Errors
    /// Returns the error that the space passed to [`Sink::fail`].
    pub fn of<'s>(
        &'s mut self,
        space: &S,
        state: &S::State,
    ) -> Result<impl ExactSizeIterator<Item = Move<S>> + DoubleEndedIterator + use<'s, S>, SpaceError>
    {
        space.successors(state, self);
        self.take()
    }

    pub(super) fn take(&mut self) -> Result<std::vec::Drain<'_, Move<S>>, SpaceError> {
        let moves = self.moves.drain(..);
        self.error.take().map_or(Ok(moves), Err)
    }
}

impl<S: StateSpace> Default for Successors<S> {
    fn default() -> Self {
        Self::new()
    }
}

opaque_debug!(Successors<S: StateSpace>);

impl<S: StateSpace> sealed::Sealed for Successors<S> {}

impl<S: StateSpace> Sink<S> for Successors<S> {
    #[inline]
    fn push(&mut self, action: S::Action, state: S::State, cost: S::Cost) {
        self.moves.push((action, state, cost));
    }

    fn fail(&mut self, error: impl Into<BoxedError>) {
        self.error.get_or_insert_with(|| SpaceError::new(error));
    }
}
