//! Writes and reads a stream of bit fields. The fields are stored consecutively in 64-bit words, starting at the lowest
//! bit.

use super::{OutOfBounds, Pack};

/// Writes bit fields, and passes each completed word to the function `F`.
pub struct Writer<F> {
    emit: F,
    word: u64,
    used: usize,
}

impl<F: FnMut(u64)> Writer<F> {
    /// Packs `value`, and calls `emit` with each of its words.
    #[inline(always)]
    pub(crate) fn write(value: &impl Pack, emit: F) -> Result<(), OutOfBounds> {
        let mut out = Self { emit, word: 0, used: 0 };
        value.pack(&mut out)?;
        if out.used > 0 {
            (out.emit)(out.word);
        }
        Ok(())
    }

    /// Appends a field of `bits` bits. `number` must fit in the field, and `bits` must be at most 64.
    #[inline(always)]
    pub fn put(&mut self, number: u64, bits: usize) {
        self.word |= number << self.used;
        if self.used + bits >= 64 {
            (self.emit)(self.word);
            self.word = number >> 1 >> (63 - self.used);
        }
        self.used = (self.used + bits) % 64;
    }

    /// Appends a number of variable length, in groups of `bits` bits. Each group has an extra bit that tells whether
    /// another group follows.
    #[inline(always)]
    pub(super) fn put_varying(&mut self, mut number: u64, bits: usize) {
        while number >> bits > 0 {
            self.put(number & mask(bits) | 1 << bits, bits + 1);
            number >>= bits;
        }
        self.put(number, bits + 1);
    }
}

/// Reads the fields that a [`Writer`] wrote. Reading past the last word returns zeros.
pub struct Reader<I> {
    words: I,
    word: u64,
    left: usize,
}

impl<I: Iterator<Item = u64>> Reader<I> {
    #[inline(always)]
    pub(crate) fn new(words: I) -> Self {
        Self { words, word: 0, left: 0 }
    }

    #[inline(always)]
    pub fn take(&mut self, bits: usize) -> u64 {
        let mut number = self.word;
        if bits <= self.left {
            (self.word, self.left) = (self.word >> bits, self.left - bits);
        } else {
            let (next, wanted) = (self.words.next().unwrap_or(0), bits - self.left);
            number |= next << self.left;
            (self.word, self.left) = (next >> 1 >> (wanted - 1), 64 - wanted);
        }
        number & mask(bits)
    }

    #[inline(always)]
    pub(super) fn take_varying(&mut self, bits: usize) -> u64 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let group = self.take(bits + 1);
            number |= (group & mask(bits)).wrapping_shl(shift);
            if group >> bits == 0 {
                return number;
            }
            shift += bits as u32;
        }
    }
}

#[inline(always)]
fn mask(bits: usize) -> u64 {
    if bits < 64 { (1 << bits) - 1 } else { u64::MAX }
}
