//! The sliding-tile puzzle, from 2x2 up to [`MAX_CELLS`] cells.
//!
//! ```
//! use puzzles::sliding::{Board, LinearConflict, Sliding};
//! use search_core::prelude::*;
//!
//! let board: Board = "8 6 7 / 2 5 4 / 3 0 1".parse()?;
//! let puzzle = Sliding::new(&Board::blank_last(board.size()))?;
//! let search = Search::new(&puzzle, puzzle.state(&board)?);
//! assert_eq!(search.run(AStar::new().heuristic(LinearConflict)).cost(), Some(31));
//! # Ok::<(), puzzles::sliding::Error>(())
//! ```

mod board;
mod goals;
mod heuristics;
mod in_place;
mod moves;
mod parse;
mod patterns;
mod picture;
mod rank_steps;
mod ranks;
mod rules;
mod tiles;

pub use board::{Board, MAX_CELLS, Size};
pub use heuristics::{LinearConflict, Manhattan, Misplaced};
pub use in_place::Tray;
pub use moves::{Direction, Slide};
pub use patterns::{MAX_PATTERN_CELLS, PatternMemo, PatternSize, Patterns};
pub use rules::Sliding;
use search_core::prelude::*;
pub use tiles::{Packed, Tiles, Wide};

use crate::SyntaxFault;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("the board has no tiles")]
    Empty,
    #[error("{0:?} is not a tile: use numbers, with 0 or _ for the blank")]
    NotATile(String),
    #[error("tile {tile} is repeated, in row {row}, and tile {missing} is missing")]
    RepeatedTile { tile: usize, row: usize, missing: usize },
    #[error(
        "tile {tile}, in row {row}, is too large for {cells} cells, and tile {missing} is missing (0 is the blank)"
    )]
    TileTooLarge { tile: usize, row: usize, cells: usize, missing: usize },
    #[error("the rows are ragged: row {row} has length {found}, but row 1 has length {expected}")]
    RaggedRows { row: usize, found: usize, expected: usize },
    #[error(
        "{0} tiles in one row do not show the board's shape: put / between rows, or give a size"
    )]
    UnknownShape(usize),
    #[error(
        "{0} digits run together are ambiguous, since tiles above 9 take two: put spaces between tiles"
    )]
    DigitsRunTogether(usize),
    #[error("a {size} board has {} cells, but this has {found}", size.cells())]
    WrongCount { size: Size, found: usize },
    #[error("expected a {expected} board, but this is {found}")]
    WrongSize { expected: Size, found: Size },
    #[error(
        "a board needs at least 2 rows and 2 columns, and at most {MAX_CELLS} cells, but this is {rows}x{columns}"
    )]
    UnsupportedSize { rows: usize, columns: usize },
    #[error("{0:?} is not a size: write rows x columns, such as 3x4")]
    NotASize(String),
    #[error("a {0} board does not fit one word: use `Sliding::wide`")]
    TooLargeToPack(Size),
    #[error("pattern databases take boards of up to {MAX_PATTERN_CELLS} cells, and this is {0}")]
    TooLargeForPatterns(Size),
    #[error("the search stopped: {0}")]
    Stopped(#[from] StopReason),
}

/// The fewest moves that put the tiles in order with the blank (0) last, or `None` if none do.
///
/// This is LeetCode 773, at any size.
///
/// # Errors
/// The rows are not a board, or solving it takes more than 2 GB.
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
