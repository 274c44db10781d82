//! The usual goals, and the test of whether a board can reach a goal.

use search_core::Problem;

use super::board::Board;
use super::rules::Sliding;
use super::size::Size;

impl Board {
    /// Returns [`blank_last`](Self::blank_last), [`blank_first`](Self::blank_first) and [`snail`](Self::snail), each
    /// with the name that the command uses for it.
    pub fn usual_goals(size: Size) -> [(&'static str, Self); 3] {
        [
            ("blank-last", Self::blank_last(size)),
            ("blank-first", Self::blank_first(size)),
            ("snail", Self::snail(size)),
        ]
    }

    /// Returns whether some sequence of moves turns this board into `goal`.
    pub fn reaches(&self, goal: &Self) -> bool {
        let puzzle = Sliding::wide(goal);
        puzzle.state(self).is_ok_and(|state| !puzzle.is_unsolvable(&state))
    }
}
