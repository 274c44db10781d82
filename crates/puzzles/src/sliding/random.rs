//! Random boards: solvable ones, unsolvable ones, and ones whose optimal solution has a given length.

use fastrand::Rng;
use search_core::prelude::*;
use search_core::{Instant, Limits};

use super::board::Board;
use super::error::{Error, Fault};
use super::heuristics::LinearConflict;
use super::rules::Sliding;
use super::tiles::sealed::Storage;
use super::tiles::{Packed, Wide};
use crate::random::{below, shuffle};

/// For a board with at most this many cells, breadth-first search lists every board at the requested depth.
const MAX_LISTED_CELLS: usize = 10;

/// A walk starts again from the goal after this many extensions in a row have failed to take it deeper.
const MAX_FAILED_EXTENSIONS: usize = 30;

/// The generator gives up after this many walks.
const MAX_WALKS: usize = 20;

/// The published lengths of the longest optimal solutions, for a goal with the blank in a corner. Each entry holds the
/// shorter side, the longer side and the length. They are used only to refuse a depth that no board can have.
const RADII: [(usize, usize, u32); 6] =
    [(2, 6, 80), (2, 7, 108), (2, 8, 140), (3, 4, 53), (3, 5, 84), (4, 4, 80)];

impl Board {
    /// Returns a random board that can reach this one. Every such board is equally likely.
    #[must_use]
    pub fn random_solvable(&self, random: &mut Rng) -> Self {
        self.shuffle_until(random, |board| board.reaches(self))
    }

    /// Returns a random board that cannot reach this one. Every such board is equally likely.
    #[must_use]
    pub fn random_unsolvable(&self, random: &mut Rng) -> Self {
        self.shuffle_until(random, |board| !board.reaches(self))
    }

    fn shuffle_until(&self, random: &mut Rng, is_wanted: impl Fn(&Self) -> bool) -> Self {
        loop {
            let mut board = self.clone();
            shuffle(random, &mut board.tiles);
            if is_wanted(&board) {
                return board;
            }
        }
    }
}

/// A generator of random boards whose optimal solutions have exactly a given number of moves.
///
/// On a board of up to 10 cells, every board at that depth is equally likely. A larger board is made by a random walk
/// from the goal, which is extended until an optimal search confirms its depth. That takes several times as long as
/// solving the board with [`LinearConflict`].
///
/// ```
/// use puzzles::sliding::{Board, BoardsAtDepth};
///
/// let goal = Board::blank_last("2x3".parse()?);
/// let boards = BoardsAtDepth::new(&goal, 21, Default::default())?;
/// assert_eq!(boards.sample(&mut fastrand::Rng::new())?.to_string(), "4 5 0/1 2 3");
/// assert!(BoardsAtDepth::new(&goal, 22, Default::default()).is_err());
/// # Ok::<(), puzzles::sliding::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardsAtDepth(Method);

#[derive(Clone, Debug)]
enum Method {
    /// Choose from a list of all the boards at the depth.
    Choose {
        puzzle: Sliding,
        states: Vec<Packed>,
    },
    Walk(Walker),
}

impl BoardsAtDepth {
    /// Prepares to generate boards that are `depth` moves from `goal`. The `limits` apply to this call, and separately
    /// to each call of [`sample`](Self::sample).
    ///
    /// # Errors
    /// Returns an error if it is known that no board has this depth, or if a limit is reached.
    pub fn new(goal: &Board, depth: u32, limits: Limits) -> Result<Self, Error> {
        let size = goal.size;
        let no_board = |max_depth| Err(Fault::NoBoardAtDepth { size, depth, max_depth }.into());
        if size.cells() > MAX_LISTED_CELLS {
            let puzzle = Sliding::wide(goal);
            return match depth_bound(&puzzle) {
                Some(bound) if depth > bound => no_board(bound),
                _ => Ok(Self(Method::Walk(Walker { puzzle, depth, limits }))),
            };
        }
        let puzzle = Sliding::new(goal)?;
        let layers = Search::new(&puzzle, puzzle.goal).limits(limits).layers();
        let (mut deepest, mut states) = (0, Vec::new());
        for (layer_depth, layer) in (0..=depth).zip(layers) {
            (deepest, states) = (layer_depth, layer.map_err(Fault::from)?);
        }
        if deepest < depth {
            return no_board(deepest);
        }
        // Sorting makes the board for a seed independent of the order in which the search finds states.
        states.sort_unstable_by_key(|state| state.0);
        Ok(Self(Method::Choose { puzzle, states }))
    }

