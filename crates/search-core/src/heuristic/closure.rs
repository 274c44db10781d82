//! Lets a closure be used wherever a [`Heuristic`] is expected.
//!
//! A closure cannot implement `Heuristic` directly, because that implementation would overlap the one for references. So
//! each function that takes a heuristic wraps its argument in [`Given`], and the compiler infers which kind it is.

use std::marker::PhantomData;

use super::pointers::forward;
use super::{Candidate, Heuristic, Incremental};
use crate::debug::opaque_debug;
use crate::report::Guarantee;
use crate::space::{CostOf, InPlace, StateSpace};

/// The kind of a heuristic that is given as a value which implements [`Heuristic`].
#[derive(Clone, Copy, Debug)]
pub enum Value {}

/// The kind of a heuristic that is given as a closure from a state to a cost.
#[derive(Clone, Copy, Debug)]
pub enum Closure {}

/// A heuristic as it was given: either a [`Value`] or a [`Closure`]. The compiler infers `Kind`.
#[derive(Clone, Copy)]
pub struct Given<H, Kind = Value>(H, PhantomData<Kind>);

opaque_debug!(Given<H, Kind>);

impl<H, Kind> Given<H, Kind> {
    /// Wraps a closure or a [`Heuristic`]. Call this if a function of your own should accept both.
    pub fn new(heuristic: H) -> Self {
        Self(heuristic, PhantomData)
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> CostOf<S>> Heuristic<S> for Given<F, Closure> {
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> CostOf<S> {
        self.0(state)
    }
}

forward!(Given<H, Value>, [], |given| &given.0);

/// Turns a closure into a value that implements [`Heuristic`].
///
/// Engines accept a plain closure too. Use this function to declare that the closure is
/// [consistent](FromFn::consistent), or to call the methods of `Heuristic` yourself.
pub fn from_fn<State, C, F: Fn(&State) -> C>(estimate: F) -> FromFn<F> {
    FromFn { estimate, consistent: false }
}

/// The heuristic that [`from_fn`] returns.
#[derive(Clone, Copy)]
pub struct FromFn<F> {
    estimate: F,
    consistent: bool,
}

opaque_debug!(FromFn<F>);

impl<F> FromFn<F> {
    /// Declares that no move lowers the estimate by more than the move costs.
    #[must_use]
    pub fn consistent(self) -> Self {
        Self { consistent: true, ..self }
    }
}

impl<S: StateSpace, F: Fn(&S::State) -> CostOf<S>> Heuristic<S> for FromFn<F> {
    #[inline]
    fn estimate(&self, _: &S, state: &S::State) -> CostOf<S> {
        (self.estimate)(state)
    }

    fn is_consistent(&self, _: &S) -> bool {
        self.consistent
    }
}
