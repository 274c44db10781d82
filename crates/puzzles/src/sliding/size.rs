//! The size of a board.

use std::fmt;

/// The largest number of cells that a board may have.
pub const MAX_CELLS: usize = 256;

/// The largest number of cells for which [`Patterns`](super::Patterns) can be built.
pub const MAX_PATTERN_CELLS: usize = 25;

/// The numbers of rows and columns of a board. A size is parsed from, and displayed as, text such as `3x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) rows: u8,
    pub(super) columns: u8,
}

impl Size {
    /// Returns the number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// Returns the number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// Returns the number of cells, which is one more than the number of tiles.
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// Returns the row and the column of a cell.
    pub(super) fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns(), cell % self.columns())
    }

    /// Returns the Manhattan distance between two cells.
    pub(super) fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.locate(from), self.locate(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
