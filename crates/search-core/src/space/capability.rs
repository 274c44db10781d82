//! Opt-in abilities of a space. Each engine names the ones that it needs.

use super::sink::Move;
use super::{CostOf, Problem, Sink, StateSpace, Successors};
use crate::stop::{SpaceError, StopReason};

/// A problem with a heuristic of its own, which informed engines use unless given another.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic",
    note = "implement `Informed` for it, pass one with `.heuristic(…)`, or use `Dijkstra`"
)]
pub trait Informed: Problem {
    /// An estimate of the cost from `state` to the nearest goal.
    ///
    /// For optimal paths it must be admissible: never more than the true cost.
    fn estimate(&self, state: &Self::State) -> CostOf<Self>;

    /// The estimate for `successor`, given that of its `parent`. Override it if that is quicker
    /// than starting afresh; it must give the same value. Both states are
    /// [canonical](StateSpace::canonicalize), so under a symmetry they may be more than a move apart.
    #[inline]
    fn estimate_successor(
        &self,
        _parent: &Self::State,
        _estimate: CostOf<Self>,
        successor: &Self::State,
    ) -> CostOf<Self> {
        self.estimate(successor)
    }

    /// Whether no move lowers the estimate by more than the move costs.
    fn is_consistent(&self) -> bool {
        false
    }
}

/// A space that can be searched backward.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backward",
    note = "if every move can be undone, wrap it in `reversible(…)`, or call `.reversible()` on a `Space`",
    note = "else implement `Predecessors` for it, or call `.predecessors(…)` on a `Space`",
    note = "a pattern database from `Builder::build_blurred` needs no predecessors"
)]
pub trait Predecessors: StateSpace {
    /// Pushes every state that has a move to `state`, with that move's action and cost.
    ///
    /// A space that [is reversible](StateSpace::is_reversible) may leave this out. If its moves have costs, each
    /// is then looked up among the moves of the state that it leads to.
    #[inline]
    fn predecessors(&self, state: &Self::State, out: &mut impl Sink<Self>) {
        super::reverse::push_predecessors(self, state, out);
    }
}

impl<S: StateSpace> Successors<S> {
    /// The moves into `state`, each as `(action, predecessor, cost)`.
    ///
    /// # Errors
    /// The error that the space gave to [`Sink::fail`].
    pub fn leading_to<'s>(
        &'s mut self,
        space: &S,
        state: &S::State,
    ) -> Result<impl ExactSizeIterator<Item = Move<S>> + DoubleEndedIterator + use<'s, S>, SpaceError>
    where
        S: Predecessors,
    {
        space.predecessors(state, self);
        self.take()
    }
}

/// A problem that can list its goals, for a backward search to start from.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list its goals",
    note = "a backward search starts from them: implement `Goals`, or name the goal state in place of a test"
)]
pub trait Goals: Problem {
    /// Exactly the states that pass [`is_goal`](Problem::is_goal).
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;
}

/// A space that can bound the cost between any two states, as a straight line does on a map.
///
/// [`with_goal`](crate::with_goal) turns it into a heuristic for whichever goal is asked for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic for this goal",
    note = "implement `Distance` for it, call `.heuristic(…)` on the `Space`, or use `Dijkstra`"
)]
pub trait Distance: StateSpace {
    /// Zero from a state to itself. Moving `from` one move on, or `to` one move back, lowers it by no
    /// more than the move costs.
    fn distance(&self, from: &Self::State, to: &Self::State) -> CostOf<Self>;
}

/// A space whose states are numbered, so that an array can stand in for a hash table.
///
/// It opens the [`Dense`](crate::Dense) store and [`Search::dense_census`](crate::Search::dense_census).
/// [`rank`](crate::rank) has the usual numberings.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not number its states",
    note = "give the state `#[derive(State)]` with bounds and wrap the space in `packed(…)`, implement `Ranked` for it, \
            or call `.ranked(…)` on a `Space`",
    note = "`census()`, the `Hashed` store and `Builder::build_blurred` need no ranks"
)]
pub trait Ranked: StateSpace {
    /// One more than the greatest rank, or `u64::MAX` if there are too many states to number.
    fn rank_count(&self) -> u64;