    /// Returns a random board at the depth. The same board may be returned more than once.
    ///
    /// # Errors
    /// Returns an error if a limit is reached, or if the random walks find no board that is deep enough.
    pub fn sample(&self, random: &mut Rng) -> Result<Board, Error> {
        match &self.0 {
            Method::Choose { puzzle, states } => {
                Ok(puzzle.board(&states[below(random, states.len())]))
            }
            Method::Walk(walker) => Ok(walker.sample(random)?),
        }
    }
}

/// Returns a depth that no board exceeds, if one is known for this size.
fn depth_bound(puzzle: &Sliding<Wide>) -> Option<u32> {
    let (rows, columns) = (puzzle.size.rows(), puzzle.size.columns());
    let sides = (rows.min(columns), rows.max(columns));
    let (_, _, radius) = RADII.into_iter().find(|&(short, long, _)| (short, long) == sides)?;
    // Any board can be solved by way of the board that results from moving the goal's blank to the nearest corner.
    let (row, column) = puzzle.size.locate(puzzle.goal.blank());
    Some(radius + (row.min(rows - 1 - row) + column.min(columns - 1 - column)) as u32)
}

/// Finds boards at a depth by random walks from the goal.
#[derive(Clone, Debug)]
struct Walker {
    puzzle: Sliding<Wide>,
    depth: u32,
    limits: Limits,
}

impl Walker {
    fn sample(&self, random: &mut Rng) -> Result<Board, Fault> {
        let started = Instant::now();
        let mut deepest = 0;
        for _ in 0..MAX_WALKS {
            let (mut state, mut distance) = (self.puzzle.goal.clone(), 0);
            let mut failures = 0;
            while distance < self.depth && failures < MAX_FAILED_EXTENSIONS {
                // Each move adds at most 1 to the distance, so this walk cannot end beyond the depth.
                let next = self.walk(&state, self.depth - distance, random);
                let next_distance = self.distance(&next, started)?;
                failures = if next_distance > distance { 0 } else { failures + 1 };
                if next_distance >= distance {
                    (state, distance) = (next, next_distance);
                }
            }
            if distance == self.depth {
                return Ok(self.puzzle.board(&state));
            }
            deepest = deepest.max(distance);
        }
        Err(Fault::DepthNotReached { size: self.puzzle.size, depth: self.depth, deepest })
    }

    /// Makes up to `max_moves` random moves, none of which undoes the move before it.
    fn walk(&self, start: &Wide, max_moves: u32, random: &mut Rng) -> Wide {
        /// Walks are short enough that the limits are checked often.
        const MAX_MOVES: u32 = 1000;
        let (mut state, mut previous_blank) = (start.clone(), None);
        for _ in 0..max_moves.min(MAX_MOVES) {
            let blank = state.blank();
            let neighbours = self.puzzle.neighbours[blank].iter().map(|(_, cell)| cell);
            let choices = Vec::from_iter(neighbours.filter(|&cell| Some(cell) != previous_blank));
            state = state.slide(choices[below(random, choices.len())], blank);
            previous_blank = Some(blank);
        }
        state
    }

    /// Returns the length of an optimal solution. The time since `started` counts towards the time limit.
    fn distance(&self, state: &Wide, started: Instant) -> Result<u32, StopReason> {
        let mut limits = self.limits.clone();
        if let Some(time) = &mut limits.time {
            *time = time.checked_sub(started.elapsed()).ok_or(StopReason::TimeLimit)?;
        }
        let search = Search::new(&self.puzzle, state.clone()).limits(limits);
        // A board of two rows has many paths to each state, so it needs the duplicate detection of A*.
        let report = if self.puzzle.size.rows().min(self.puzzle.size.columns()) == 2 {
            search.run(AStar::new().heuristic(LinearConflict))
        } else {
            search.run(IdaStar::new().heuristic(LinearConflict).in_place())
        };
        Ok(report.into_result()?.expect("a walk from the goal can be reversed").cost())
    }
}
