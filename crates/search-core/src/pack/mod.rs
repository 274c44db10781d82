//! Converts ordinary structs and enums to bits and to ranks. The code that `#[derive(State)]` generates uses this
//! module, which is not a public API.

mod bits;
mod collections;
mod compounds;
mod permutation;
mod scalars;

use std::fmt::Display;
use std::marker::PhantomData;

pub use bits::{Reader, Writer};
pub use permutation::Permutation;

use crate::stop::{SpaceError, StopReason};

/// A state, or a part of one, that [`packed`](crate::packed) can store as bits.
///
/// To implement it for your own struct or enum, enable the `derive` feature and use `#[derive(State)]`. It is already
/// implemented for integers, `bool`, `char`, `String`, tuples, arrays, `Option`, `Box`, `Vec`, `VecDeque`, `BTreeSet`
/// and `BTreeMap`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be packed",
    note = "if it is your own type, put `#[derive(State)]` on it; otherwise use integers, `bool`, `char`, `String`, \
            tuples, arrays, `Option`, `Box`, `Vec`, `VecDeque`, `BTreeSet` or `BTreeMap`",
    note = "`#[state(permutation)]` is for an array of integers"
)]
pub trait Pack<B = Unbounded>: Sized {
    #[doc(hidden)]
    const SIZE: Size;

    /// Writes the value. The encoding is prefix-free, which means that the bits of one value are never the beginning of
    /// another value's bits.
    #[doc(hidden)]
    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds>;

    #[doc(hidden)]
    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self;

    /// Returns the rank, or `None` if the value is out of bounds. It is called only if the number of values of the type
    /// fits in a `u64`.
    #[doc(hidden)]
    fn to_rank(&self) -> Option<u64>;

    #[doc(hidden)]
    fn from_rank(rank: u64) -> Self;
}

/// The bounds that a `#[state(…)]` attribute sets for every integer and every list in a field.
pub trait Bounds {
    const RANGE: Option<(i128, i128)> = None;
    const MAX_LEN: Option<usize> = None;
    /// Whether the value is an item of a list. A list has a variable size anyway, so a wide integer in a list takes
    /// only the bytes that it needs.
    const IS_IN_LIST: bool = false;
}

pub struct Unbounded;

impl Bounds for Unbounded {}

/// The bounds `B`, applied to the items of a list.
pub struct Listed<B>(PhantomData<B>);

impl<B: Bounds> Bounds for Listed<B> {
    const RANGE: Option<(i128, i128)> = B::RANGE;
    const MAX_LEN: Option<usize> = B::MAX_LEN;
    const IS_IN_LIST: bool = true;
}

/// The size of a type, in bits and in distinct values. Both numbers saturate instead of overflowing.
#[derive(Clone, Copy)]
pub struct Size {
    /// The maximum number of bits in a packed value.
    pub bits: usize,
    /// The number of distinct values.
    pub values: u64,
    /// Whether typical values take far fewer bits than the maximum.
    pub varies: bool,
}

impl Size {
    pub const UNIT: Self = Self::up_to(0);
    pub const EMPTY: Self = Self { values: 0, ..Self::UNIT };
    const UNBOUNDED: Self = Self { bits: usize::MAX, values: u64::MAX, varies: true };

    /// Returns the size of an integer from 0 to `greatest`, inclusive.
    pub const fn up_to(greatest: u64) -> Self {
        let bits = (u64::BITS - greatest.leading_zeros()) as usize;
        Self { bits, values: greatest.saturating_add(1), varies: false }
    }

    /// Returns the size of a pair that has one value of each size.
    pub const fn and(self, other: Self) -> Self {
        Self {
            bits: self.bits.saturating_add(other.bits),
            values: self.values.saturating_mul(other.values),
            varies: self.varies || other.varies,
        }
    }

