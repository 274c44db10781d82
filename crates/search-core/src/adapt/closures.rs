//! A successor closure as a state space.

use std::cell::RefCell;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::cost::{EdgeCost, Unit};
use crate::debug::opaque_debug;
use crate::space::{BoxedError, Sink, StateSpace};

/// Adapts a closure that changes what it captures, such as a cache, for use in a [`Space`](crate::Space).
///
/// Unlike a space made from plain closures, the resulting space is not `Sync`.
///
/// ```
/// # use search_core::prelude::*;
/// let mut calls = 0;
/// let space = Space::new(stateful(|&n: &u32| {
///     calls += 1;
///     [n + 1]
/// }));
/// assert_eq!(Search::new(&space.goal(3), 0).run(Bfs::new()).cost(), Some(3));
/// assert!(calls >= 3);
/// ```
pub fn stateful<State, T>(closure: impl FnMut(&State) -> T) -> impl Fn(&State) -> T {
    let closure = RefCell::new(closure);
    move |state| closure.borrow_mut()(state)
}

/// Lets a successor closure return a `Result`. An error stops the search, and comes back in
/// [`StopReason::Failed`](crate::StopReason::Failed).
///
/// ```
/// # use search_core::prelude::*;
/// let space = Space::new(fallible(|&n: &u8| n.checked_mul(2).map(|n| [n]).ok_or("too large")));
/// let error = Search::new(&space.goal(3), 1).run(Bfs::new()).into_result().unwrap_err();
/// assert!(error.to_string().ends_with("too large"));
/// ```
pub fn fallible<State, I, E: Into<BoxedError>>(
    closure: impl Fn(&State) -> Result<I, E>,
) -> impl Fn(&State) -> Attempt<I, E> {
    move |state| Attempt(closure(state))
}

/// Adapts a successor function whose result borrows the state, for use in a [`Space`](crate::Space). The moves are
/// collected in a `Vec`.
///
/// ```
/// # use search_core::{borrowing, prelude::*};
/// fn shorter(word: &String) -> impl Iterator<Item = String> {
///     (0..word.len()).map(|at| format!("{}{}", &word[..at], &word[at + 1..]))
/// }
/// let space = Space::new(borrowing(shorter)).goal("sing".into());
/// assert_eq!(Search::new(&space, "starting".into()).run(Bfs::new()).cost(), Some(4));
/// ```
pub fn borrowing<State, Item>(
    function: impl for<'s> Borrowing<'s, State, Item>,
) -> impl Fn(&State) -> Vec<Item> {
    move |state| function.list(state)
}

/// A function that borrows a state for `'s`, and whose result may borrow from that state.
pub trait Borrowing<'s, State, Item, Implied = &'s State> {
    fn list(&self, state: &'s State) -> Vec<Item>;
}

impl<'s, State, F: Fn(&'s State) -> I, I: IntoIterator> Borrowing<'s, State, I::Item> for F {
    fn list(&self, state: &'s State) -> Vec<I::Item> {
        self(state).into_iter().collect()
    }
}

/// Wraps a `Result`. A plain `Result` is an iterator, so its error would look like an empty list of moves.
#[derive(Debug)]
pub struct Attempt<I, E>(Result<I, E>);

/// What a successor closure may return.
#[diagnostic::on_unimplemented(
    message = "a successor closure should return an array, a `Vec` or an iterator of moves, not `{Self}`",
    note = "wrap a closure that returns a `Result` in `fallible(…)`"
)]
pub trait Moves {
    type Item;
    fn into_moves(self) -> Result<impl IntoIterator<Item = Self::Item>, BoxedError>;
}

impl<I: IntoIterator> Moves for I {
    type Item = I::Item;

    #[inline]
    fn into_moves(self) -> Result<impl IntoIterator<Item = I::Item>, BoxedError> {
        Ok(self)
    }
}

impl<I: IntoIterator, E: Into<BoxedError>> Moves for Attempt<I, E> {
    type Item = I::Item;

    #[inline]
    fn into_moves(self) -> Result<impl IntoIterator<Item = I::Item>, BoxedError> {
        self.0.map_err(Into::into)
    }
}

/// Describes whether a closure returns an action, a cost, both or neither with each state.
pub trait Shape {
    type State: Clone + Eq + Hash;
    type Action;
    type Cost: EdgeCost;
    type Item;
    fn split(item: Self::Item) -> (Self::Action, Self::State, Self::Cost);
}

macro_rules! shapes {
    ($($shape:ident<$($name:ident $(: $bound:ident)?),*> = $item:ty, $pattern:pat => ($action:ty, $cost:ty) $split:expr;)*) => {$(
        pub struct $shape<State, $($name),*>(PhantomData<fn(State) -> $item>);

        impl<State: Clone + Eq + Hash, $($name $(: $bound)?),*> Shape for $shape<State, $($name),*> {
            type State = State;
            type Action = $action;
            type Cost = $cost;
            type Item = $item;

            #[inline]
            fn split($pattern: $item) -> ($action, State, $cost) {
                $split
            }
        }
    )*};
}

shapes! {
    Bare<> = State, state => ((), Unit) ((), state, Unit);
    Weighted<C: EdgeCost> = (State, C), (state, cost) => ((), C) ((), state, cost);
    Named<A> = (A, State), (action, state) => (A, Unit) (action, state, Unit);
    NamedWeighted<A, C: EdgeCost> = (A, State, C), item => (A, C) item;
}

/// The space whose moves a closure lists.
pub struct Closure<Sh, F>(F, PhantomData<Sh>);

impl<Sh, F> Closure<Sh, F> {
    pub(super) fn new(moves: F) -> Self {
        Self(moves, PhantomData)
    }
}

impl<Sh, F: Clone> Clone for Closure<Sh, F> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<Sh: Shape, F: Fn(&Sh::State) -> M, M: Moves<Item = Sh::Item>> StateSpace for Closure<Sh, F> {
    type State = Sh::State;
    type Action = Sh::Action;
    type Cost = Sh::Cost;

    #[inline]
    fn successors(&self, state: &Sh::State, out: &mut impl Sink<Self>) {
        match (self.0)(state).into_moves() {
            Ok(moves) => moves
                .into_iter()
                .map(Sh::split)
                .for_each(|(action, next, cost)| out.push(action, next, cost)),
            Err(error) => out.fail(error),
        }
    }
}

opaque_debug!(Closure<Sh, F>);
