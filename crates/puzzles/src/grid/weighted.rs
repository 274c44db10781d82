//! The state space of a map whose cells differ in cost, or on which steps may cut corners.

use search_core::Ranked;
use search_core::prelude::*;

use super::heading::{Heading, Step};
use super::{Cell, EightWay, Map};

/// A map on which a step costs its length times the [cost](Map::cost) of the cell that it enters. Lengths are in
/// the units of [`EightWay`]. The [`Distance`] is the length of the shortest route on an empty map.
///
/// ```
/// use puzzles::grid::{Weighted, EightWay, Map};
/// use search_core::prelude::*;
///
/// let map = Map::read("S9E\n.2.".as_bytes())?;
/// let space = with_goal(Weighted::four_way(&map), map.goal().unwrap());
/// let route = Search::new(&space, map.start().unwrap()).run(AStar::new());
/// assert_eq!(route.cost().map(EightWay::length), Some(5.0));
/// # Ok::<(), puzzles::grid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Weighted {
    map: Map,
    headings: &'static [Heading],
}

impl Weighted {
    /// Returns the space with steps up, down, left and right.
    pub fn four_way(map: &Map) -> Self {
        Self { map: map.clone(), headings: &Heading::ALL[..4] }
    }

    /// Returns the space with straight and diagonal steps. A diagonal step may not cut the corner of a wall.
    pub fn eight_way(map: &Map) -> Self {
        Self { map: map.clone(), headings: &Heading::ALL }
    }

    /// Returns the space with straight and diagonal steps, in which a diagonal step needs only its two ends to be free. It
    /// may cut the corner of a wall, and may pass between two walls.
    pub fn cutting_corners(map: &Map) -> Self {
        Self { map: map.cutting_corners(), headings: &Heading::ALL }
    }

    #[inline]
    fn cost(&self, heading: Heading, entered: Cell) -> u64 {
        EightWay::cost(heading) * u64::from(self.map.cost(entered))
    }
}

impl StateSpace for Weighted {
    type State = Cell;
    type Action = Heading;
    type Cost = u64;

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Sink<Self>) {
        for &heading in
            self.headings.iter().filter(|&&heading| self.map.layout.has_exit(cell, heading))
        {
            out.push(heading, cell.toward(heading), self.cost(heading, cell.toward(heading)));
        }
    }

    fn separates(&self, &from: &Cell, &to: &Cell) -> bool {
        self.map.separates(from, to)
    }
}

impl Predecessors for Weighted {
    #[inline]
    fn predecessors(&self, &cell: &Cell, out: &mut impl Sink<Self>) {
        for &heading in self.headings {
            let from = cell.toward(heading.opposite());
            if self.map.layout.has_exit(from, heading) {
                out.push(heading, from, self.cost(heading, cell));
            }
        }
    }
}

impl Distance for Weighted {
    #[inline]
    fn distance(&self, from: &Cell, to: &Cell) -> u64 {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let diagonals = if self.headings.len() > 4 { across.min(down) } else { 0 };
        (across + down - 2 * diagonals) * EightWay::STRAIGHT + diagonals * EightWay::DIAGONAL
    }
}

impl Ranked for Weighted {
    fn rank_count(&self) -> u64 {
        self.map.layout.cells() as u64
    }

    #[inline]
    fn rank(&self, &cell: &Cell) -> u64 {
        self.map.layout.index(cell) as u64
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Cell {
        self.map.layout.cell_at(rank as usize)
    }
}

crate::bytes::encoded_by_rank!(Weighted);
