//! What each move adds to a [rank](super::ranks), as tables, for the boards whose states can all be visited.
//!
//! A move changes only a few neighbouring digits, so they alone decide what it adds. Two multiplications cut them out of
//! a rank. The digit that parity fixes is not in the rank, and comes from two more tables.

use super::lehmer::{Ranking, WEIGHTS};
use super::moves::Neighbours;

/// The ranks of such a board fit 32 bits.
const MOST_CELLS: usize = 12;

/// A few neighbouring digits of a rank, as one number.
#[derive(Clone, Copy, Debug)]
struct Window {
    /// What one is worth in a rank, and how many values it has.
    unit: u64,
    span: u64,
    reciprocal: u64,
}

impl Window {
    fn new(unit: u64, span: u64) -> Self {
        Self { unit, span, reciprocal: (u64::MAX / (unit * span)).wrapping_add(1) }
    }

    /// The digits from `low` to `high`, on a board of so many cells.
    fn of_digits(cells: usize, low: usize, high: usize) -> Self {
        let (low, high) = (low.max(2), high.min(cells - 2));
        Self::new(cells as u64 * WEIGHTS[low], (low..=high).map(|digit| digit as u64 + 1).product())
    }

    /// `rank / unit % span`, from the fraction that is left by dividing by both (Lemire, Kaser and Kurz 2019).
    #[inline]
    fn of(self, rank: u64) -> usize {
        ((u128::from(rank.wrapping_mul(self.reciprocal)) * u128::from(self.span)) >> 64) as usize
    }

    /// The least rank with each value, and with the blank in this cell.
    fn ranks(self, blank: usize) -> impl Iterator<Item = u64> {
        (0..self.span).map(move |value| value * self.unit + blank as u64)
    }
}

#[derive(Clone, Debug)]
struct Step {
    window: Window,
    /// Where its changes begin, if the digit that parity fixes is 0 and if it is 1.
    first: [usize; 2],
}

#[derive(Clone, Debug)]
pub(super) struct RankSteps {
    blank: Window,
    /// By the blank's cell: its moves, and the fixed digit when all others are 0.
    steps: Vec<(Vec<Step>, u8)>,
    changes: Vec<i32>,
    /// The lower digits and the higher, each with whether its values turn the fixed digit over.
    halves: [(Window, Vec<u8>); 2],
}

impl RankSteps {
    /// The tables, unless the board is too large.
    #[cold]
    pub fn new(ranking: Ranking, neighbours: &[Neighbours]) -> Option<Box<Self>> {
        let (cells, mut changes) = (ranking.size.cells(), Vec::new());
        if cells > MOST_CELLS {
            return None;
        }
        let mut step = |blank: usize, cell: usize| {
            let (low, high) = ranking.digits_between(blank, cell).into_inner();
            let is_upright = low < high;
            let window = Window::of_digits(cells, low, if is_upright { high } else { 0 });
            let mut tabulate = |fixed| {
                let first = changes.len();
                changes.extend(window.ranks(blank).map(|rank| {
                    let mut code = ranking.decode(rank).0;
                    code[1] = fixed;
                    ranking.rank_change(&code, blank, cell) as i32
                }));
                first
            };
            let even = tabulate(0);
            Step { window, first: [even, if low <= 1 { tabulate(1) } else { even }] }
        };
        let fixed = |rank: u64| ranking.decode(rank).0[1];
        let steps = neighbours.iter().enumerate().map(|(blank, neighbours)| {
            (neighbours.iter().map(|(_, cell)| step(blank, cell)).collect(), fixed(blank as u64))
        });
        let steps = steps.collect();
        let halves = [(2, 6), (7, MOST_CELLS)].map(|(low, high)| {
            let window = Window::of_digits(cells, low, high);
            (window, window.ranks(0).map(|rank| fixed(rank) ^ fixed(0)).collect())
        });
        Some(Box::new(Self { blank: Window::new(1, cells as u64), steps, changes, halves }))
    }

    #[inline]
    pub fn successors(&self, rank: u64, mut visit: impl FnMut(u64)) {
        let (steps, fixed) = &self.steps[self.blank.of(rank)];
        let fixed =
            self.halves.iter().fold(*fixed, |fixed, (half, turns)| fixed ^ turns[half.of(rank)]);
        for Step { window, first } in steps {
            let change = self.changes[first[usize::from(fixed % 2)] + window.of(rank)];
            visit(rank.wrapping_add_signed(change.into()));
        }
    }
}
