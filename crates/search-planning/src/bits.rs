//! Sets of facts and of pairs of facts, and lists of lists.

/// A square matrix of bits. Its users keep it symmetric.
#[derive(Clone)]
pub(crate) struct Pairs {
    pub words: usize,
    bits: Vec<u64>,
}

impl Pairs {
    pub fn new(facts: usize) -> Self {
        let words = facts.div_ceil(64);
        Self { words, bits: vec![0; words * facts] }
    }

    #[inline]
    pub fn row(&self, fact: u32) -> &[u64] {
        &self.bits[fact as usize * self.words..][..self.words]
    }

    #[inline]
    pub fn row_mut(&mut self, fact: u32) -> &mut [u64] {
        &mut self.bits[fact as usize * self.words..][..self.words]
    }

    #[inline]
    pub fn has(&self, a: u32, b: u32) -> bool {
        contains(self.row(a), b)
    }
}

#[inline]
pub(crate) fn contains(set: &[u64], fact: u32) -> bool {
    set[fact as usize / 64] >> (fact % 64) & 1 == 1
}

#[inline]
pub(crate) fn insert(set: &mut [u64], fact: u32) {
    set[fact as usize / 64] |= 1 << (fact % 64);
}

#[inline]
pub(crate) fn remove(set: &mut [u64], fact: u32) {
    set[fact as usize / 64] &= !(1 << (fact % 64));
}

#[inline]
pub(crate) fn intersect(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

/// Lists the members that word number `index` of a set holds.
#[inline]
pub(crate) fn members(index: usize, mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(index as u32 * 64 + bit)
    })
}

/// Numbered lists in one allocation.
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items into `count` lists. Each item comes with the number of its list.
    pub fn new(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        items.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        (2..count + 2).for_each(|list| starts[list] += starts[list - 1]);
        let mut sorted = vec![T::default(); starts[count + 1] as usize];
        items.for_each(|(list, item)| {
            sorted[starts[list as usize + 1] as usize] = item;
            starts[list as usize + 1] += 1;
        });
        Self { starts, items: sorted }
    }

    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        &self.items[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }

    /// Returns the number of items in all of the lists.
    pub fn total(&self) -> usize {
        self.items.len()
    }
}
