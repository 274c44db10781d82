//! Temporary buffers that live on the stack, and move to the heap only for unusually large puzzles.

use crate::lanes::WIDEST;

pub(crate) struct Scratch<T, const SHORT: usize> {
    short: [T; SHORT],
    long: Vec<T>,
}

/// A buffer for two rows: one before a move and one after it.
pub(crate) type RowScratch = Scratch<u8, { 2 * WIDEST }>;
/// A buffer for a set of rules.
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
