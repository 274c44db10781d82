//! The eight directions of a step.

use std::fmt;

use super::Cell;

/// The direction of a step. It is displayed as, for example, `up` or `down-left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Heading {
    Up,
    Left,
    Right,
    Down,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

use Heading::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Heading {
    pub(super) const ALL: [Self; 8] = [Up, Left, Right, Down, UpLeft, UpRight, DownLeft, DownRight];

    #[inline]
    pub(super) fn offset(self) -> (i16, i16) {
        [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)][self as usize]
    }

    /// Returns the two straight headings that make up a diagonal heading. A straight heading is returned twice.
    pub(super) fn components(self) -> [Self; 2] {
        match self {
            UpLeft => [Up, Left],
            UpRight => [Up, Right],
            DownLeft => [Down, Left],
            DownRight => [Down, Right],
            straight => [straight; 2],
        }
    }

    /// Returns the two sides of a straight heading. Each side comes with the diagonal between it and the heading.
    #[inline]
    pub(super) fn turns(self) -> [(Self, Self); 2] {
        match self {
            Up => [(Left, UpLeft), (Right, UpRight)],
            Down => [(Left, DownLeft), (Right, DownRight)],
            Left => [(Up, UpLeft), (Down, DownLeft)],
            _ => [(Up, UpRight), (Down, DownRight)],
        }
    }

    #[inline]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Up | Down)
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    #[inline]
    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 3]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            ["up", "left", "right", "down", "up-left", "up-right", "down-left", "down-right"]
                [*self as usize],
        )
    }
}

/// Moves a cell in a direction. A result beyond the top or the left edge wraps around, to a cell far outside the map.
pub(super) trait Step: Sized {
    /// Returns the cell that is `steps` steps away.
    fn beyond(self, heading: Heading, steps: u16) -> Self;

    /// Returns the neighbouring cell.
    #[inline]
    fn toward(self, heading: Heading) -> Self {
        self.beyond(heading, 1)
    }
}

impl Step for Cell {
    #[inline]
    fn beyond(self, heading: Heading, steps: u16) -> Self {
        let ((across, down), steps) = (heading.offset(), steps as i16);
        Self {
            x: self.x.wrapping_add_signed(across.wrapping_mul(steps)),
            y: self.y.wrapping_add_signed(down.wrapping_mul(steps)),
        }
    }
}
