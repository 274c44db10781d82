//! The position of a cell, and what a cell is made of.

use std::fmt;

/// The greatest width and the greatest height of a map.
pub const MAX_SIDE: usize = 16_384;

/// A position on a map. It is parsed and displayed as `3,7`, with the column first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(4))]
pub struct Cell {
    /// The column, counted from 0 at the left.
    pub x: u16,
    /// The row, counted from 0 at the top.
    pub y: u16,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// A free cell. A Moving AI map writes it as `.` or `G`.
    Ground,
    /// A cell that is crossed like ground. A Moving AI map writes it as `S`.
    Swamp,
    /// Water, written as `W`. No move leads from land into water, or from water onto land.
    Water,
    /// A blocked cell, written as `@`, `O` or `T`. Every position outside the map counts as a wall.
    Wall,
}
