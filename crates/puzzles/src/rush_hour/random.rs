//! Random boards.

use search_core::prelude::*;

use super::rules::{RushHour, SIDE};
use crate::random::below;

impl RushHour {
    /// Returns a random board with this many `cars`, which is clamped to the range from 1 to 15. It places the cars
    /// with the red one at the exit, and then returns the reachable position that needs the most moves.
    ///
    /// # Errors
    /// Returns an error if there is not enough memory to search the board.
    pub fn random_board(cars: u8, random: &mut fastrand::Rng) -> Result<String, StopReason> {
        let puzzle = loop {
            if let Some(parked) = park(cars.clamp(1, 15), random) {
                break parked;
            }
        };
        let cluster = Search::new(&puzzle, puzzle.start()).distances()?;
        let solved = cluster.iter().map(|(&cars, _)| cars).filter(|cars| puzzle.is_goal(cars));
        let to_solved = Search::from_starts(&puzzle, solved).distances()?;
        Ok(puzzle.board(to_solved.farthest().map_or(puzzle.start(), |(farthest, _)| *farthest[0])))
    }
}

/// Returns a random solved board, or `None` if there was no room for a car.
fn park(cars: u8, random: &mut fastrand::Rng) -> Option<RushHour> {
    let mut board = [b'o'; SIDE * SIDE];
    board[3 * SIDE - 2..3 * SIDE].fill(b'A');
    for name in (b'B'..).take(usize::from(cars) - 1) {
        let places = std::iter::repeat_with(|| {
            let length = if random.u8(..4) == 0 { 3 } else { 2 };
            let (lane, at, is_vertical) =
                (below(random, SIDE), below(random, SIDE - length + 1), random.bool());
            (at..at + length).map(move |along| {
                if is_vertical { along * SIDE + lane } else { lane * SIDE + along }
            })
        });
        let cells = places.take(100).find(|cells| cells.clone().all(|cell| board[cell] == b'o'))?;
        cells.for_each(|cell| board[cell] = name);
    }
    str::from_utf8(&board).ok()?.parse().ok()
}
