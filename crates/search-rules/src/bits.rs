//! Bit sets, and iterators over their members.

use std::ops::Range;

/// Iterates over the indices of the bits that are set in a word.
#[derive(Clone, Copy)]
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl DoubleEndedIterator for Ones {
    #[inline(always)]
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest as usize)
    }
}

/// Iterates over the indices of the bits that are set in both of two bit sets.
pub(crate) struct Common<'a, 'b> {
    sets: (&'a [u64], &'b [u64]),
    /// The indices of the words that have not been read. `front` and `back` hold the remaining bits of the words just
    /// before and just after this range.
    unopened: Range<usize>,
    front: Ones,
    back: Ones,
}

impl<'a, 'b> Common<'a, 'b> {
    #[inline(always)]
    pub fn new(one: &'a [u64], other: &'b [u64]) -> Self {
        let words = one.len().min(other.len());
        Self {
            sets: (&one[..words], &other[..words]),
            unopened: 0..words,
            front: Ones(0),
            back: Ones(0),
        }
    }

    #[inline(always)]
    fn open(&self, word: usize) -> Ones {
        Ones(self.sets.0[word] & self.sets.1[word])
    }
}

impl Iterator for Common<'_, '_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        loop {
            if let Some(bit) = self.front.next() {
                return Some((self.unopened.start - 1) * 64 + bit);
            }
            let Some(word) = self.unopened.next() else {
                return Some(self.unopened.end * 64 + self.back.next()?);
            };
            self.front = self.open(word);
        }
    }
}

impl DoubleEndedIterator for Common<'_, '_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<usize> {
        loop {
            if let Some(bit) = self.back.next_back() {
                return Some(self.unopened.end * 64 + bit);
            }
            let Some(word) = self.unopened.next_back() else {
                return Some(self.front.next_back()? + (self.unopened.start - 1) * 64);
            };
            self.back = self.open(word);
        }
    }
}

/// A set of a domain's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Values([u64; 4]);

impl Values {
    pub fn contains(self, value: u8) -> bool {
        self.0[usize::from(value / 64)] >> (value % 64) & 1 == 1
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns the greatest value plus one, or 0 if the set is empty.
    pub fn end(self) -> usize {
        self.iter().last().map_or(0, |last| usize::from(last) + 1)
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..4).flat_map(move |word| Ones(self.0[word]).map(move |bit| (word * 64 + bit) as u8))
    }
}

impl FromIterator<u8> for Values {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut set = Self::default();
        values.into_iter().for_each(|value| set.0[usize::from(value / 64)] |= 1 << (value % 64));
        set
    }
}
