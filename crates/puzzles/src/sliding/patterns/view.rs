//! The map from a real board to a pattern's, and how one slide changes its rank.
//!
//! A rank ends in a digit for the blank, which the table ignores. Before it comes one for each tile:
//! its cell, less the earlier tiles in lower cells. A slide changes the tile's own digit by the
//! distance, and one digit by one for each tile that it passes in the cells' order: none if it goes
//! sideways, and up to a row's worth otherwise.

use search_core::pattern::{IncrementalProjection, Projection};
use search_core::rank;

use super::pattern::{MAX_TILES, Pattern, Placement};
use crate::sliding::{Slide, Sliding, Tiles, Tray};

/// A power of two that no tile and no cell reaches, so that taking a remainder spares a check.
const BOUND: usize = 32;

/// A cell of a [`Tray`] that is off the board, and so holds 0.
const NOWHERE: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct View {
    /// The pattern's tiles, as bits.
    members: u32,
    tables: Box<Tables>,
}

#[derive(Clone, Debug)]
struct Tables {
    /// For each real cell, the pattern's.
    cells: Vec<u8>,
    /// For each real tile, its place among the pattern's, and what its digit is worth.
    places: [u8; BOUND],
    weights: [i32; BOUND],
    /// What the rank gains when one tile passes another on its way to a higher cell.
    passing: [[i32; BOUND]; BOUND],
    /// By the real cells from and to.
    passages: [[Passage; BOUND]; BOUND],
}

#[derive(Clone, Copy, Debug)]
struct Passage {
    /// The real cells that come between the two in the pattern's order.
    between: [u8; 4],
    distance: i16,
    sign: i16,
}

impl View {
    pub fn new<T: Tiles>(puzzle: &Sliding<T>, cells: &[u8], pattern: &Pattern) -> Self {
        let real = |cell: u8| cells.iter().position(|&other| other == cell).unwrap_or(0);
        let tiles: Vec<_> =
            pattern.homes().iter().map(|&home| puzzle.goal.tile(real(home))).collect();
        let weight =
            |place: usize| rank::arrangements(cells.len() - place - 1, tiles.len() - place) as i32;
        let mut tables = Box::new(Tables {
            cells: cells.into(),
            places: [MAX_TILES as u8; BOUND],
            weights: [0; BOUND],
            passing: [[0; BOUND]; BOUND],
            passages: [[Passage { between: [NOWHERE; 4], distance: 0, sign: 0 }; BOUND]; BOUND],
        });
        for (place, &tile) in tiles.iter().enumerate() {
            (tables.places[tile], tables.weights[tile]) = (place as u8, weight(place));
            for (other_place, &other) in tiles.iter().enumerate() {
                tables.passing[tile][other] =
                    if other_place < place { -weight(place) } else { weight(other_place) };
            }
        }
        for (from, neighbours) in puzzle.neighbours.iter().enumerate() {
            for (_, to) in neighbours.iter() {
                let (passage, from, to) = (&mut tables.passages[from][to], cells[from], cells[to]);
                passage.distance = i16::from(to) - i16::from(from);
                passage.sign = passage.distance.signum();
                for (between, cell) in
                    passage.between.iter_mut().zip(from.min(to) + 1..from.max(to))
                {
                    *between = real(cell) as u8;
                }
            }
        }
        Self { members: tiles.iter().map(|tile| 1 << tile).sum(), tables }
    }
}

impl<T: Tiles> Projection<Sliding<T>, Pattern> for View {
    /// The blank is left where it is: the entry is the same wherever that may be.
    #[inline]
    fn project(&self, state: &T) -> Placement {
        let Tables { cells, places, .. } = &*self.tables;
        // The other tiles all go to a spare place at the end.
        let mut found = [0; MAX_TILES + 1];
        for (real, &cell) in cells.iter().enumerate().filter(|_| self.members != 0) {
            found[usize::from(places[state.tile(real) % BOUND])] = cell;
        }
        let blank = cells.get(state.blank()).copied().unwrap_or(0);
        Placement { cells: std::array::from_fn(|place| found[place]), blank }
    }
}

#[inline(always)]
fn tile(tray: &Tray, cell: u8) -> usize {
    usize::from(tray.tiles[usize::from(cell)]) % BOUND
}

impl<T: Tiles> IncrementalProjection<Sliding<T>, Pattern> for View {
    #[inline(always)]
    fn rank_after(&self, tray: &Tray, rank: u64, slide: Slide) -> u64 {
        let (Tables { weights, passing, passages, .. }, moved) =
            (&*self.tables, tile(tray, slide.from));
        let passage = &passages[usize::from(slide.from) % BOUND][usize::from(slide.to) % BOUND];
        let passed: i32 =
            passage.between.iter().map(|&cell| passing[moved][tile(tray, cell)]).sum();
        // Ranks use all 32 bits, so a change may wrap, and the sum is right all the same.
        let own = weights[moved].wrapping_mul(passage.distance.into());
        (rank as u32)
            .wrapping_add_signed(own)
            .wrapping_add_signed(passed * i32::from(passage.sign))
            .into()
    }

    #[inline(always)]
    fn may_change(&self, tray: &Tray, slide: Slide) -> bool {
        self.members >> tile(tray, slide.from) & 1 == 1
    }
}
