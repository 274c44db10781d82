//! States, packed into as few bits as their domains allow.

use std::hash::{Hash, Hasher};

use crate::notation::Description;
use crate::rule::{Term, Value};

/// The number of words that a state can hold without allocating.
const SHORT: usize = 5;

/// A state of a [`Psvn`](crate::Psvn) puzzle. [`Psvn::text`](crate::Psvn::text) converts it to text.
///
/// A state takes 24 bytes. A state of more than 160 bits also has a heap allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(Words);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Words {
    Short([u32; SHORT]),
    Long(Box<[u32]>),
}

impl State {
    /// Returns whether the bits of the state that `mask` selects are equal to `values`.
    #[inline]
    pub(super) fn agrees(&self, mask: &Self, values: &Self) -> bool {
        self.words()
            .iter()
            .zip(mask.words())
            .zip(values.words())
            .all(|((word, mask), value)| word & mask == *value)
    }

    #[inline]
    fn words(&self) -> &[u32] {
        match &self.0 {
            Words::Short(words) => words,
            Words::Long(words) => words,
        }
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u32] {
        match &mut self.0 {
            Words::Short(words) => words,
            Words::Long(words) => words,
        }
    }
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Words::Short([a, b, c, d, e]) => {
                let join = |low: &u32, high: &u32| u64::from(*low) | u64::from(*high) << 32;
                (join(a, b), join(c, d), e).hash(hasher);
            }
            Words::Long(words) => words.hash(hasher),
        }
    }
}

/// The place of each position's bits in a packed state. No position spans two words.
pub(crate) struct Layout {
    fields: Vec<Field>,
    bits: usize,
}

#[derive(Clone, Copy)]
struct Field {
    word: u16,
    shift: u8,
    mask: u8,
}

impl Layout {
    pub fn new(description: &Description) -> Self {
        let mut bits = 0;
        let fields = description.domains.iter().map(|domain| {
            let width = domain.values.len().next_power_of_two().ilog2() as usize;
            let first =
                if bits % 32 + width > 32 { usize::next_multiple_of(bits, 32) } else { bits };
            bits = first + width;
            let first = if width == 0 { 0 } else { first };
            Field {
                word: (first / 32) as u16,
                shift: (first % 32) as u8,
                mask: ((1_u32 << width) - 1) as u8,
            }
        });
        Self { fields: fields.collect(), bits }
    }

    fn zero(&self) -> State {
        let words = self.bits.div_ceil(32);
        State(if words <= SHORT {
            Words::Short([0; SHORT])
        } else {
            Words::Long(vec![0; words].into())
        })
    }

    pub fn pack(&self, row: &[u8]) -> State {
        let mut state = self.zero();
        let words = state.words_mut();
        self.fields.iter().zip(row).for_each(|(field, &value)| {
            words[usize::from(field.word)] |= u32::from(value) << field.shift
        });
        state
    }

    /// Returns a mask of the positions at which `pattern` has a value, and those values packed.
    pub fn pack_pattern(&self, pattern: &[Term]) -> (State, State) {
        let both = pattern.iter().zip(&self.fields).map(|(&term, field)| {
            if let Value(value) = term { (field.mask, value) } else { (0, 0) }
        });
        let (mask, values): (Vec<_>, Vec<_>) = both.unzip();
        (self.pack(&mask), self.pack(&values))
    }

    pub fn unpack(&self, state: &State, row: &mut [u8]) {
        let words = state.words();
        self.fields.iter().zip(row).for_each(|(field, value)| {
            *value = (words[usize::from(field.word)] >> field.shift) as u8 & field.mask
        });
    }

    /// Returns a function that sets one position of `state`. `row` must hold the current values of `state`, and each
    /// position may be set only once.
    #[inline(always)]
    pub fn editor(&self, state: &mut State, row: &[u8]) -> impl FnMut(usize, u8) {
        let words = state.words_mut();
        move |position, value| {
            let Field { word, shift, .. } = self.fields[position];
            words[usize::from(word)] ^= u32::from(row[position] ^ value) << shift;
        }
    }

    pub fn bytes(&self) -> usize {
        self.bits.div_ceil(8).max(1)
    }

    /// Writes `state` as bytes. Checkpoints store these bytes, so the format must not change.
    pub fn encode(&self, state: &State, bytes: &mut [u8]) {
        bytes
            .iter_mut()
            .zip(state.words().iter().flat_map(|word| word.to_le_bytes()))
            .for_each(|(byte, value)| *byte = value);
    }

    pub fn decode(&self, bytes: &[u8]) -> State {
        let mut state = self.zero();
        let join = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        state
            .words_mut()
            .iter_mut()
            .zip(bytes.chunks(4))
            .for_each(|(word, bytes)| *word = join(bytes));
        state
    }
}
