//! The terrain of a map, and the steps that it allows.

use std::sync::Arc;

use super::heading::{Heading, Step};
use super::{Cell, Terrain};

/// A rectangle of terrain, with the legal steps from each cell worked out in advance.
#[derive(Clone)]
pub(super) struct Layout {
    pub width: u16,
    pub height: u16,
    terrain: Arc<[Terrain]>,
    /// For each cell, one bit for each [`Heading`] in which a step may leave it.
    exits: Arc<[u8]>,
    pub cuts_corners: bool,
}

/// Returns whether a straight step may go from one terrain to another.
fn connects(from: Terrain, to: Terrain) -> bool {
    from != Terrain::Wall
        && to != Terrain::Wall
        && (from == Terrain::Water) == (to == Terrain::Water)
}

impl Layout {
    /// Returns the layout of `terrain`, which is listed row by row.
    pub fn new(width: u16, height: u16, terrain: Arc<[Terrain]>, cuts_corners: bool) -> Self {
        let mut layout = Self { width, height, terrain, exits: [].into(), cuts_corners };
        layout.exits =
            (0..layout.cells()).map(|index| layout.find_exits(layout.cell_at(index))).collect();
        layout
    }

    /// Returns the same terrain with diagonal steps that may cut corners.
    pub fn cutting_corners(&self) -> Self {
        Self::new(self.width, self.height, self.terrain.clone(), true)
    }

    /// Unless corners may be cut, a diagonal step needs both of the cells beside it to be passable.
    fn find_exits(&self, cell: Cell) -> u8 {
        let neighbours = Heading::ALL.map(|heading| self.terrain(cell.toward(heading)));
        let (here, mut exits) = (self.terrain(cell), 0);
        for (heading, &there) in Heading::ALL.iter().zip(&neighbours) {
            let is_passable = |side: Heading| connects(here, neighbours[side as usize]);
            let is_legal = connects(here, there)
                && (self.cuts_corners || heading.components().into_iter().all(is_passable));
            exits |= u8::from(is_legal) << *heading as u8;
        }
        exits
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(self.index(cell)).copied().unwrap_or(Terrain::Wall)
    }

    pub fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Returns the position of `cell` in row order. For a cell outside the map, the result is at least the number of cells.
    #[inline]
    pub fn index(&self, Cell { x, y }: Cell) -> usize {
        if x < self.width {
            usize::from(y) * usize::from(self.width) + usize::from(x)
        } else {
            usize::MAX
        }
    }

    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, u32::from(self.width));
        Cell { x: (index % width) as u16, y: (index / width) as u16 }
    }

    #[inline]
    pub fn exits(&self, cell: Cell) -> u8 {
        self.exits.get(self.index(cell)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn has_exit(&self, cell: Cell, heading: Heading) -> bool {
        self.exits(cell) & heading.bit() != 0
    }

    /// Returns the forced neighbours of jump point search, for a straight step into `cell`.
    ///
    /// A side is forced if it is open at `cell` but cannot be reached diagonally from the previous cell. Each forced side
    /// is returned with the diagonal between it and `heading`.
    #[inline]
    pub fn forced(&self, cell: Cell, heading: Heading) -> [Option<(Heading, Heading)>; 2] {
        let (here, before) = (self.exits(cell), self.exits(cell.toward(heading.opposite())));
        heading.turns().map(|(side, diagonal)| {
            (here & side.bit() != 0 && before & diagonal.bit() == 0).then_some((side, diagonal))
        })
    }
}
