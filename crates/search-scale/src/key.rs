//! Represents an encoded state as a *key*, which is an array of 64-bit words that is fast to sort.
//!
//! The code that handles keys is compiled in this crate, once for each of a few key sizes. It is not compiled again for
//! each space.

/// The maximum length of an encoded state, in bytes.
pub(crate) const MAX_BYTES: usize = 256;

/// The bytes of a state, padded with zeros and read as little-endian words.
pub(crate) type Key<const N: usize> = [u64; N];

/// Returns the number of words in the key of a state that has `width` bytes.
pub(crate) fn words(width: usize) -> usize {
    [1, 2, 4, 8].into_iter().find(|words| 8 * words >= width).unwrap_or(MAX_BYTES / 8)
}

/// Calls a generic function, with the number of [`words`] for this width as its generic argument.
macro_rules! for_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $crate::key::words($width) {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            4 => $function::<4>($($argument),*),
            8 => $function::<8>($($argument),*),
            _ => $function::<{ $crate::key::MAX_BYTES / 8 }>($($argument),*),
        }
    };
}
pub(crate) use for_width;

/// Reads keys from a sequence of padded, encoded states.
#[inline]
pub(crate) fn from_bytes<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = Key<N>> {
    bytes.as_chunks::<8>().0.as_chunks::<N>().0.iter().map(|words| words.map(u64::from_le_bytes))
}

#[inline]
pub(crate) fn append<const N: usize>(key: &Key<N>, bytes: &mut Vec<u8>) {
    bytes.extend(key.map(u64::to_le_bytes).as_flattened());
}

/// Returns the part that holds a key, from `0..parts`. The result is the same on every machine. Stored folders depend
/// on it, so it must not change.
#[inline]
pub(crate) fn part<const N: usize>(key: &Key<N>, parts: usize) -> usize {
    let mix = |hash: u64, word: &u64| {
        let product = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 32
    };
    let hash = mix(key.iter().fold(0, mix), &0);
    (((hash >> 32) * parts as u64) >> 32) as usize
}
