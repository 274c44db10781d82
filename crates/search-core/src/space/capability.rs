//! The optional capabilities of a space. Each engine's bounds name the ones that it needs.

use super::sink::Move;
use super::{CostOf, Problem, Sink, StateSpace, Successors};
use crate::stop::{SpaceError, StopReason};

/// A problem with a heuristic of its own, which informed engines use unless given another.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no heuristic",
    note = "implement `Informed` for it, pass one with `.heuristic(…)`, or use `Dijkstra`"
)]
pub trait Informed: Problem {
    /// Returns an estimate of the cost from `state` to the nearest goal.
    ///
    /// For optimal paths it must be admissible: never more than the true cost.
    fn estimate(&self, state: &Self::State) -> CostOf<Self>;

    /// Returns the estimate for `successor`, given the estimate of its `parent`. Override this if updating an estimate
    /// is faster than computing it from scratch. The result must be the same. Both states are
    /// [canonical](StateSpace::canonicalize), so under a symmetry they may be more than one move apart.
    #[inline]
    fn estimate_successor(
        &self,
        _parent: &Self::State,
        _estimate: CostOf<Self>,
        successor: &Self::State,
    ) -> CostOf<Self> {
        self.estimate(successor)
    }

    /// Returns whether no move lowers the estimate by more than the move costs.
    fn is_consistent(&self) -> bool {
        false
    }
}

/// A space that can be searched backward.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backward",
    note = "if every move can be undone, wrap it in `reversible(…)`, or call `.reversible()` on a `Space`",
    note = "otherwise, implement `Predecessors` for it, or call `.predecessors(…)` on a `Space`",
    note = "a pattern database from `Builder::build_blurred` needs no predecessors"
)]
pub trait Predecessors: StateSpace {
    /// Pushes every state that has a move to `state`, with that move's action and cost.
    ///
    /// A space that [is reversible](StateSpace::is_reversible) can use the default implementation. If moves have costs,
    /// the default finds each cost by listing the moves of the neighbouring state.
    #[inline]
    fn predecessors(&self, state: &Self::State, out: &mut impl Sink<Self>) {
        super::reverse::push_predecessors(self, state, out);
    }
}

impl<S: StateSpace> Successors<S> {
    /// Returns the moves into `state`, each as `(action, predecessor, cost)`.
    ///
    /// # Errors
    /// Returns the error that the space passed to [`Sink::fail`].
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
    /// Returns exactly the states that pass [`is_goal`](Problem::is_goal).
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
    /// Returns a lower bound on the cost from `from` to `to`. It must be zero from a state to itself. It must also be
    /// consistent: advancing `from` by one move, or taking `to` back by one move, lowers it by no more than that move
    /// costs.
    fn distance(&self, from: &Self::State, to: &Self::State) -> CostOf<Self>;
}

/// A space whose states are numbered, so that an array can stand in for a hash table.
///
/// The [`Dense`](crate::Dense) store and [`Search::dense_census`](crate::Search::dense_census) need this trait. The
/// [`rank`](crate::rank) module has functions for common numberings.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not number its states",
    note = "give the state `#[derive(State)]` with bounds and wrap the space in `packed(…)`, implement `Ranked` for it, \
            or call `.ranked(…)` on a `Space`",
    note = "`census()`, the `Hashed` store and `Builder::build_blurred` need no ranks"
)]
pub trait Ranked: StateSpace {
    /// Returns the greatest rank plus one, or `u64::MAX` if there are too many states to number.
    fn rank_count(&self) -> u64;

    /// Returns a number below [`rank_count`](Self::rank_count) that no other reachable state has.
    fn rank(&self, state: &Self::State) -> u64;

    /// Returns the state with this rank. It is called only with ranks that [`rank`](Self::rank) has returned.
    fn unrank(&self, rank: u64) -> Self::State;

    /// Override this if you can compute the successors' ranks without creating their states. Pass each rank to `visit`,
    /// in the order of the successors, and return `true`. This speeds up a census, a dense BFS and the pattern database
    /// of a reversible space.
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
    /// Returns the number of bytes in an encoded state. Shorter encodings are faster.
    fn encoded_len(&self) -> usize;

    /// Writes `state` into `bytes`, which are initially zero. Equal states must give equal bytes on every machine.
    fn encode(&self, state: &Self::State, bytes: &mut [u8]);

    /// Like [`encode`](Self::encode), but it returns an error if the state does not fit.
    #[doc(hidden)]
    #[inline]
    fn try_encode(&self, state: &Self::State, bytes: &mut [u8]) -> Result<(), StopReason> {
        self.encode(state, bytes);
        Ok(())
    }

    /// Returns the state that was encoded as these bytes.
    fn decode(&self, bytes: &[u8]) -> Self::State;
}

/// A problem whose moves can be made and undone on one board, without creating a new state for each move.
///
/// [`IdaStar::in_place`](crate::IdaStar::in_place) needs this trait and an
/// [`Incremental`](crate::heuristic::Incremental) heuristic.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot make moves in place",
    note = "implement `InPlace` for it, or use `IdaStar` without `.in_place()` and `.parallel()`, which both need it"
)]
pub trait InPlace: Problem {
    /// A state in the form that is fastest to change.
    type Board: Clone;

    /// The data that is needed to make a move and to undo it.
    type Move: Copy + PartialEq;

    /// Converts a state to a board.
    fn to_board(&self, state: &Self::State) -> Self::Board;

    /// Converts a board to a state.
    fn to_state(&self, board: &Self::Board) -> Self::State;

    /// Returns the moves of [`successors`](StateSpace::successors), with their costs.
    ///
    /// Leave out the move that undoes `last`. Also leave out a move if a single move does the same as `last` followed
    /// by that move, at no greater cost. You may leave out other moves too, as long as a cheapest path to each state
    /// remains. For example, two moves that commute need to be tried in only one order.
    fn moves(
        &self,
        board: &Self::Board,
        last: Option<Self::Move>,
    ) -> impl DoubleEndedIterator<Item = (Self::Move, Self::Cost)>;

    /// Makes one of the board's moves.
    fn make(&self, board: &mut Self::Board, step: Self::Move);

    /// Undoes the last move made.
    fn unmake(&self, board: &mut Self::Board, step: Self::Move);

    /// Returns whether the board remembers its path, and has no moves once that path repeats a state. If so, a search
    /// in place ends on any finite space.
    fn avoids_cycles(&self) -> bool {
        false
    }

    /// Returns the position of the first of `moves` that leads to a goal. Override this if you can find that faster
    /// than by creating each state. [`Iddfs::in_place`](crate::Iddfs::in_place) spends most of its time here.
    ///
    /// # Errors
    /// Returns the number of moves if none leads to a goal.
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
