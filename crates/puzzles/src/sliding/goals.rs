//! The usual goals, and the boards that reach them.

use fastrand::Rng;
use search_core::Problem;

use super::{Board, Size, Sliding};
use crate::random::shuffle;

impl Board {
    /// [`blank_last`](Self::blank_last), [`blank_first`](Self::blank_first) and [`snail`](Self::snail), with their names.
    #[doc(hidden)]
    pub fn usual_goals(size: Size) -> [(&'static str, Self); 3] {
        [
            ("blank-last", Self::blank_last(size)),
            ("blank-first", Self::blank_first(size)),
            ("snail", Self::snail(size)),
        ]
    }

    /// Whether slides can turn it into `goal`.
    pub fn reaches(&self, goal: &Self) -> bool {
        let puzzle = Sliding::wide(goal);
        puzzle.state(self).is_ok_and(|state| !puzzle.is_unsolvable(&state))
    }

    /// Any board that reaches it, each as likely as the next.
    #[must_use]
    #[doc(hidden)]
    pub fn shuffled(&self, random: &mut Rng) -> Self {
        loop {
            let mut board = self.clone();
            shuffle(random, &mut board.tiles);
            if board.reaches(self) {
                return board;
            }
        }
    }
}
