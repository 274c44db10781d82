//! Room to work in, which is allocated only for unusually large puzzles.

use crate::lanes::WIDEST;

pub(crate) struct Scratch<T, const SHORT: usize> {
    short: [T; SHORT],
    long: Vec<T>,
}

/// For a row before a move and one after it.
pub(crate) type RowScratch = Scratch<u8, { 2 * WIDEST }>;
/// For a set of rules.
pub(crate) type SetScratch = Scratch<u64, 8>;

impl<T: Copy + Default, const SHORT: usize> Scratch<T, SHORT> {
    #[inline]
    pub fn new() -> Self {
        Self { short: [T::default(); SHORT], long: Vec::new() }
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> &mut [T] {
        if length <= SHORT {
            return &mut self.short[..length];
        }
        self.long.resize(length, T::default());
        &mut self.long
    }

    #[inline]
    pub fn rows(&mut self, stride: usize) -> (&mut [T], &mut [T]) {
        self.take(2 * stride).split_at_mut(stride)
    }
}
