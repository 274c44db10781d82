//! A board in its readable form: a size, and the tile in each cell.

use std::fmt;

use search_formats::Place;

use super::error::{Error, Fault};
use super::size::{MAX_CELLS, Size};

impl Size {
    /// Creates a size.
    ///
    /// # Errors
    /// Returns an error if a side is less than 2, or if there are more than [`MAX_CELLS`] cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        if rows < 2 || columns < 2 || rows.saturating_mul(columns) > MAX_CELLS {
            return Err(Fault::UnsupportedSize { rows, columns }.into());
        }
        Ok(Self { rows: rows as u8, columns: columns as u8 })
    }
}

/// An arrangement of the tiles, with 0 for the blank. It is displayed as `4 1 2/5 0 3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) size: Size,
    pub(super) tiles: Vec<u8>,
}

impl Board {
    /// Creates a board from its rows.
    ///
    /// # Errors
    /// Returns an error if the rows differ in length, or do not hold each tile exactly once.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let size = rectangle(rows.iter().map(|row| (row.as_ref().len(), None)))?;
        let tiles = rows.iter().flat_map(AsRef::as_ref).map(|&tile| (tile.into(), None));
        Self::checked(size, &tiles.collect::<Vec<_>>())
    }

    /// Returns the board that has the tiles in order, and then the blank.
    pub fn blank_last(size: Size) -> Self {
        let mut board = Self::blank_first(size);
        board.tiles.rotate_left(1);
        board
    }

    /// Returns the board that has the blank first, and then the tiles in order.
    pub fn blank_first(size: Size) -> Self {
        Self { size, tiles: (0..size.cells()).map(|tile| tile as u8).collect() }
    }

    /// Returns the board whose tiles form a clockwise spiral from the top left, with the blank at the end of the
    /// spiral.
    pub fn snail(size: Size) -> Self {
        let mut tiles = vec![0; size.cells()];
        let (mut cell, mut heading) = ((0_usize, 0_usize), (0, 1));
        for tile in 1..size.cells() {
            tiles[cell.0 * size.columns() + cell.1] = tile as u8;
            let ahead = |(down, across)| {
                (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(across))
            };
            let (row, column) = ahead(heading);
            if row >= size.rows()
                || column >= size.columns()
                || tiles[row * size.columns() + column] > 0
            {
                heading = (heading.1, -heading.0);
            }
            cell = ahead(heading);
        }
        Self { size, tiles }
    }

    /// Returns the size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the tiles, row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Creates a board from one tile for each cell, after checking that each tile appears exactly once.
    pub(super) fn checked(size: Size, tiles: &[(usize, Option<Place>)]) -> Result<Self, Error> {
        let cells = size.cells();
        let mut seen = [false; MAX_CELLS];
        for (cell, &(tile, place)) in tiles.iter().enumerate() {
            if tile < cells && !std::mem::replace(&mut seen[tile], true) {
                continue;
            }
            let row = size.locate(cell).0 + 1;
            let missing = (0..cells)
                .find(|&wanted| tiles.iter().all(|&(tile, _)| tile != wanted))
                .unwrap_or(0);
            let fault = if tile < cells {
                Fault::RepeatedTile { tile, row, missing }
            } else {
                Fault::TileTooLarge { tile, row, cells, missing }
            };
            return Err(Error { fault, place });
        }
        Ok(Self { size, tiles: tiles.iter().map(|&(tile, _)| tile as u8).collect() })
    }
}

/// Returns the size of a board whose rows have these lengths, after checking that they are all equal.
pub(super) fn rectangle(rows: impl Iterator<Item = (usize, Option<Place>)>) -> Result<Size, Error> {
    let (mut count, mut width) = (0, None);
    for (found, place) in rows {
        count += 1;
        let expected = *width.get_or_insert(found);
        if found != expected {
            return Err(Error { fault: Fault::RaggedRows { row: count, found, expected }, place });
        }
    }
    Size::new(count, width.ok_or(Fault::Empty)?)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            let gap = match self.size.locate(cell) {
                (0, 0) => "",
                (_, 0) => "/",
                _ => " ",
            };
            write!(f, "{gap}{tile}")?;
        }
        Ok(())
    }
}