    /// A number below [`rank_count`](Self::rank_count) that no other reachable state has.
    fn rank(&self, state: &Self::State) -> u64;

    /// The state with this rank. It is asked only for ranks that a state gave.
    fn unrank(&self, rank: u64) -> Self::State;

    /// Override this if the successors' ranks can be had without making the states: give each to
    /// `visit`, in the order of the successors, and return `true`. A census, a
    /// dense BFS and the pattern database of a reversible space then make no state twice.
    #[inline]
    fn successor_ranks(&self, _rank: u64, _visit: impl FnMut(u64)) -> bool {
        false
    }
}

/// A space whose states can be written as a fixed number of bytes, to be kept on disk or sent to
/// another machine. The `search-scale` crate does both.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot write its states as bytes",
    note = "wrap it in `packed(…)`, implement `Encoded` for it, or call `.packed()` or `.encoded(…)` on a `Space`"
)]
pub trait Encoded: StateSpace {
    /// The bytes of every state. Fewer make for less work.
    fn encoded_len(&self) -> usize;

    /// Writes `state` into `bytes`, which are zeros. Equal states must give equal bytes, on any
    /// machine.
    fn encode(&self, state: &Self::State, bytes: &mut [u8]);

    /// [`encode`](Self::encode), for a space in which some states do not fit.
    #[doc(hidden)]
    #[inline]
    fn try_encode(&self, state: &Self::State, bytes: &mut [u8]) -> Result<(), StopReason> {
        self.encode(state, bytes);
        Ok(())
    }

    /// The state that gave these bytes.
    fn decode(&self, bytes: &[u8]) -> Self::State;
}

/// A problem whose moves can be made and unmade on one board, with no state made for each.
///
/// It opens [`IdaStar::in_place`](crate::IdaStar::in_place), with an
/// [`Incremental`](crate::heuristic::Incremental) heuristic.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot make moves in place",
    note = "implement `InPlace` for it, or use `IdaStar` without `.in_place()` and `.parallel()`, which both need it"
)]
pub trait InPlace: Problem {
    /// A state in the form that is quickest to change.
    type Board: Clone;

    /// What it takes to make a move and to unmake it.
    type Move: Copy + PartialEq;

    /// A state as a board.
    fn to_board(&self, state: &Self::State) -> Self::Board;

    /// A board as a state.
    fn to_state(&self, board: &Self::Board) -> Self::State;

    /// The moves of [`successors`](StateSpace::successors) with their costs. Leave out the one that
    /// undoes `last`, and any that, together with `last`, does what one move does at no greater cost.
    /// Any more may be left out if a cheapest path to each state remains, such as one order of two moves that commute.
    fn moves(
        &self,
        board: &Self::Board,
        last: Option<Self::Move>,
    ) -> impl DoubleEndedIterator<Item = (Self::Move, Self::Cost)>;

    /// Makes one of the board's moves.
    fn make(&self, board: &mut Self::Board, step: Self::Move);

    /// Undoes the last move made.
    fn unmake(&self, board: &mut Self::Board, step: Self::Move);

    /// Whether the board knows its path, and has no moves once that comes back to a state. A search in place then ends
    /// on any finite space.
    fn avoids_cycles(&self) -> bool {
        false
    }

    /// How many of `moves` come before the first that leads to a goal. Override it if that is quicker than making
    /// each state: [`Iddfs::in_place`](crate::Iddfs::in_place) spends most of its time here.
    ///
    /// # Errors
    /// How many there are, if none does.
    #[inline]
    fn first_to_goal(
        &self,
        board: &Self::Board,
        mut moves: impl Iterator<Item = Self::Move>,
    ) -> Result<usize, usize> {
        let (mut board, mut count) = (board.clone(), 0);
        let found = moves.position(|step| {
            self.make(&mut board, step);
            let is_goal = self.is_goal(&self.to_state(&board));
            self.unmake(&mut board, step);
            count += 1;
            is_goal
        });
        found.ok_or(count)
    }
}
