//! A map as a state space, with four moves or with eight.

use std::fmt;

use search_core::Ranked;
use search_core::prelude::*;

use super::{Cell, Map};

/// The way in which a step goes. It displays as `up` or `down-left`.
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

    /// The two straight headings that make up a diagonal; a straight one, twice.
    pub(super) fn sides(self) -> [Self; 2] {
        match self {
            UpLeft => [Up, Left],
            UpRight => [Up, Right],
            DownLeft => [Down, Left],
            DownRight => [Down, Right],
            straight => [straight; 2],
        }
    }

    /// For a straight heading: each side, with the diagonal between the two.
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
    pub(super) fn is_upright(self) -> bool {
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

/// A map with steps up, down, left and right. Its [`Distance`] is Manhattan distance.
#[derive(Clone, Debug)]
pub struct FourWay(Map);

/// A map with diagonal steps too, which cut no corner. Its [`Distance`] is octile distance.
///
/// Costs are whole numbers, so that routes of equal length tie exactly. Their ratio is √2 to
/// eleven places.
#[derive(Clone, Debug)]
pub struct EightWay(Map);

impl FourWay {
    #[inline]
    fn cost(_: Heading) -> Unit {
        Unit
    }
}

impl EightWay {
    /// The cost of a step along a row or a column.
    pub const STRAIGHT: u64 = 470_832;
    /// The cost of a diagonal step.
    pub const DIAGONAL: u64 = 665_857;

    /// A cost as a length in cells.
    pub fn length(cost: u64) -> f64 {
        cost as f64 / Self::STRAIGHT as f64
    }

    #[inline]
    pub(super) fn cost(heading: Heading) -> u64 {
        if heading.is_diagonal() { Self::DIAGONAL } else { Self::STRAIGHT }
    }
}

impl Distance for FourWay {
    #[inline]
    fn distance(&self, from: &Cell, to: &Cell) -> u32 {
        u32::from(from.x.abs_diff(to.x)) + u32::from(from.y.abs_diff(to.y))
    }
}

impl Distance for EightWay {
    #[inline]
    fn distance(&self, from: &Cell, to: &Cell) -> u64 {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        across.max(down) * Self::STRAIGHT + across.min(down) * (Self::DIAGONAL - Self::STRAIGHT)
    }
}

macro_rules! spaces {
    ($($space:ident: $headings:literal, $cost:ty;)*) => {$(
        impl $space {
            /// The space of `map`, which it shares.
            pub fn new(map: &Map) -> Self {
                Self(map.clone())
            }
        }

        impl StateSpace for $space {
            type State = Cell;
            type Action = Heading;
            type Cost = $cost;

            #[inline]
            fn successors(&self, &cell: &Cell, out: &mut impl Sink<Self>) {
                let exits = self.0.exits(cell);
                for &heading in &Heading::ALL[..$headings] {
                    if exits >> heading as u8 & 1 == 1 {
                        out.push(heading, cell.toward(heading), Self::cost(heading));
                    }
                }
            }

            fn separates(&self, &from: &Cell, &to: &Cell) -> bool {
                self.0.separates(from, to)
            }
        }

        impl super::jumps::sealed::Sealed for $space {
            const HAS_DIAGONALS: bool = $headings == 8;

            fn map(&self) -> &Map {
                &self.0
            }
        }

        impl Predecessors for $space {
            #[inline]
            fn predecessors(&self, &cell: &Cell, out: &mut impl Sink<Self>) {
                for &heading in &Heading::ALL[..$headings] {
                    let from = cell.toward(heading.opposite());
                    if self.0.exits(from) >> heading as u8 & 1 == 1 {
                        out.push(heading, from, Self::cost(heading));
                    }
                }
            }
        }

        impl Ranked for $space {
            fn rank_count(&self) -> u64 {
                self.0.cells() as u64
            }

            #[inline]
            fn rank(&self, &cell: &Cell) -> u64 {
                self.0.index(cell) as u64
            }

            #[inline]
            fn unrank(&self, rank: u64) -> Cell {
                self.0.cell_at(rank as usize)
            }
        }
    )*};
}

spaces! {
    FourWay: 4, Unit;
    EightWay: 8, u64;
}

crate::bytes::encoded_by_rank!(FourWay, EightWay);
