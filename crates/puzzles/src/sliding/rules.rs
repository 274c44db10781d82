//! The sliding puzzle as a search problem.

use std::sync::OnceLock;

use search_core::prelude::*;

use super::board::Board;
use super::error::{Error, Fault};
use super::homes::Homes;
use super::lehmer::Ranking;
use super::moves::{Direction, Neighbours, Slides, slide_table};
use super::rank_steps::RankSteps;
use super::size::{MAX_CELLS, Size};
use super::tiles::{Packed, Tiles, Wide};

/// The sliding puzzle with a given goal. The default heuristic is [`Manhattan`](super::Manhattan).
#[derive(Clone, Debug)]
pub struct Sliding<T = Packed> {
    pub(super) size: Size,
    pub(super) goal: T,
    pub(super) neighbours: Vec<Neighbours>,
    pub(super) homes: Homes,
    pub(super) slides: Vec<Slides>,
    pub(super) ranking: Ranking,
    pub(super) rank_steps: OnceLock<Option<Box<RankSteps>>>,
}

impl Sliding {
    /// Creates the puzzle with this goal. Each state is packed into one word.
    ///
    /// # Errors
    /// Returns an error if the board has more than 16 cells. Use [`wide`](Sliding::wide) for such boards.
    pub fn new(goal: &Board) -> Result<Self, Error> {
        if goal.size.cells() > Packed::MAX_CELLS {
            return Err(Fault::TooLargeToPack(goal.size).into());
        }
        Ok(Self::with_goal(goal))
    }
}

impl Sliding<Wide> {
    /// Creates the puzzle with this goal, for a board of any size.
    pub fn wide(goal: &Board) -> Self {
        Self::with_goal(goal)
    }
}

impl<T: Tiles> Sliding<T> {
    fn with_goal(goal: &Board) -> Self {
        let size = goal.size;
        let neighbours: Vec<_> = (0..size.cells()).map(|cell| Neighbours::of(cell, size)).collect();
        let (slides, homes) = (slide_table(&neighbours), Homes::new(goal));
        let (goal, rank_steps) = (T::pack(&goal.tiles), OnceLock::new());
        let ranking = Ranking::new(size, &goal);
        Self { size, goal, neighbours, homes, slides, ranking, rank_steps }
    }

    /// Returns a puzzle of the same size that has this state as its goal.
    pub fn toward(&self, goal: &T) -> Self {
        Self::with_goal(&self.board(goal))
    }

    /// Returns the size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the goal.
    pub fn goal(&self) -> &T {
        &self.goal
    }

    /// Converts a board to a state.
    ///
    /// # Errors
    /// Returns an error if the board and the goal differ in size.
    pub fn state(&self, board: &Board) -> Result<T, Error> {
        if board.size != self.size {
            return Err(Fault::WrongSize { expected: self.size, found: board.size }.into());
        }
        Ok(T::pack(&board.tiles))
    }

    /// Converts a state to a board.
    ///
    /// # Panics
    /// May panic if the state comes from a puzzle of a different size.
    pub fn board(&self, state: &T) -> Board {
        let tiles = (0..self.size.cells()).map(|cell| state.tile(cell) as u8).collect();
        Board { size: self.size, tiles }
    }

    #[inline]
    fn moves(&self, state: &T) -> impl Iterator<Item = (Direction, T)> {
        let blank = state.blank();
        self.neighbours[blank]
            .iter()
            .map(move |(direction, from)| (direction, state.slide(from, blank)))
    }
}

impl<T: Tiles> StateSpace for Sliding<T> {
    type State = T;
    type Action = Direction;
    type Cost = Unit;

    #[inline]
    fn successors(&self, state: &T, out: &mut impl Sink<Self>) {
        for (direction, next) in self.moves(state) {
            out.push(direction, next, Unit);
        }
    }

    #[inline]
    fn heap_bytes(&self, state: &T) -> usize {
        state.heap_bytes()
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl<T: Tiles> Problem for Sliding<T> {
    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        *state == self.goal
    }

    /// Each move swaps two cells and moves the blank one step. So for a solvable board, the number of swaps that turn
    /// it into the goal has the same parity as the blank's distance from its goal cell. Every board with that property
    /// is solvable (Johnson and Story 1879).
    fn is_unsolvable(&self, start: &T) -> bool {
        if !start.has_cells(self.size.cells()) {
            return true;
        }
        let mut visited = [false; MAX_CELLS];
        let mut swaps = 0;
        for first in 0..self.size.cells() {
            let mut cell = first;
            while !std::mem::replace(&mut visited[cell], true) {
                cell = self.homes.cell(start.tile(cell));
                swaps += usize::from(cell != first);
            }
        }
        (swaps + self.size.distance(start.blank(), self.homes.cell(0))) % 2 == 1
    }
}

/// Estimates the distance between any two boards by the Manhattan distance.
impl<T: Tiles> Distance for Sliding<T> {
    #[inline]
    fn distance(&self, from: &T, to: &T) -> u32 {
        let (cells, mut homes) = (0..self.size.cells(), [0; MAX_CELLS]);
        cells.clone().for_each(|cell| homes[to.tile(cell)] = cell as u8);
        let distance = |cell| self.homes.between(cell, homes[from.tile(cell)].into());
        cells.map(distance).sum::<u32>() - distance(from.blank())
    }
}

impl<T: Tiles> Predecessors for Sliding<T> {
    #[inline]
    fn predecessors(&self, state: &T, out: &mut impl Sink<Self>) {
        for (direction, previous) in self.moves(state) {
            out.push(direction.opposite(), previous, Unit);
        }
    }
}

impl<T: Tiles> Goals for Sliding<T> {
    fn goals(&self) -> impl IntoIterator<Item = T> {
        [self.goal.clone()]
    }
}

impl<T: Tiles> search_core::Encoded for Sliding<T> {
    fn encoded_len(&self) -> usize {
        T::encoded_len(self.size.cells())
    }

    #[inline]
    fn encode(&self, state: &T, bytes: &mut [u8]) {
        state.encode(bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> T {
        T::decode(bytes)
    }
}
