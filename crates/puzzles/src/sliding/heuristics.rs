//! Three classic heuristics, from the weakest to the strongest. All are consistent.

use search_core::{Heuristic, Informed};

use super::rules::Sliding;
use super::tiles::Tiles;

/// The number of tiles that are not in their goal cells. The blank is not counted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Misplaced;

impl<T: Tiles> Heuristic<Sliding<T>> for Misplaced {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        (0..puzzle.size.cells())
            .map(|cell| puzzle.homes.distance(state.tile(cell), cell).min(1))
            .sum()
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

/// The sum of the tiles' distances from their goal cells, in rows plus columns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manhattan;

impl<T: Tiles> Heuristic<Sliding<T>> for Manhattan {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        (0..puzzle.size.cells()).map(|cell| puzzle.homes.distance(state.tile(cell), cell)).sum()
    }

    /// Only one tile has moved, so only its distance changes. It went from the successor's blank cell to the parent's.
    #[inline]
    fn estimate_successor(
        &self,
        puzzle: &Sliding<T>,
        parent: &T,
        estimate: u32,
        successor: &T,
    ) -> u32 {
        let (from, to) = (successor.blank(), parent.blank());
        let distance = |cell: usize| puzzle.homes.distance(successor.tile(to), cell);
        estimate + distance(to) - distance(from)
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

impl<T: Tiles> Informed for Sliding<T> {
    #[inline]
    fn estimate(&self, state: &T) -> u32 {
        Manhattan.estimate(self, state)
    }

    #[inline]
    fn estimate_successor(&self, parent: &T, estimate: u32, successor: &T) -> u32 {
        Manhattan.estimate_successor(self, parent, estimate, successor)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

/// [`Manhattan`], plus two moves for each tile that must leave its goal row or goal column to let other tiles pass
/// (Hansson, Mayer and Yung 1992).
///
/// The tiles that can stay in a line form a longest increasing subsequence. Adding two moves for every conflicting pair
/// would overestimate.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinearConflict;

impl<T: Tiles> Heuristic<Sliding<T>> for LinearConflict {
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        let (rows, columns) = (puzzle.size.rows(), puzzle.size.columns());
        let home = |row: usize, column: usize| {
            let tile = state.tile(row * columns + column);
            let [_, row, column] = puzzle.homes.homes[tile];
            (tile != 0).then_some((usize::from(row), usize::from(column)))
        };
        let in_rows = (0..rows).map(|row| {
            must_leave(
                (0..columns)
                    .filter_map(|column| home(row, column))
                    .filter(|home| home.0 == row)
                    .map(|home| home.1),
            )
        });
        let in_columns = (0..columns).map(|column| {
            must_leave(
                (0..rows)
                    .filter_map(|row| home(row, column))
                    .filter(|home| home.1 == column)
                    .map(|home| home.0),
            )
        });
        Manhattan.estimate(puzzle, state) + 2 * (in_rows.sum::<u32>() + in_columns.sum::<u32>())
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        true
    }
}

/// Returns how many tiles must leave a row or column. `homes` lists the goal positions of the tiles that are in the
/// line and belong there, in their current order.
#[inline]
pub(super) fn must_leave(homes: impl Iterator<Item = usize>) -> u32 {
    // This is patience sorting, with one bit for the top of each pile. The number of piles is the number of tiles that
    // can stay.
    let (mut tops, mut leaving) = (0_u128, 0);
    for home in homes {
        let greater = tops >> home << home;
        leaving += u32::from(greater != 0);
        tops = tops ^ (greater & greater.wrapping_neg()) | 1 << home;
    }
    leaving
}
