//! A space put together from parts: its moves, a goal, a heuristic and predecessors.

use super::closures::{Bare, Closure, Moves, Named, NamedWeighted, Shape, Weighted};
use super::hooks::{WithEncoding, WithHeapBytes, WithRanks};
use super::{Packed, Reversible, delegate, delegate_hooks, packed, reversible};
use crate::cost::EdgeCost;
use crate::debug::opaque_debug;
use crate::heuristic::{self, FromFn, Heuristic};
use crate::pack::Pack;
use crate::space::{CostOf, Distance, Goals, Informed, Predecessors, Problem, Sink, StateSpace};

/// A space made of closures, or another space given a new goal or heuristic.
///
/// Begin with the constructor that matches what your closure returns for each move. Then add a goal, a heuristic and
/// any other parts, in any order.
///
/// | Constructor | Each move is |
/// |---|---|
/// | [`new`](Space::new) | `state` |
/// | [`weighted`](Space::weighted) | `(state, cost)` |
/// | [`named`](Space::named) | `(action, state)` |
/// | [`named_weighted`](Space::named_weighted) | `(action, state, cost)` |
///
/// ```
/// use search_core::prelude::*;
///
/// let space = Space::named(|&n: &u32| [("add one", n + 1), ("double", n * 2)]).goal(10);
/// let report = Search::new(&space, 2).run(Bfs::new());
/// assert_eq!(report.path().unwrap().actions(), ["double", "add one", "double"]);
/// ```
///
/// For a function whose result borrows the state, see [`borrowing`](crate::borrowing).
/// See also [`stateful`](crate::stateful) and [`fallible`](crate::fallible).
#[derive(Clone, Debug)]
#[must_use]
pub struct Space<S, G = NoGoal, H = Inherited, P = Inherited> {
    moves: S,
    goal: G,
    heuristic: H,
    predecessors: P,
}

#[derive(Clone, Debug)]
pub struct NoGoal;

/// Stands for a part that was not given. If the inner space has that part, it is used.
#[derive(Clone, Debug)]
pub struct Inherited;

#[derive(Clone, Debug)]
pub struct GoalState<State>(State);

#[derive(Clone)]
pub struct GoalTest<F>(F);

opaque_debug!(GoalTest<F>);

/// Gives `space` a single goal state. This is short for `Space::over(space).goal(goal)`.
///
/// One map can serve many goals in this way. If the space implements [`Distance`], the distance to the goal is the
/// heuristic.
pub fn with_goal<S: StateSpace>(space: S, goal: S::State) -> WithGoal<S> {
    Space::over(space).goal(goal)
}

/// The space that [`with_goal`] returns.
pub type WithGoal<S> = Space<S, GoalState<<S as StateSpace>::State>>;

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident: $shape:ident<$($parameter:ident $(: $bound:ident)?),*> = $item:ty;)*) => {$(
        impl<State: Clone + Eq + std::hash::Hash, $($parameter $(: $bound)?,)* F> Space<Closure<$shape<State, $($parameter),*>, F>> {
            $(#[$doc])*
            pub fn $name<M: Moves<Item = $item>>(successors: F) -> Self
            where
                F: Fn(&State) -> M,
            {
                Space::over(Closure::new(successors))
            }
        }
    )*};
}

constructors! {
    /// Creates a space from a closure that lists successor states. Every move costs [`Unit`](crate::Unit).
    new: Bare<> = State;
    /// Creates a space from a closure that lists `(state, cost)` pairs.
    weighted: Weighted<C: EdgeCost> = (State, C);
    /// Creates a space from a closure that lists `(action, state)` pairs. Every move costs [`Unit`](crate::Unit).
    named: Named<A> = (A, State);
    /// Creates a space from a closure that lists `(action, state, cost)` triples.
    named_weighted: NamedWeighted<A, C: EdgeCost> = (A, State, C);
}

impl<S: StateSpace> Space<S> {
    /// Takes the moves of `space`, and ignores its goal and heuristic. Pass `&space` to borrow it.
    pub fn over(space: S) -> Self {
        Self { moves: space, goal: NoGoal, heuristic: Inherited, predecessors: Inherited }
    }
}

