//! Tables of distances from each tile to its home, which is its cell in the goal.

use super::board::Board;
use super::size::MAX_CELLS;

/// The home of each tile, and its distance from each cell.
#[derive(Clone, Debug)]
pub(super) struct Homes {
    /// For each tile: its home cell, and that cell's row and column.
    pub(super) homes: Vec<[u8; 3]>,
    /// The distance of a tile from its home, indexed by the tile and then by its cell. It is always 0 for the blank.
    by_tile: Vec<[u8; MAX_CELLS]>,
    /// The distance between two cells.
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
