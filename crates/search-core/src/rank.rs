//! Functions that number permutations and sequences of digits. Use them to implement [`Ranked`](crate::Ranked).
//!
//! Ranks start at 0 and follow lexicographic order. If the input does not meet a function's requirements, the function
//! returns an unspecified number and does not panic.
//!
//! ```
//! use search_core::rank;
//!
//! assert_eq!(rank::permutation(&[2, 0, 1]), 4);
//! let mut items = [0; 3];
//! rank::unrank_permutation(4, &mut items);
//! assert_eq!(items, [2, 0, 1]);
//! ```

/// The maximum number of items that fit in one word, at four bits each.
const SMALL: usize = 16;

/// The numbers 0 to 15 in four bits each, starting at the lowest bits.
const IDENTITY: u64 = 0xFEDC_BA98_7654_3210;

/// Returns the number of ordered ways to choose `chosen` of `total` items.
///
/// The result saturates at `u64::MAX`. For example, the number of permutations of 21 items does not fit.
pub const fn arrangements(total: usize, chosen: usize) -> u64 {
    let (mut ways, mut taken) = (1_u64, 0);
    while taken < chosen {
        (ways, taken) = (ways.saturating_mul(total.saturating_sub(taken) as u64), taken + 1);
    }
    ways
}

/// Returns the rank of a permutation of the numbers `0..items.len()`.
#[inline]
pub fn permutation(items: &[u8]) -> u64 {
    partial_permutation(items, items.len())
}

/// Fills `items` with the permutation that has this rank. It is the inverse of [`permutation`].
#[inline]
pub fn unrank_permutation(rank: u64, items: &mut [u8]) {
    unrank_partial_permutation(rank, items.len(), items);
}

/// Returns the rank of a sequence of distinct numbers from `0..total`.
#[inline]
pub fn partial_permutation(items: &[u8], total: usize) -> u64 {
    if total > SMALL {
        return items.iter().enumerate().fold(0, |rank, (taken, &item)| {
            let used = items[..taken].iter().filter(|&&earlier| earlier < item).count();
            let digit = usize::from(item).wrapping_sub(used) as u64;
            rank.wrapping_mul(total.wrapping_sub(taken) as u64).wrapping_add(digit)
        });
    }
    // For each number, four bits of `smaller` hold the count of smaller numbers that are still unused.
    let (mut smaller, mut rank) = (IDENTITY, 0_u64);
    for (taken, item) in items.iter().enumerate() {
        let shift = 4 * (item % 16);
        rank =
            rank.wrapping_mul(total.wrapping_sub(taken) as u64).wrapping_add(smaller >> shift & 15);
        smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
    }
    rank
}

/// Fills `items` with the sequence that has this rank. It is the inverse of [`partial_permutation`].
#[inline]
pub fn unrank_partial_permutation(rank: u64, total: usize, items: &mut [u8]) {
    unrank_digits(rank, |taken| total.saturating_sub(taken) as u64, items);
    if total > SMALL {
        // Decode the Lehmer code from right to left: each item increments the later items that are not less than it.
        for taken in (0..items.len()).rev() {
            let item = items[taken];
            items[taken + 1..]
                .iter_mut()
                .for_each(|later| *later = later.wrapping_add(u8::from(*later >= item)));
        }
        return;
    }
    let mut unused = IDENTITY;
    for item in items {
        let shift = 4 * (*item % 16);
        let below = (1 << shift) - 1;
        *item = (unused >> shift & 15) as u8;
        unused = unused & below | unused >> 4 & !below;
    }
}

/// Returns the value of a mixed-radix number. The most significant digit comes first, and the digit at position `i`
/// must be less than `radix(i)`.
#[inline]
pub fn digits(digits: &[u8], radix: impl Fn(usize) -> u64) -> u64 {
    digits.iter().enumerate().fold(0, |rank, (position, &digit)| {
        rank.wrapping_mul(radix(position)).wrapping_add(digit.into())
    })
}

/// Fills `digits` with the digits of this rank. It is the inverse of [`digits`].
#[inline]
pub fn unrank_digits(mut rank: u64, radix: impl Fn(usize) -> u64, digits: &mut [u8]) {
    for (position, digit) in digits.iter_mut().enumerate().rev() {
        let radix = radix(position).max(1);
        let rest = quotient(rank, radix);
        (rank, *digit) = (rest, (rank - rest * radix) as u8);
    }
}

/// Returns `number / divisor`. Multiplying by the reciprocal is much faster than dividing, and is exact as long as
/// `number * divisor` fits in a word.
#[inline]
fn quotient(number: u64, divisor: u64) -> u64 {
    const RECIPROCALS: [u64; 64] = {
        let (mut table, mut divisor) = ([0; 64], 2);
        while divisor < 64 {
            table[divisor] = u64::MAX / divisor as u64 + 1;
            divisor += 1;
        }
        table
    };
    match divisor {
        2..64 if number >> 58 == 0 => {
            ((u128::from(number) * u128::from(RECIPROCALS[divisor as usize])) >> 64) as u64
        }
        _ => number / divisor,
    }
}
