//! The abstract puzzle for one pattern. The tiles outside the pattern are indistinguishable, and moving them costs
//! nothing.
//!
//! Free moves can take the blank to any cell of its region, which is the connected area that the pattern's tiles leave
//! around it. So a state records only the region, by its lowest cell. Every remaining move costs one.

use std::fmt;

use search_core::pattern::Footprints;
use search_core::prelude::*;
use search_core::{Ranked, rank};

use crate::sliding::size::Size;

pub(super) const MAX_TILES: usize = 8;

/// A set of cells is stored as a bit mask.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    size: Size,
    tiles: usize,
    goal: Placement,
    all: u32,
    first_column: u32,
    last_column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    /// Each tile's cell.
    cells: [u8; MAX_TILES],
    blank: u8,
}

impl Pattern {
    pub fn new(size: Size, blank: usize, homes: impl Iterator<Item = usize>) -> Self {
        let (mut cells, mut tiles) = ([0; MAX_TILES], 0);
        for (cell, home) in cells.iter_mut().zip(homes) {
            (*cell, tiles) = (home as u8, tiles + 1);
        }
        let first_column = (0..size.rows()).map(|row| 1 << (row * size.columns())).sum();
        Self {
            size,
            tiles,
            goal: Placement { cells, blank: blank as u8 },
            all: (1 << size.cells()) - 1,
            first_column,
            last_column: first_column << (size.columns() - 1),
        }
    }

    pub fn homes(&self) -> &[u8] {
        &self.goal.cells[..self.tiles]
    }

    /// Returns the place value in an entry of the digit for the tile at this index of the pattern. The digit is the
    /// tile's cell, minus the number of earlier tiles that are in lower cells.
    pub fn weight(&self, place: usize) -> u32 {
        let after = self.tiles.checked_sub(place + 1);
        after.map_or(0, |after| rank::arrangements(self.size.cells() - place - 1, after) as u32)
    }

    /// Returns the numbering with which the table is built.
    pub fn footprints(&self) -> Footprints {
        let neighbours =
            (0..self.size.cells()).map(|cell| u64::from(self.beside(1 << cell) & self.all));
        let weights = Vec::from_iter((0..self.tiles).map(|place| self.weight(place)));
        Footprints::new(
            &Vec::from_iter(neighbours),
            &weights,
            &[[self.homes(), &[self.goal.blank]].concat()],
        )
    }

    /// Returns the number of cells without a tile of the pattern. Each placement of the tiles has that many ranks.
    pub fn free_cells(&self) -> u64 {
        (self.size.cells() - self.tiles) as u64
    }

    #[inline]
    fn free(&self, placement: &Placement) -> u32 {
        placement.cells[..self.tiles].iter().fold(self.all, |free, cell| free & !(1 << cell))
    }

    /// Returns the neighbours of `cells`. The result may also have bits that are outside the board.
    #[inline]
    fn beside(&self, cells: u32) -> u32 {
        let columns = self.size.columns();
        (cells & !self.first_column) >> 1
            | (cells & !self.last_column) << 1
            | cells >> columns
            | cells << columns
    }

    /// Returns the free cells that the blank can reach from `cell`.
    #[inline]
    fn region(&self, cell: u8, free: u32) -> u32 {
        let spread = |region| region | self.beside(region) & free;
        let mut region = spread(spread(1 << cell));
        loop {
            let wider = spread(spread(region));
            if wider == region {
                return region;
            }
            region = wider;
        }
    }
}

impl StateSpace for Pattern {
    type State = Placement;
    type Action = ();
    type Cost = Unit;

    #[inline]
    fn successors(&self, placement: &Placement, out: &mut impl Sink<Self>) {
        let free = self.free(placement);
        let region = self.region(placement.blank, free);
        let word = u64::from_le_bytes(placement.cells);
        for (tile, &from) in placement.cells[..self.tiles].iter().enumerate() {
            let mut targets = self.beside(1 << from) & region;
            while targets != 0 {
                let to = targets.trailing_zeros() as u8;
                targets &= targets - 1;
                let blank = self.region(from, free ^ 1 << from ^ 1 << to).trailing_zeros() as u8;
                let cells = (word ^ u64::from(from ^ to) << (8 * tile)).to_le_bytes();
                out.push((), Placement { cells, blank }, Unit);
            }
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Predecessors for Pattern {
    #[inline]
    fn predecessors(&self, placement: &Placement, out: &mut impl Sink<Self>) {
        self.successors(placement, out);
    }
}

impl Problem for Pattern {
    fn is_goal(&self, placement: &Placement) -> bool {
        self.goals().into_iter().any(|goal| goal == *placement)
    }
}

impl Goals for Pattern {
    fn goals(&self) -> impl IntoIterator<Item = Placement> {
        let blank = self.region(self.goal.blank, self.free(&self.goal)).trailing_zeros() as u8;
        [Placement { blank, ..self.goal }]
    }
}

impl Ranked for Pattern {
    fn rank_count(&self) -> u64 {
        rank::arrangements(self.size.cells(), self.tiles + 1)
    }

    #[inline]
    fn rank(&self, placement: &Placement) -> u64 {
        let cells = &placement.cells[..self.tiles];
        let passed = cells.iter().filter(|&&cell| cell < placement.blank).count();
        let blank = u64::from(placement.blank) - passed as u64;
        rank::partial_permutation(cells, self.size.cells()) * self.free_cells() + blank
    }

    #[inline]
    fn unrank(&self, number: u64) -> Placement {
        let mut items = [0; MAX_TILES + 1];
        rank::unrank_partial_permutation(number, self.size.cells(), &mut items[..=self.tiles]);
        let blank = std::mem::take(&mut items[self.tiles]);
        Placement { cells: std::array::from_fn(|tile| items[tile]), blank }
    }
}

/// Writes the name under which the table is cached.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sliding {}, blank at {}, tiles at", self.size, self.goal.blank)?;
        self.homes().iter().try_for_each(|home| write!(f, " {home}"))
    }
}

#[test]
fn footprints_and_ranks_build_the_same_table() {
    let builder = search_core::pattern::Builder::new();
    for (size, blank, homes) in [
        ("3x2", 5, &[][..]),
        ("3x2", 0, &[1, 2, 3, 4, 5]),
        ("3x3", 4, &[0, 1, 3, 5, 7, 8]),
        ("4x4", 0, &[1, 4, 5, 15]),
        ("5x5", 12, &[0, 7, 24]),
    ] {
        let pattern = Pattern::new(size.parse().unwrap(), blank, homes.iter().copied());
        let blanks = pattern.free_cells() as u32;
        let builder = builder.clone().ranks_per_entry(blanks);
        let expected = builder.build("", pattern.clone()).unwrap();
        let table = builder
            .build("", search_core::pattern::Numbered::new(pattern, Pattern::footprints))
            .unwrap();
        assert!(table.entries() == expected.entries(), "{size} {homes:?}");
    }
}
