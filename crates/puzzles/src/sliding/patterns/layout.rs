//! Assigns the tiles to patterns.
//!
//! The board is first rotated or reflected into a standard orientation, in which it is no wider than it is tall and the
//! blank's goal cell is toward the top left. So goals that differ only in orientation, or in the numbering of the
//! tiles, share their tables.

use super::pattern::Pattern;
use crate::sliding::error::{Error, Fault};
use crate::sliding::rules::Sliding;
use crate::sliding::size::{MAX_PATTERN_CELLS, Size};
use crate::sliding::tiles::Tiles;

/// The number of patterns. A board that needs fewer is padded with empty patterns.
pub(super) const PARTS: usize = 5;

/// The number of tiles in each pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternSize {
    /// Up to six tiles, or five on boards of more than 16 cells: 6-6-3 on 4x4 (12 MB) and 5-5-5-5-4 on 5x5 (26 MB).
    Small,
    /// Up to eight tiles, or six on boards of more than 16 cells: 7-8 on 4x4 (577 MB) and 6-6-6-6 on 5x5 (510 MB).
    Large,
}

pub(super) struct Layout {
    size: Size,
    /// For each cell of the real board, the cell in the standard orientation. `reflected` is the same for the
    /// reflection.
    pub cells: Vec<u8>,
    pub reflected: Option<Vec<u8>>,
    blank: usize,
    /// For each cell, the pattern of the tile that belongs there.
    parts: Vec<usize>,
}

impl Layout {
    pub fn new<T: Tiles>(puzzle: &Sliding<T>, tiles: PatternSize) -> Result<Self, Error> {
        let real = puzzle.size;
        if real.cells() > MAX_PATTERN_CELLS {
            return Err(Fault::TooLargeForPatterns(real).into());
        }
        let (rows, columns) = (real.rows().max(real.columns()), real.rows().min(real.columns()));
        // List every rotation and reflection that gives the real board that shape.
        let ways =
            (0..8).filter(|way| if way & 4 == 0 { real.rows() } else { real.columns() } == rows);
        let mut ways: Vec<Vec<u8>> = ways
            .map(|way| {
                let place = |cell| {
                    let (row, column) = real.locate(cell);
                    let (row, column) = if way & 4 == 0 { (row, column) } else { (column, row) };
                    let row = if way & 2 == 0 { row } else { rows - 1 - row };
                    (row * columns + if way & 1 == 0 { column } else { columns - 1 - column }) as u8
                };
                (0..real.cells()).map(place).collect()
            })
            .collect();
        let home = puzzle.homes.cell(0);
        ways.sort_by_key(|cells| cells[home]);
        let cells = ways.remove(0);
        let reflected = ways.into_iter().next().filter(|other| other[home] == cells[home]);
        let (size, blank) = (Size::new(rows, columns)?, cells[home].into());
        Ok(Self { size, cells, reflected, blank, parts: parts(size, blank, tiles) })
    }

    /// Returns the pattern with this index. It is empty if the board needs fewer patterns.
    pub fn pattern(&self, part: usize) -> Pattern {
        let cells = (0..self.size.cells()).filter(|&cell| cell != self.blank);
        Pattern::new(self.size, self.blank, cells.filter(|&cell| self.parts[cell] == part))
    }
}

/// Returns the pattern of each cell. Tiles whose goal cells are close together block each other most, so they go into
/// the same pattern. The large partitions are Korf and Felner's.
fn parts(size: Size, blank: usize, tiles: PatternSize) -> Vec<usize> {
    let (drawn, most) = match (tiles, size.cells() <= 16) {
        (PatternSize::Small, true) => (".abb aabb aabb accc", 6),
        (PatternSize::Large, true) => (".aaa aaaa bbbb bbbb", 8),
        (PatternSize::Small, false) => (".aabb caabb ccdeb ccdee dddee", 5),
        (PatternSize::Large, false) => (".aabb aaabb ccabb ccddd ccddd", 6),
    };
    let mut parts: Vec<usize> = if drawn
        .split(' ')
        .map(str::len)
        .eq(vec![size.columns(); size.rows()])
    {
        drawn.replace(' ', "").bytes().map(|letter| letter.saturating_sub(b'a').into()).collect()
    } else {
        (0..size.cells()).rev().map(|from_end| from_end / most).collect()
    };
    // Both branches above assume that the blank is in the first cell.
    parts.swap(0, blank);
    parts
}
