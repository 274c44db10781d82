//! The map from a real board to its entries in the tables, and how one slide changes them.
//!
//! An entry has a digit for each tile of its pattern: the tile's cell, less the earlier tiles in lower cells. A slide
//! changes the tile's own digit by the distance, and one digit by one for each tile of the pattern that it passes in the
//! cells' order: none if it goes sideways, and up to a row's worth otherwise.

use search_core::rank;

use super::layout::{Layout, PARTS};
use super::pattern::MAX_TILES;
use crate::sliding::in_place::Tray;
use crate::sliding::moves::Slide;
use crate::sliding::rules::Sliding;
use crate::sliding::tiles::Tiles;

/// A power of two that no tile and no cell reaches, so that taking a remainder spares a check.
const BOUND: usize = 32;

/// A cell of a [`Tray`] that is off the board, and so holds 0.
const NOWHERE: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct View {
    /// For each of the patterns' cells, the real one.
    real: Vec<u8>,
    /// For each real tile, its pattern, and what its digit is worth.
    parts: [u8; BOUND],
    weights: [i32; BOUND],
    /// What an entry gains when one tile passes another on its way to a higher cell.
    passing: [[i32; BOUND]; BOUND],
    /// By the real cells from and to.
    passages: [[Passage; BOUND]; BOUND],
    /// Each pattern's real tiles, from the first.
    members: [Vec<u8>; PARTS],
}

#[derive(Clone, Copy, Debug)]
struct Passage {
    /// The real cells that come between the two in the patterns' order.
    between: [u8; 4],
    distance: i16,
    sign: i16,
}

impl View {
    /// `cells` has, for each real cell, the patterns'.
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

    /// A board's entry in each table.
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

    /// The pattern whose entry a slide changes, and by how much.
    #[inline(always)]
    pub fn change(&self, tray: &Tray, slide: Slide) -> (usize, i32) {
        let tile = |cell: u8| usize::from(tray.tiles[usize::from(cell)]) % BOUND;
        let (moved, passage) = (
            tile(slide.from),
            &self.passages[usize::from(slide.from) % BOUND][usize::from(slide.to) % BOUND],
        );
        let passed: i32 = passage.between.iter().map(|&cell| self.passing[moved][tile(cell)]).sum();
        let own = self.weights[moved] * i32::from(passage.distance);
        (self.parts[moved].into(), own + passed * i32::from(passage.sign))
    }
}
