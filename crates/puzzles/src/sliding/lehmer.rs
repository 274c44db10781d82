//! The arithmetic that numbers the solvable boards of up to 16 cells.
//!
//! The tiles, read row by row without the blank, form a permutation. Its Lehmer code has one digit for each tile, which
//! is the number of smaller tiles that follow it. The last digit is always 0. The digit before it is 0 or 1, and for a
//! solvable board it is determined by parity. The other digits form a mixed-radix number. The rank is that number times
//! the number of cells, plus the blank's cell. So a horizontal move changes the rank by one, and a vertical move
//! changes a few adjacent digits.

use std::ops::RangeInclusive;

use super::size::Size;
use super::tiles::{Packed, Tiles};

/// A Lehmer code in reverse order, so that the digit at index `i` is at most `i`.
type Code = [u8; 16];

/// The place value of each digit of a [`Code`]. It is *i*!/2 at index *i*, and 0 for the digit that parity determines.
pub(super) const WEIGHTS: [u64; 16] = {
    let (mut weights, mut i) = ([0; 16], 3);
    weights[2] = 1;
    while i < 16 {
        weights[i] = weights[i - 1] * i as u64;
        i += 1;
    }
    weights
};

/// The numbering of the boards that can reach one goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    pub size: Size,
    /// The parity that [`order_of`](Self::order_of) returns for every solvable board.
    pub parity: u8,
}

impl Ranking {
    pub(super) fn new(size: Size, goal: &impl Tiles) -> Self {
        let (_, parity) = Self { size, parity: 0 }.order_of(goal);
        Self { size, parity }
    }

    /// Returns the number of the tiles' permutation, and its parity adjusted for the blank's row. No move changes that
    /// parity.
    pub(super) fn order_of(&self, state: &impl Tiles) -> (u64, u8) {
        let (cells, blank) = (self.size.cells().min(Packed::MAX_CELLS), state.blank());
        let mut smaller = 0xEDCB_A987_6543_2100_u64;
        let (mut number, mut inversions) = (0, self.row_parity(blank));
        for (index, weight) in WEIGHTS[..cells - 1].iter().rev().enumerate() {
            let shift = 4 * (state.tile(index + usize::from(index >= blank)) % 16);
            let digit = smaller >> shift & 15;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
            number += digit * weight;
            inversions += digit as u8;
        }
        (number, inversions % 2)
    }

    /// A vertical move takes a tile past `columns - 1` other tiles. So the blank's row affects the parity only if the
    /// number of columns is even.
    #[inline]
    fn row_parity(&self, blank: usize) -> u8 {
        (blank as u8 / self.size.columns() as u8) & !(self.size.columns() as u8) & 1
    }

    #[inline]
    pub(super) fn decode(&self, rank: u64) -> (Code, usize) {
        let cells = self.size.cells() as u64;
        let (mut number, blank) = (rank / cells, (rank % cells) as usize);
        let (mut code, mut sum) = ([0; 16], self.parity + self.row_parity(blank));
        // The loop has fixed bounds so that the compiler unrolls it, and each division is then by a constant.
        for (i, digit) in code.iter_mut().enumerate().take(15).skip(2) {
            if i as u64 + 1 >= cells {
                break;
            }
            (number, *digit) = (number / (i as u64 + 1), (number % (i as u64 + 1)) as u8);
            sum += *digit;
        }
        code[1] = sum % 2;
        (code, blank)
    }

    /// Returns the indices of the digits that change when the blank moves to `cell`. They belong to the tile that moves
    /// and to the tiles that it passes.
    #[inline]
    pub(super) fn digits_between(&self, blank: usize, cell: usize) -> RangeInclusive<usize> {
        let last = self.size.cells() - 1;
        last - blank.max(cell)..=last - 1 - blank.min(cell)
    }

    /// Returns the change in rank when the blank moves to `cell`.
    #[inline]
    pub(super) fn rank_change(&self, code: &Code, blank: usize, cell: usize) -> i64 {
        let (low, high) = self.digits_between(blank, cell).into_inner();
        let change = |i: usize, digit: u8| {
            (i64::from(digit) - i64::from(code[i % 16])) * WEIGHTS[i % 16] as i64
        };
        // A tile that moves down goes later in the permutation, and a tile that moves up goes earlier.
        let (from, to) = if cell < blank { (high, low) } else { (low, high) };
        let (mut moving, mut sum) = (code[from % 16], 0);
        for step in 0..high - low {
            let passed;
            if cell < blank {
                (passed, moving) = swapped(moving, code[(high - step - 1) % 16]);
                sum += change(high - step, passed);
            } else {
                (moving, passed) = swapped(code[(low + step + 1) % 16], moving);
                sum += change(low + step, passed);
            }
        }
        (sum + change(to, moving)) * self.size.cells() as i64 + cell as i64 - blank as i64
    }
}

/// Returns the digits of two adjacent tiles after they have been swapped.
#[inline]
fn swapped(first: u8, second: u8) -> (u8, u8) {
    let was_inverted = u8::from(first > second);
    (second + 1 - was_inverted, first - was_inverted)
}