    /// Returns the size of a choice between the two sizes. It does not include the tag that records the choice.
    pub const fn or(self, other: Self) -> Self {
        Self {
            bits: if self.bits > other.bits { self.bits } else { other.bits },
            values: self.values.saturating_add(other.values),
            varies: self.varies || other.varies,
        }
    }

    /// Adds the bits of a tag that distinguishes `choices` alternatives.
    pub const fn tagged(self, choices: u64) -> Self {
        self.and(Self { values: 1, ..Self::up_to(choices - 1) })
    }

    /// Returns the size of an array of `count` values.
    const fn times(self, count: usize) -> Self {
        let values = self.values.saturating_pow(if count < 64 { count as u32 } else { 64 });
        Self { bits: self.bits.saturating_mul(count), values, ..self }
    }
}

/// Builds or decodes a rank as a mixed-radix number. The first part of a value is the least significant digit.
pub struct Digits {
    pub rank: u64,
    weight: u64,
}

impl Digits {
    #[inline(always)]
    pub fn new(rank: u64) -> Self {
        Self { rank, weight: 1 }
    }

    #[inline(always)]
    pub fn push<T: Pack<B>, B>(&mut self, part: &T) -> Option<()> {
        self.rank += part.to_rank()? * self.weight;
        self.weight *= T::SIZE.values;
        Some(())
    }

    #[inline(always)]
    pub fn pop<T: Pack<B>, B>(&mut self) -> T {
        let digit = self.rank % T::SIZE.values;
        self.rank /= T::SIZE.values;
        T::from_rank(digit)
    }
}

/// The error for a value that is outside the bounds of its field.
pub struct OutOfBounds(Box<(Option<&'static str>, String)>);

impl OutOfBounds {
    #[cold]
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(Box::new((None, cause.to_string())))
    }

    /// Records the name of the field, unless a more deeply nested field was already recorded.
    #[cold]
    pub fn in_field(mut self, field: &'static str) -> Self {
        self.0.0.get_or_insert(field);
        self
    }
}

impl From<OutOfBounds> for StopReason {
    #[cold]
    fn from(error: OutOfBounds) -> Self {
        let (field, cause) = *error.0;
        Self::OutOfBounds(SpaceError::new(format!("{} {cause}", field.unwrap_or("it"))))
    }
}

/// The functions that convert the states of a space to 64-bit words and back.
pub struct Packing<State> {
    /// The number of words in each state, or `None` if states vary in length.
    pub(crate) width: Option<usize>,
    /// Appends the words of a state to the vector.
    pub(crate) pack: fn(&State, &mut Vec<u64>) -> Result<(), OutOfBounds>,
    pub(crate) unpack: fn(&[u64]) -> State,
}

impl<State> Packing<State> {
    /// Checks that a state is within its bounds. The error names the bound that the state violates.
    pub fn check(self, state: &State) -> Result<(), StopReason> {
        Ok((self.pack)(state, &mut Vec::new())?)
    }
}

impl<State> Clone for Packing<State> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<State> Copy for Packing<State> {}

impl<State: Pack> Packing<State> {
    /// States of up to this many words are padded to a fixed width, which takes less memory than storing the offset of
    /// each state.
    const SHORT: usize = 2;

    const WIDTH: Option<usize> = match State::SIZE.bits.div_ceil(64) {
        words if words > Self::SHORT && State::SIZE.varies => None,
        0 => Some(1),
        words => Some(words),
    };

    pub(crate) const DERIVED: Self =
        Self { width: Self::WIDTH, pack: Self::pack, unpack: Self::unpack };

    #[inline(always)]
    fn pack(state: &State, words: &mut Vec<u64>) -> Result<(), OutOfBounds> {
        let start = words.len();
        Writer::write(state, |word| words.push(word))?;
        while Self::WIDTH.is_some_and(|width| words.len() < start + width) {
            words.push(0);
        }
        Ok(())
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> State {
        State::unpack(&mut Reader::new(words.iter().copied()))
    }
}
