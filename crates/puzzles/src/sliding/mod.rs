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

// Each module imports only modules that come before it in this order: size, error, board, parse, tiles, moves, homes,
// lehmer, rank_steps, rules, ranks, heuristics, in_place, patterns, picture, goals, random, solve.
mod board;
mod error;
mod goals;
mod heuristics;
mod homes;
mod in_place;
mod lehmer;
mod moves;
mod parse;
mod patterns;
mod picture;
mod random;
mod rank_steps;
mod ranks;
mod rules;
mod size;
mod solve;
mod tiles;

pub use board::Board;
pub use error::{Error, Fault};
pub use heuristics::{LinearConflict, Manhattan, Misplaced};
pub use moves::Direction;
pub use patterns::{PatternSize, Patterns};
pub use random::BoardsAtDepth;
pub use rules::Sliding;
pub use size::{MAX_CELLS, MAX_PATTERN_CELLS, Size};
pub use solve::fewest_moves;
pub use tiles::{Packed, Tiles, Wide};
