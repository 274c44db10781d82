//! The errors of the sliding puzzle.

use search_core::StopReason;

use super::size::{MAX_CELLS, MAX_PATTERN_CELLS, Size};
use crate::notation::SyntaxFault;

/// A [`Fault`], with its position in the text if it has one.
pub type Error = search_formats::Error<Fault>;

/// The ways in which reading, solving or generating a board can fail.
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
        "{0} tiles in one row do not show the board's shape: put / between the rows, or give the size with --size"
    )]
    UnknownShape(usize),
    #[error(
        "{0} digits run together are ambiguous, because tiles above 9 have two digits: put spaces between the tiles"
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
    #[error("a {0} board does not fit in one 64-bit word: use `Sliding::wide`")]
    TooLargeToPack(Size),
    #[error("pattern databases need a board of up to {MAX_PATTERN_CELLS} cells, and this is {0}")]
    TooLargeForPatterns(Size),
    #[error("no {size} board needs {depth} moves: every solvable one needs at most {max_depth}")]
    NoBoardAtDepth { size: Size, depth: u32, max_depth: u32 },
    #[error(
        "no {size} board that needs {depth} moves was found, and such boards are very rare or do not exist; the deepest board found needs {deepest}"
    )]
    DepthNotReached { size: Size, depth: u32, deepest: u32 },
    #[error("the search stopped: {0}")]
    Stopped(#[from] StopReason),
}
