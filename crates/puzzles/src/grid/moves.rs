//! A map as a state space, with four moves or with eight.

use search_core::Ranked;
use search_core::prelude::*;

use super::heading::{Heading, Step};
use super::{Cell, Map};

/// A map with steps up, down, left and right. Its [`Distance`] is Manhattan distance.
#[derive(Clone, Debug)]
pub struct FourWay(Map);

/// A map with straight and diagonal steps. A diagonal step may not cut the corner of a wall. The [`Distance`] is octile
/// distance.
///
/// Costs are integers, so that routes of equal length have exactly equal costs. The ratio of the diagonal cost to the
/// straight cost is √2 to eleven decimal places.
#[derive(Clone, Debug)]
pub struct EightWay(Map);

/// A space that jump point search supports: [`FourWay`] or [`EightWay`]. In both, a step costs the same everywhere and
/// cuts no corner. This trait is sealed.
pub trait Uniform: Distance<State = Cell, Action = Heading> + sealed::Sealed {}

impl Uniform for FourWay {}
impl Uniform for EightWay {}

mod sealed {
    pub trait Sealed {
        const HAS_DIAGONALS: bool;

        fn map(&self) -> &super::Map;
    }
}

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

    /// Converts a cost to a length, in which a straight step counts as 1.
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
            /// Returns the state space of `map`. The map's data is shared, not copied.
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
                let exits = self.0.layout.exits(cell);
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

        impl sealed::Sealed for $space {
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
                    if self.0.layout.exits(from) >> heading as u8 & 1 == 1 {
                        out.push(heading, from, Self::cost(heading));
                    }
                }
            }
        }

        impl Ranked for $space {
            fn rank_count(&self) -> u64 {
                self.0.layout.cells() as u64
            }

            #[inline]
            fn rank(&self, &cell: &Cell) -> u64 {
                self.0.layout.index(cell) as u64
            }

            #[inline]
            fn unrank(&self, rank: u64) -> Cell {
                self.0.layout.cell_at(rank as usize)
            }
        }
    )*};
}

spaces! {
    FourWay: 4, Unit;
    EightWay: 8, u64;
}

crate::bytes::encoded_by_rank!(FourWay, EightWay);
