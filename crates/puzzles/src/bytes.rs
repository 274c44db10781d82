//! Helpers that implement [`Encoded`](search_core::Encoded) for states that are a single number.

/// Fills `bytes` with the low bytes of `word`, in little-endian order. It writes at most eight.
#[inline]
pub(crate) fn write(word: u64, bytes: &mut [u8]) {
    bytes.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, low)| *byte = low);
}

#[inline]
pub(crate) fn read(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Implements `Encoded` for a ranked space. A state is stored as its rank, in the fewest bytes that hold the largest
/// rank.
macro_rules! encoded_by_rank {
    ($($space:ty),*) => {$(
        impl search_core::Encoded for $space {
            fn encoded_len(&self) -> usize {
                self.rank_count().saturating_sub(1).max(1).ilog(256) as usize + 1
            }

            #[inline]
            fn encode(&self, state: &Self::State, bytes: &mut [u8]) {
                $crate::bytes::write(self.rank(state), bytes);
            }

            #[inline]
            fn decode(&self, bytes: &[u8]) -> Self::State {
                self.unrank($crate::bytes::read(bytes))
            }
        }
    )*};
}
pub(crate) use encoded_by_rank;
