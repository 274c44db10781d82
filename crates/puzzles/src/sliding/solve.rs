//! Solves a board with one call.

use search_core::prelude::*;

use super::board::Board;
use super::error::{Error, Fault};
use super::heuristics::LinearConflict;
use super::rules::Sliding;
use super::tiles::Tiles;

/// Returns the fewest moves that put the tiles in order with the blank (0) last, or `None` if the board is unsolvable.
///
/// This is LeetCode 773, at any size.
///
/// # Errors
/// Returns an error if the rows are not a board, or if the search needs more than 2 GB.
pub fn fewest_moves(rows: &[impl AsRef<[u8]>]) -> Result<Option<u32>, Error> {
    fn solve<T: Tiles>(puzzle: &Sliding<T>, board: &Board) -> Result<Option<u32>, Error> {
        let search = Search::new(puzzle, puzzle.state(board)?).max_memory(2_000_000_000);
        let path = search
            .run(AStar::new().heuristic(LinearConflict))
            .into_result()
            .map_err(Fault::from)?;
        Ok(path.map(|path| path.cost()))
    }
    let board = Board::from_rows(rows)?;
    let goal = Board::blank_last(board.size());
    match Sliding::new(&goal) {
        Ok(puzzle) => solve(&puzzle, &board),
        Err(_) => solve(&Sliding::wide(&goal), &board),
    }
}
