//! Variable-length integers in the LEB128 format. Each byte holds seven bits, starting with the lowest. The top bit is
//! set in every byte except the last.
//!
//! The differences between sorted keys have unpredictable lengths, so a loop over bytes would often mispredict a
//! branch. This module handles up to eight bytes as one word instead.

const CONTINUATION_BITS: u64 = 0x8080_8080_8080_8080;
/// The three steps that pack eight groups of seven bits together. Each step has a mask of the bits that stay in place,
/// and the distance that the other bits move.
const STEPS: [(u64, u32); 3] =
    [(0x007f_007f_007f_007f, 1), (0x0000_3fff_0000_3fff, 2), (0x0000_0000_0fff_ffff, 4)];

#[inline]
pub(super) fn write(number: u64, bytes: &mut Vec<u8>) {
    let spread = |word: u64, &(stay, gap): &(u64, u32)| word & stay | (word & !stay) << gap;
    let word = STEPS.iter().rev().fold(number & (u64::MAX >> 8), spread);
    if number >> 56 != 0 {
        bytes.extend((word | CONTINUATION_BITS).to_le_bytes());
        return write(number >> 56, bytes);
    }
    let (last, end) = ((word | 1).ilog2() / 8, bytes.len());
    bytes.extend((word | CONTINUATION_BITS & ((1 << (8 * last)) - 1)).to_le_bytes());
    bytes.truncate(end + last as usize + 1);
}

/// Reads a number from the front of `bytes`, and advances the slice. Returns `None` if the number is truncated or too
/// long.
#[inline]
pub(super) fn read(bytes: &mut &[u8]) -> Option<u64> {
    let word = bytes.first_chunk().map_or(CONTINUATION_BITS, |&word| u64::from_le_bytes(word));
    let ends = !word & CONTINUATION_BITS;
    if ends == 0 {
        return read_slowly(bytes);
    }
    *bytes = &bytes[ends.trailing_zeros() as usize / 8 + 1..];
    let pack = |word: u64, &(stay, gap): &(u64, u32)| word & stay | (word & !stay) >> gap;
    Some(STEPS.iter().fold(word & !CONTINUATION_BITS & (ends ^ (ends - 1)), pack))
}

#[cold]
fn read_slowly(bytes: &mut &[u8]) -> Option<u64> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f).checked_shl(shift)?;
        shift += 7;
        if byte & 0x80 == 0 {
            return Some(number);
        }
    }
}

#[test]
fn numbers_of_every_length_match_a_byte_by_byte_encoder() {
    let edges = (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, 0x9E37_79B9_7F4A_7C15 >> bit]);
    let (mut bytes, mut expected) = (Vec::new(), Vec::new());
    for mut number in edges.clone() {
        write(number, &mut bytes);
        while number >= 0x80 {
            expected.push(number as u8 | 0x80);
            number >>= 7;
        }
        expected.push(number as u8);
    }
    assert_eq!(bytes, expected);
    let mut rest = &bytes[..];
    assert!(std::iter::from_fn(|| read(&mut rest)).eq(edges));
}
