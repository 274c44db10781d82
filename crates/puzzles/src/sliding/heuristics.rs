//! Three classic heuristics, from the weakest to the strongest. All are consistent.

use search_core::Heuristic;

use super::{Board, MAX_CELLS, Sliding, Tiles};

/// Where each tile belongs, and how far that is from each cell.
#[derive(Clone, Debug)]
pub(super) struct Homes {
    /// By tile: the cell, its row and its column.
    pub(super) homes: Vec<[u8; 3]>,
    /// By tile, then by cell. The blank is always at distance 0.
    by_tile: Vec<[u8; MAX_CELLS]>,
    /// By cell, then by cell.
    by_cell: Vec<[u8; MAX_CELLS]>,
}

impl Homes {
    pub(super) fn new(goal: &Board) -> Self {
        let size = goal.size;
        let mut homes = vec![[0; 3]; size.cells()];
        let mut by_tile = vec![[0; MAX_CELLS]; size.cells()];
        for (home, &tile) in goal.tiles.iter().enumerate() {
            let (row, column) = size.locate(home);
            homes[usize::from(tile)] = [home as u8, row as u8, column as u8];
            for cell in (0..size.cells()).filter(|_| tile != 0) {
                by_tile[usize::from(tile)][cell] = size.distance(cell, home) as u8;
            }
        }
        let mut by_cell = vec![[0; MAX_CELLS]; size.cells()];
        for (from, row) in by_cell.iter_mut().enumerate() {
            (0..size.cells()).for_each(|to| row[to] = size.distance(from, to) as u8);
        }
        Self { homes, by_tile, by_cell }
    }

    #[inline]
    pub(super) fn distance(&self, tile: usize, cell: usize) -> u32 {
        self.by_tile[tile][cell % MAX_CELLS].into()
    }

    #[inline]
    pub(super) fn between(&self, from: usize, to: usize) -> u32 {
        self.by_cell[from][to % MAX_CELLS].into()
    }

    #[inline]
    pub(super) fn cell(&self, tile: usize) -> usize {
        self.homes[tile][0].into()
    }
}

/// The number of tiles that are not where they belong. The blank is not a tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Misplaced;

impl<T: Tiles> Heuristic<Sliding<T>> for Misplaced {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        (0..puzzle.size.cells())
            .map(|cell| puzzle.homes.distance(state.tile(cell), cell).min(1))
            .sum()
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

/// The sum of each tile's distance from where it belongs, in rows plus columns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manhattan;

impl<T: Tiles> Heuristic<Sliding<T>> for Manhattan {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        (0..puzzle.size.cells()).map(|cell| puzzle.homes.distance(state.tile(cell), cell)).sum()
    }

    /// Only one tile has moved: from where the blank is to where it was.
    #[inline]
    fn estimate_successor(
        &self,
        puzzle: &Sliding<T>,
        parent: &T,
        estimate: u32,
        successor: &T,
    ) -> u32 {
        let (from, to) = (successor.blank(), parent.blank());
        let distance = |cell: usize| puzzle.homes.distance(successor.tile(to), cell);
        estimate + distance(to) - distance(from)
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

/// [`Manhattan`], plus two moves for each tile that must leave its own row or column to let others
/// pass (Hansson, Mayer and Yung 1992).
///
/// The tiles that can stay are a longest increasing subsequence. Counting conflicts by pairs would
/// overestimate.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinearConflict;

impl<T: Tiles> Heuristic<Sliding<T>> for LinearConflict {
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        let (rows, columns) = (puzzle.size.rows(), puzzle.size.columns());
        let home = |row: usize, column: usize| {
            let tile = state.tile(row * columns + column);
            let [_, row, column] = puzzle.homes.homes[tile];
            (tile != 0).then_some((usize::from(row), usize::from(column)))
        };
        let in_rows = (0..rows).map(|row| {
            must_leave(
                (0..columns)
                    .filter_map(|column| home(row, column))
                    .filter(|home| home.0 == row)
                    .map(|home| home.1),
            )
        });
        let in_columns = (0..columns).map(|column| {
            must_leave(
                (0..rows)
                    .filter_map(|row| home(row, column))
                    .filter(|home| home.1 == column)
                    .map(|home| home.0),
            )
        });
        Manhattan.estimate(puzzle, state) + 2 * (in_rows.sum::<u32>() + in_columns.sum::<u32>())
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

/// How many of a line's own tiles, given by where they belong in it, must leave it.
#[inline]
pub(super) fn must_leave(homes: impl Iterator<Item = usize>) -> u32 {
    // Patience sorting, with the top of each pile as a bit. A tile that starts no pile must leave.
    let (mut tops, mut leaving) = (0_u128, 0);
    for home in homes {
        let greater = tops >> home << home;
        leaving += u32::from(greater != 0);
        tops = tops ^ (greater & greater.wrapping_neg()) | 1 << home;
    }
    leaving
}