impl<S: StateSpace, G, H, P> Space<S, G, H, P> {
    /// Makes this state the only goal. If a symmetry maps other states to it, use [`goal_where`](Self::goal_where) to
    /// accept them all.
    pub fn goal(self, goal: S::State) -> Space<S, GoalState<S::State>, H, P> {
        let Self { moves, heuristic, predecessors, .. } = self;
        Space { moves, goal: GoalState(goal), heuristic, predecessors }
    }

    /// Makes every state that passes `test` a goal.
    pub fn goal_where<F: Fn(&S::State) -> bool>(self, test: F) -> Space<S, GoalTest<F>, H, P> {
        let Self { moves, heuristic, predecessors, .. } = self;
        Space { moves, goal: GoalTest(test), heuristic, predecessors }
    }

    /// Gives the problem a heuristic, which estimates the cost to the goal. For optimal paths it must never
    /// overestimate.
    pub fn heuristic<F: Fn(&S::State) -> CostOf<S>>(
        self,
        estimate: F,
    ) -> Space<S, G, FromFn<F>, P> {
        let Self { moves, goal, predecessors, .. } = self;
        Space { moves, goal, heuristic: heuristic::from_fn(estimate), predecessors }
    }

    /// Stores the states as bits, as [`packed`] does. This replaces any ranks or encoding that were given before.
    pub fn packed(self) -> Space<Packed<S>, G, H, P>
    where
        S::State: Pack,
    {
        self.wrap(packed)
    }

    /// Declares that every move can be undone by another move, as [`reversible`] does. The space then has predecessors.
    pub fn reversible(self) -> Space<Reversible<S>, G, H, P> {
        self.wrap(reversible)
    }

    fn wrap<Outer>(self, wrap: impl FnOnce(S) -> Outer) -> Space<Outer, G, H, P> {
        let Self { moves, goal, heuristic, predecessors } = self;
        Space { moves: wrap(moves), goal, heuristic, predecessors }
    }
}

impl<S: StateSpace, G, H, P> Space<S, G, H, P> {
    /// Numbers the states below `count`, which makes the space [`Ranked`](crate::Ranked).
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let clock = Space::new(|&hour: &u8| [hour % 12 + 1]).ranked(12, |&hour| u64::from(hour - 1), |rank| rank as u8 + 1);
    /// assert_eq!(Search::new(&clock, 1).dense_census().total(), 12);
    /// ```
    pub fn ranked<R, U>(self, count: u64, rank: R, unrank: U) -> Space<WithRanks<S, R, U>, G, H, P>
    where
        R: Fn(&S::State) -> u64,
        U: Fn(u64) -> S::State,
    {
        self.wrap(|space| WithRanks { space, count, rank, unrank })
    }

    /// Writes each state as `length` bytes, which makes the space [`Encoded`](crate::Encoded).
    pub fn encoded<E, D>(
        self,
        length: usize,
        encode: E,
        decode: D,
    ) -> Space<WithEncoding<S, E, D>, G, H, P>
    where
        E: Fn(&S::State, &mut [u8]),
        D: Fn(&[u8]) -> S::State,
    {
        self.wrap(|space| WithEncoding { space, length, encode, decode })
    }

    /// Counts the bytes that a state owns on the heap, as [`StateSpace::heap_bytes`] does.
    pub fn with_heap_bytes<F: Fn(&S::State) -> usize>(
        self,
        count: F,
    ) -> Space<WithHeapBytes<S, F>, G, H, P> {
        self.wrap(|space| WithHeapBytes { space, count })
    }
}

impl<S, G, F, P> Space<S, G, FromFn<F>, P> {
    /// Declares that no move lowers the heuristic by more than the move costs.
    pub fn consistent(self) -> Self {
        Self { heuristic: self.heuristic.consistent(), ..self }
    }
}

/// A space that was made from a closure, and may since have been wrapped.
pub trait FromClosure {
    type Shape: Shape;
}

impl<Sh: Shape, F> FromClosure for Closure<Sh, F> {
    type Shape = Sh;
}

