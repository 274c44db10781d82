//! Maps a real board to its entries in the tables, and updates those entries after a move.
//!
//! An entry is a mixed-radix number with one digit for each tile of the pattern. The digit is the tile's cell, minus
//! the number of earlier tiles of the pattern that are in lower cells. A move changes the moving tile's digit by the
//! difference between the two cells. It also changes one digit by one for each tile of the pattern that the moving tile
//! passes in row-by-row order. A horizontal move passes no tiles, and a vertical move passes less than a row of them.

use search_core::rank;

use super::layout::{Layout, PARTS};
use super::pattern::MAX_TILES;
use crate::sliding::in_place::MutableBoard;
use crate::sliding::moves::Slide;
use crate::sliding::rules::Sliding;
use crate::sliding::tiles::Tiles;

/// A power of two that is greater than every tile and every cell. Taking an index modulo this removes the bounds check.
const BOUND: usize = 32;

/// An index in a [`MutableBoard`] that is outside the board, and so always holds 0.
const NOWHERE: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct View {
    /// For each cell in the standard orientation, the cell of the real board.
    real: Vec<u8>,
    /// For each real tile, the index of its pattern, and then the place value of its digit.
    parts: [u8; BOUND],
    weights: [i32; BOUND],
    /// The change in an entry when the first tile passes the second on its way to a higher cell.
    passing: [[i32; BOUND]; BOUND],
    /// This is indexed by the real cell that a tile leaves, and then by the cell that it enters.
    passages: [[Passage; BOUND]; BOUND],
    /// The real tiles of each pattern, in order.
    members: [Vec<u8>; PARTS],
}

#[derive(Clone, Copy, Debug)]
struct Passage {
    /// The real cells that lie between the two cells, in the row-by-row order of the standard orientation.
    between: [u8; 4],
    distance: i16,
    sign: i16,
}

impl View {
    /// `cells` maps each real cell to its cell in the standard orientation.
    pub fn new<T: Tiles>(puzzle: &Sliding<T>, layout: &Layout, cells: &[u8]) -> Self {
        let mut real = vec![0; cells.len()];
        cells.iter().zip(0..).for_each(|(&cell, at)| real[usize::from(cell)] = at);
        let (mut parts, mut weights, mut passing) = ([0; BOUND], [0; BOUND], [[0; BOUND]; BOUND]);
        let members = std::array::from_fn(|part| {
            let pattern = layout.pattern(part);
            let tile_at = |&home: &u8| puzzle.goal.tile(real[usize::from(home)].into());
            let tiles = Vec::from_iter(pattern.homes().iter().map(tile_at));
            let weight = |place| pattern.weight(place) as i32;
            for (place, &tile) in tiles.iter().enumerate() {
                (parts[tile], weights[tile]) = (part as u8, weight(place));
                for (other_place, &other) in tiles.iter().enumerate() {
                    passing[tile][other] =
                        if other_place < place { -weight(place) } else { weight(other_place) };
                }
            }
            tiles.into_iter().map(|tile| tile as u8).collect()
        });
        let mut passages =
            [[Passage { between: [NOWHERE; 4], distance: 0, sign: 0 }; BOUND]; BOUND];
        for (from, neighbours) in puzzle.neighbours.iter().enumerate() {
            for (_, to) in neighbours.iter() {
                let (passage, from, to) = (&mut passages[from][to], cells[from], cells[to]);
                let between = &real[usize::from(from.min(to)) + 1..from.max(to).into()];
                passage.between[..between.len()].copy_from_slice(between);
                passage.distance = i16::from(to) - i16::from(from);
                passage.sign = passage.distance.signum();
            }
        }
        Self { real, parts, weights, passing, passages, members }
    }

    /// Returns a board's entry in each table.
    #[inline]
    pub fn entries(&self, state: &impl Tiles) -> [u32; PARTS] {
        let mut cells = [0; BOUND];
        for (&real, cell) in self.real.iter().zip(0..) {
            cells[state.tile(real.into()) % BOUND] = cell;
        }
        self.members.each_ref().map(|tiles| {
            let cells = tiles.iter().map(|&tile| cells[usize::from(tile) % BOUND]);
            let mut found = [0; MAX_TILES];
            found.iter_mut().zip(cells).for_each(|(found, cell)| *found = cell);
            rank::partial_permutation(&found[..tiles.len()], self.real.len()) as u32
        })
    }

    /// Returns the pattern whose entry a move changes, and the amount of the change.
    #[inline(always)]
    pub fn change(&self, board: &MutableBoard, slide: Slide) -> (usize, i32) {
        let tile = |cell: u8| usize::from(board.tiles[usize::from(cell)]) % BOUND;
        let (moved, passage) = (
            tile(slide.from),
            &self.passages[usize::from(slide.from) % BOUND][usize::from(slide.to) % BOUND],
        );
        let passed: i32 = passage.between.iter().map(|&cell| self.passing[moved][tile(cell)]).sum();
        let own = self.weights[moved] * i32::from(passage.distance);
        (self.parts[moved].into(), own + passed * i32::from(passage.sign))
    }
}
