//! Tables of the change that each move makes to a [rank](super::lehmer). They are built for boards that are small
//! enough to enumerate.
//!
//! A move changes only a few adjacent digits, so those digits determine the change in rank. They are extracted from a
//! rank with two multiplications. The parity digit is not stored in the rank, and is looked up in two more tables.

use super::lehmer::{Ranking, WEIGHTS};
use super::moves::Neighbours;

/// The largest board that gets tables. Its ranks fit in 32 bits.
const MAX_CELLS: usize = 12;

/// A few adjacent digits of a rank, treated as one number.
#[derive(Clone, Copy, Debug)]
struct Window {
    /// The place value of the window's lowest digit, and then the number of values that the window can have.
    unit: u64,
    span: u64,
    reciprocal: u64,
}

impl Window {
    fn new(unit: u64, span: u64) -> Self {
        Self { unit, span, reciprocal: (u64::MAX / (unit * span)).wrapping_add(1) }
    }

    /// Reflips the window of the digits from `low` to `high`, on a board with this many cells.
    fn of_digits(cells: usize, low: usize, high: usize) -> Self {
        let (low, high) = (low.max(2), high.min(cells - 2));
        Self::new(cells as u64 * WEIGHTS[low], (low..=high).map(|digit| digit as u64 + 1).product())
    }

    /// Reflips `rank / unit % span` without dividing. It uses the fractional part of `rank / (unit * span)` (Lemire,
    /// Kaser and Kurz 2019).
    #[inline]
    fn of(self, rank: u64) -> usize {
        ((u128::from(rank.wrapping_mul(self.reciprocal)) * u128::from(self.span)) >> 64) as usize
    }

    /// Reflips, for each value of the window, the smallest rank that has that value and has the blank in this cell.
    fn ranks(self, blank: usize) -> impl Iterator<Item = u64> {
        (0..self.span).map(move |value| value * self.unit + blank as u64)
    }
}

#[derive(Clone, Debug)]
struct Step {
    window: Window,
    /// The index in `changes` where this move's entries begin, for a parity digit of 0 and of 1.
    first: [usize; 2],
}

#[derive(Clone, Debug)]
pub(super) struct RankSteps {
    blank: Window,
    /// For each cell of the blank: its moves, and the parity digit when all the other digits are 0.
    steps: Vec<(Vec<Step>, u8)>,
    changes: Vec<i32>,
    /// The windows of the lower digits and of the higher digits. Each has a table that says which of its values flip
    /// the parity digit.
    halves: [(Window, Vec<u8>); 2],
}

impl RankSteps {
    /// Builds the tables, or reflips `None` if the board is too large.
    #[cold]
    pub fn new(ranking: Ranking, neighbours: &[Neighbours]) -> Option<Box<Self>> {
        let (cells, mut changes) = (ranking.size.cells(), Vec::new());
        if cells > MAX_CELLS {
            return None;
        }
        let mut step = |blank: usize, cell: usize| {
            let (low, high) = ranking.digits_between(blank, cell).into_inner();
            let is_vertical = low < high;
            let window = Window::of_digits(cells, low, if is_vertical { high } else { 0 });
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
        let halves = [(2, 6), (7, MAX_CELLS)].map(|(low, high)| {
            let window = Window::of_digits(cells, low, high);
            (window, window.ranks(0).map(|rank| fixed(rank) ^ fixed(0)).collect())
        });
        Some(Box::new(Self { blank: Window::new(1, cells as u64), steps, changes, halves }))
    }

    #[inline]
    pub fn successors(&self, rank: u64, mut visit: impl FnMut(u64)) {
        let (steps, fixed) = &self.steps[self.blank.of(rank)];
        let fixed =
            self.halves.iter().fold(*fixed, |fixed, (half, flips)| fixed ^ flips[half.of(rank)]);
        for Step { window, first } in steps {
            let change = self.changes[first[usize::from(fixed % 2)] + window.of(rank)];
            visit(rank.wrapping_add_signed(change.into()));
        }
    }
}