macro_rules! from_closures {
    ($($wrapper:ident<$($parameter:ident),*>),*) => {$(
        impl<S: FromClosure, $($parameter),*> FromClosure for $wrapper<S, $($parameter),*> {
            type Shape = S::Shape;
        }
    )*};
}
from_closures!(Packed<>, Reversible<>, WithRanks<R, U>, WithEncoding<E, D>, WithHeapBytes<F>);

impl<Sh: Shape, S: FromClosure<Shape = Sh>, G, H, P> Space<S, G, H, P> {
    /// Lists the moves into a state, in the same form as the moves out of it.
    pub fn predecessors<Back, M>(self, predecessors: Back) -> Space<S, G, H, Closure<Sh, Back>>
    where
        Back: Fn(&Sh::State) -> M,
        M: Moves<Item = Sh::Item>,
    {
        let Self { moves, goal, heuristic, .. } = self;
        Space { moves, goal, heuristic, predecessors: Closure::new(predecessors) }
    }
}

impl<S, G, H, P> Space<S, G, H, P> {
    /// Returns the space that this one was made from.
    pub fn inner(&self) -> &S {
        &self.moves
    }
}

impl<S: StateSpace, G, H, P> StateSpace for Space<S, G, H, P> {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    #[inline(always)]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.moves.successors(state, &mut out.adapt(Sink::push));
    }

    delegate_hooks!([self => &self.moves]: packing, canonicalize, heap_bytes, is_reversible, is_tree, separates, refusals);
}

/// A way to say which states are goals.
#[diagnostic::on_unimplemented(
    message = "this `Space` has no goal",
    note = "call `.goal(state)` or `.goal_where(test)` on it"
)]
pub trait Goal<State> {
    fn contains(&self, state: &State) -> bool;

    /// Returns the goal, if there is just one.
    fn only(&self) -> Option<&State> {
        None
    }
}

impl<State: Eq> Goal<State> for GoalState<State> {
    #[inline]
    fn contains(&self, state: &State) -> bool {
        self.0 == *state
    }

    fn only(&self) -> Option<&State> {
        Some(&self.0)
    }
}

impl<State, F: Fn(&State) -> bool> Goal<State> for GoalTest<F> {
    #[inline]
    fn contains(&self, state: &State) -> bool {
        (self.0)(state)
    }
}

impl<S: StateSpace, G: Goal<S::State>, H, P> Problem for Space<S, G, H, P> {
    #[inline]
    fn is_goal(&self, state: &S::State) -> bool {
        self.goal.contains(state)
    }

    fn is_unsolvable(&self, start: &S::State) -> bool {
        self.goal.only().is_some_and(|goal| self.moves.separates(start, goal))
    }
}

impl<S: StateSpace, H, P> Goals for Space<S, GoalState<S::State>, H, P> {
    fn goals(&self) -> impl IntoIterator<Item = S::State> {
        [self.goal.0.clone()]
    }
}

impl<S: StateSpace, G: Goal<S::State>, F: Fn(&S::State) -> CostOf<S>, P> Informed
    for Space<S, G, FromFn<F>, P>
{
    #[inline]
    fn estimate(&self, state: &S::State) -> CostOf<S> {
        self.heuristic.estimate(&self.moves, state)
    }

    fn is_consistent(&self) -> bool {
        self.heuristic.is_consistent(&self.moves)
    }
}

impl<S: Distance, P> Informed for Space<S, GoalState<S::State>, Inherited, P> {
    #[inline]
    fn estimate(&self, state: &S::State) -> CostOf<S> {
        self.moves.distance(state, &self.goal.0)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

impl<S: Predecessors, G, H> Predecessors for Space<S, G, H, Inherited> {
    #[inline]
    fn predecessors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.moves.predecessors(state, &mut out.adapt(Sink::push));
    }
}

impl<S: StateSpace, G, H, Sh, Back> Predecessors for Space<S, G, H, Closure<Sh, Back>>
where
    Closure<Sh, Back>: StateSpace<State = S::State, Action = S::Action, Cost = S::Cost>,
{
    #[inline]
    fn predecessors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.predecessors.successors(state, &mut out.adapt(Sink::push));
    }
}

delegate!([G, H, P] Space<S, G, H, P>, [self => &self.moves]: Distance, Ranked, Encoded);
