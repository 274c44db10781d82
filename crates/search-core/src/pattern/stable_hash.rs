//! A hash function that is the same in every build, for tables that are saved.

use std::hash::{Hash, Hasher};

/// This hash is part of the file format, so it must never change.
#[inline]
pub(super) fn hash(state: &impl Hash) -> u64 {
    let mut hasher = Folding(0x243F_6A88_85A3_08D3);
    state.hash(&mut hasher);
    hasher.write_u64(0);
    hasher.finish()
}

struct Folding(u64);

impl Hasher for Folding {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().rfold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
