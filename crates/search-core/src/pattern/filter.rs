//! A blocked Bloom filter (Putze, Sanders and Singler 2007): a set of hashes that may wrongly claim a member, but never
//! denies one.
//!
//! A hash chooses a block of 16 bytes, one byte in each half of the block, and two bits in each of those bytes. So a
//! look-up reads one cache line. A new table has every bit set, and inserting a hash clears its four bits.
//!
//! Saved tables depend on this layout. If it changes, the names of the tables must change too.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::hints;

const BLOCK: usize = 16;
/// The bytes that have two bits set. Four of the 28 are repeated, so that five bits of a hash can choose one.
const PAIRS: [u8; 32] = [
    3, 5, 6, 9, 10, 12, 17, 18, 20, 24, 33, 34, 36, 40, 48, 65, 66, 68, 72, 80, 96, 129, 130, 132,
    136, 144, 160, 192, 3, 12, 48, 192,
];

/// Returns the size of a filter for this many hashes. A large filter gets 10 bits for each hash, and wrongly accepts
/// about 3% of the other hashes. A small filter gets more bits, because they cost little.
pub(super) fn bytes_for(hashes: f64) -> u64 {
    let bytes = (1.25 * hashes).max((8.0 * hashes).min(100_000.0)).min(1e15);
    (bytes as u64).max(1).next_multiple_of(BLOCK as u64)
}

/// Returns the index and the bits of the two bytes that stand for `hash`, in a filter of `bytes` bytes.
#[inline(always)]
fn places(hash: u64, bytes: usize) -> [(usize, u8); 2] {
    let product = u128::from(hash) * 0x9E37_79B9_7F4A_7C15;
    let mixed = product as u64 ^ (product >> 64) as u64;
    let block = ((u128::from(mixed) * (bytes / BLOCK) as u128) >> 64) as usize * BLOCK;
    let half =
        |first: usize, bits: u8| (first + usize::from(bits % 8), PAIRS[usize::from(bits / 8)]);
    [half(block, mixed as u8), half(block + BLOCK / 2, (mixed >> 8) as u8)]
}

/// Returns `true` if `hash` was certainly never inserted.
#[inline(always)]
pub(super) fn lacks(filter: &[u8], hash: u64) -> bool {
    let [(one, one_bits), (other, other_bits)] = places(hash, filter.len());
    filter[one] & one_bits | filter[other] & other_bits != 0
}

/// Starts loading the block of `hash`.
#[inline(always)]
pub(super) fn prefetch<T>(filter: &[T], hash: u64) {
    hints::prefetch(filter, places(hash, filter.len())[0].0);
}

#[inline(always)]
pub(super) fn insert(filter: &[AtomicU8], hash: u64) {
    for (index, bits) in places(hash, filter.len()) {
        filter[index].fetch_and(!bits, Relaxed);
    }
}
