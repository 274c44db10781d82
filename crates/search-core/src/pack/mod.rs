//! Natural states as bits and as ranks: what `#[derive(State)]` is written on. Not a public API.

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
/// `#[derive(State)]`, with the `derive` feature, implements it for your structs and enums. These have it already:
/// integers, `bool`, `char`, `String`, tuples, arrays, `Option`, `Box`, `Vec`, `VecDeque`, `BTreeSet`
/// and `BTreeMap`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be packed",
    note = "if it is your own type, put `#[derive(State)]` on it; else use integers, `bool`, `char`, `String`, \
            tuples, arrays, `Option`, `Box`, `Vec`, `VecDeque`, `BTreeSet` or `BTreeMap`",
    note = "`#[state(permutation)]` is for an array of integers"
)]
pub trait Pack<B = Unbounded>: Sized {
    #[doc(hidden)]
    const SIZE: Size;

    /// Writes it so that no other value's bits begin with its own.
    #[doc(hidden)]
    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds>;

    #[doc(hidden)]
    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self;

    /// `None` if it is out of bounds. Ranks are asked for only if the values can be counted.
    #[doc(hidden)]
    fn to_rank(&self) -> Option<u64>;

    #[doc(hidden)]
    fn from_rank(rank: u64) -> Self;
}

/// What `#[state(…)]` says of every integer and every list in a field.
pub trait Bounds {
    const RANGE: Option<(i128, i128)> = None;
    const MAX_LEN: Option<usize> = None;
    /// In a list the length varies anyway, so a wide integer takes only the bytes that it needs.
    const IS_IN_LIST: bool = false;
}

pub struct Unbounded;

impl Bounds for Unbounded {}

/// The bounds `B`, for the items of a list.
pub struct Listed<B>(PhantomData<B>);

impl<B: Bounds> Bounds for Listed<B> {
    const RANGE: Option<(i128, i128)> = B::RANGE;
    const MAX_LEN: Option<usize> = B::MAX_LEN;
    const IS_IN_LIST: bool = true;
}

/// How large a type is. Both numbers stop at their greatest value.
#[derive(Clone, Copy)]
pub struct Size {
    /// The most bits that a value takes.
    pub bits: usize,
    pub values: u64,
    /// Whether most values take far fewer bits than the most.
    pub varies: bool,
}

impl Size {
    pub const UNIT: Self = Self::up_to(0);
    pub const EMPTY: Self = Self { values: 0, ..Self::UNIT };
    const ENDLESS: Self = Self { bits: usize::MAX, values: u64::MAX, varies: true };

    /// A number from 0 to `greatest`.
    pub const fn up_to(greatest: u64) -> Self {
        let bits = (u64::BITS - greatest.leading_zeros()) as usize;
        Self { bits, values: greatest.saturating_add(1), varies: false }
    }

    /// One of these and one of `other`.
    pub const fn and(self, other: Self) -> Self {
        Self {
            bits: self.bits.saturating_add(other.bits),
            values: self.values.saturating_mul(other.values),
            varies: self.varies || other.varies,
        }
    }

    /// One of these or one of `other`, without the bits that say which.
    pub const fn or(self, other: Self) -> Self {
        Self {
            bits: if self.bits > other.bits { self.bits } else { other.bits },
            values: self.values.saturating_add(other.values),
            varies: self.varies || other.varies,
        }
    }

    /// With the bits that tell `choices` apart.
    pub const fn tagged(self, choices: u64) -> Self {
        self.and(Self { values: 1, ..Self::up_to(choices - 1) })
    }

    const fn times(self, count: usize) -> Self {
        let values = self.values.saturating_pow(if count < 64 { count as u32 } else { 64 });
        Self { bits: self.bits.saturating_mul(count), values, ..self }
    }
}

/// A rank in mixed radix, with the first part as its lowest digit.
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

/// A value that breaks its field's bounds.
pub struct OutOfBounds(Box<(Option<&'static str>, String)>);

impl OutOfBounds {
    #[cold]
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(Box::new((None, cause.to_string())))
    }

    /// Names the field, unless one inside it is named already.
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

/// How the states of a space are kept as words.
pub struct Packing<State> {
    /// The words of every state, unless that varies.
    pub(crate) width: Option<usize>,
    /// Appends a state's words.
    pub(crate) pack: fn(&State, &mut Vec<u64>) -> Result<(), OutOfBounds>,
    pub(crate) unpack: fn(&[u64]) -> State,
}

impl<State> Packing<State> {
    /// Says which bound a state breaks, if any.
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
    /// Up to this many words, padding every state to the longest costs less than noting where each ends.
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
