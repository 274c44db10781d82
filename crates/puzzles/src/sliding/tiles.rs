//! The compact forms in which a search stores a board.

use std::fmt::Debug;
use std::hash::Hash;

/// A way to store a board: [`Packed`] or [`Wide`]. This trait is sealed.
pub trait Tiles: sealed::Storage + Clone + Eq + Hash + Debug + Send + Sync + 'static {}

pub(super) mod sealed {
    pub trait Storage {
        fn pack(tiles: &[u8]) -> Self;
        /// Returns whether this board has that many cells.
        fn has_cells(&self, cells: usize) -> bool;
        fn tile(&self, cell: usize) -> usize;
        fn blank(&self) -> usize;
        /// Returns the board after the tile in cell `from` slides into cell `blank`.
        fn slide(&self, from: usize, blank: usize) -> Self;
        fn heap_bytes(&self) -> usize;
        fn encoded_len(cells: usize) -> usize;
        fn encode(&self, bytes: &mut [u8]);
        fn decode(bytes: &[u8]) -> Self;
    }
}

/// A board of up to 16 cells, packed into one 64-bit word with four bits for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed(pub(super) u64);

impl Packed {
    /// The largest number of cells that fit.
    pub const MAX_CELLS: usize = 16;
}

impl Tiles for Packed {}

impl sealed::Storage for Packed {
    fn pack(tiles: &[u8]) -> Self {
        Self(tiles.iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile)))
    }

    fn has_cells(&self, cells: usize) -> bool {
        // The largest tile is one less than the number of cells.
        (0..Self::MAX_CELLS).map(|cell| self.tile(cell)).max() == Some(cells - 1)
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        (self.0 >> (4 * cell) & 15) as usize
    }

    #[inline]
    fn blank(&self) -> usize {
        // When one is subtracted from every cell, the first borrow happens at the lowest cell that holds zero.
        const ONES: u64 = 0x1111_1111_1111_1111;
        let zeros = self.0.wrapping_sub(ONES) & !self.0 & (ONES << 3);
        zeros.trailing_zeros() as usize / 4
    }

    #[inline]
    fn slide(&self, from: usize, blank: usize) -> Self {
        let tile = self.tile(from) as u64;
        Self(self.0 ^ tile << (4 * from) ^ tile << (4 * blank))
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }

    fn encoded_len(cells: usize) -> usize {
        cells.div_ceil(2)
    }

    #[inline]
    fn encode(&self, bytes: &mut [u8]) {
        crate::bytes::write(self.0, bytes);
    }

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        Self(crate::bytes::read(bytes))
    }
}

/// A board of any size, with one byte for each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wide(Box<[u8]>);

impl Tiles for Wide {}

impl sealed::Storage for Wide {
    fn pack(tiles: &[u8]) -> Self {
        Self(tiles.into())
    }

    fn has_cells(&self, cells: usize) -> bool {
        self.0.len() == cells
    }

    #[inline]
    fn tile(&self, cell: usize) -> usize {
        self.0[cell].into()
    }

    #[inline]
    fn blank(&self) -> usize {
        self.0.iter().position(|&tile| tile == 0).unwrap_or(0)
    }

    #[inline]
    fn slide(&self, from: usize, blank: usize) -> Self {
        let mut next = self.clone();
        next.0.swap(from, blank);
        next
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        // Allocators add a word to a block and round it up.
        (self.0.len() + 8).next_multiple_of(16)
    }

    fn encoded_len(cells: usize) -> usize {
        cells
    }

    fn encode(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0);
    }

    fn decode(bytes: &[u8]) -> Self {
        Self::pack(bytes)
    }
}
