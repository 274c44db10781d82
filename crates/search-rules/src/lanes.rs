//! The operations on a row that the hot loops need, in portable code and in vector instructions.
//!
//! A *row* is a state with one byte for each position. A row of up to 64 positions fits in one SIMD vector, with one
//! position in each lane. Applying a rule is then a byte shuffle, and testing a goal is a comparison.

use std::marker::PhantomData;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::rule::{Rule, Term, Value, Variable, values};

/// The most positions that fit in a vector.
pub(crate) const WIDEST: usize = 64;

/// Selects the implementation of [`Lanes`].
#[derive(Clone, Copy)]
pub(crate) struct Instructions {
    /// `None` for the portable code.
    pub level: Option<Level>,
    /// The length of a row in bytes, including the zeros that pad it to a whole vector or word.
    pub stride: usize,
}

impl Instructions {
    pub fn new(positions: usize, is_portable: bool) -> Self {
        let level = Level::try_detect().filter(|_| positions <= WIDEST && !is_portable);
        Self {
            level,
            stride: if level.is_some() {
                positions.next_power_of_two().max(16)
            } else {
                positions.next_multiple_of(8)
            },
        }
    }
}

/// Runs `$body` with the [`Lanes`] that `$instructions` selects. The body is compiled once for each instruction set. A
/// function that receives the lanes must be inlined, or it is compiled without those instructions.
macro_rules! with_lanes {
    ($instructions:expr, $lanes:ident => $body:expr) => {
        match ($instructions.level, $instructions.stride) {
            (Some(level), 16) => with_lanes!(@vector level, u8x16, $lanes => $body),
            (Some(level), 32) => with_lanes!(@vector level, u8x32, $lanes => $body),
            (Some(level), _) => with_lanes!(@vector level, u8x64, $lanes => $body),
            (None, _) => {
                let $lanes = $crate::lanes::Portable;
                $body
            }
        }
    };
    (@vector $level:ident, $row:ident, $lanes:ident => $body:expr) => {
        fearless_simd::dispatch!($level, simd => {
            let $lanes = $crate::lanes::Vector::<_, fearless_simd::$row<_>>(simd, std::marker::PhantomData);
            $body
        })
    };
}
pub(crate) use with_lanes;

/// Returns the values of `pattern` as a vector, with zeros for its variables.
fn constants(pattern: &[Term]) -> [u8; WIDEST] {
    std::array::from_fn(|position| pattern.get(position).and_then(|term| term.value()).unwrap_or(0))
}

/// The values that a goal requires, in a form for portable code and in a form for vectors.
pub(crate) struct ValueTests {
    /// Each tested position with its value.
    tests: Vec<(usize, u8)>,
    values: [u8; WIDEST],
    /// One bit for each tested position.
    tested: u64,
}

impl ValueTests {
    pub fn new(pattern: &[Term]) -> Self {
        let tested = values(pattern).filter(|test| test.0 < WIDEST).map(|test| 1 << test.0).sum();
        Self { tests: values(pattern).collect(), values: constants(pattern), tested }
    }
}

/// What a rule writes, apart from its unbound variables, in a form for vectors and in a form for portable code.
#[repr(C)]
pub(crate) struct Rewrite {
    /// A byte shuffle. Each position takes its value from the position named here, or from `constants` if this is 255.
    sources: [u8; WIDEST],
    constants: [u8; WIDEST],
    /// Each position that receives the value of another position, with that other position.
    pub copies: Vec<(usize, usize)>,
    /// Each position that receives a constant, with the constant.
    writes: Vec<(usize, u8)>,
}

impl Rewrite {
    pub fn new(rule: &Rule) -> Self {
        let positions = rule.after.len();
        let source = |position: usize| match *rule.after.get(position)? {
            Variable(_) if rule.after[position] == rule.before[position] => Some(position),
            Variable(source) => Some(usize::from(source)).filter(|&source| source < positions),
            Value(_) => None,
        };
        Self {
            sources: std::array::from_fn(|position| {
                source(position).map_or(u8::MAX, |source| source as u8)
            }),
            constants: constants(&rule.after),
            copies: rule
                .changes()
                .filter_map(|position| Some((position, source(position)?)))
                .collect(),
            writes: values(&rule.after)
                .filter(|&(position, value)| rule.before[position] != Value(value))
                .collect(),
        }
    }

    /// Calls `put` with each position that changes and its new value.
    #[inline(always)]
    pub fn write(&self, from: &[u8], mut put: impl FnMut(usize, u8)) {
        self.copies.iter().for_each(|&(position, source)| put(position, from[source]));
        self.writes.iter().for_each(|&(position, value)| put(position, value));
    }
}

/// The positions of a group, as a list and as a bit mask.
pub(crate) struct Members {
    pub positions: Vec<usize>,
    /// One bit for each position that fits in a vector.
    bits: u64,
}

impl Members {
    pub fn new(positions: &[usize]) -> Self {
        let bits = positions
            .iter()
            .filter(|&&position| position < WIDEST)
            .map(|position| 1 << position)
            .sum();
        Self { positions: positions.into(), bits }
    }
}

/// The operations that have both a portable and a vector implementation.
pub(crate) trait Lanes: Copy {
    /// Writes to `to` the result of applying `rewrite` to `from`. The caller fills in any unbound variables.
    fn apply(self, rewrite: &Rewrite, from: &[u8], to: &mut [u8]);

    /// Returns whether `row` has all the values that `goal` requires.
    fn has_values(self, goal: &ValueTests, row: &[u8]) -> bool;

    /// Returns a mask with one bit for each member. The bits are in the order of the members.
    fn all_places(self, members: &Members) -> u64;

    /// Returns a mask of the members that hold `value`. The bits outside [`all_places`](Self::all_places) are
    /// unspecified.
    fn places(self, row: &[u8], members: &Members, value: u8) -> u64;
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn apply(self, rewrite: &Rewrite, from: &[u8], to: &mut [u8]) {
        to.copy_from_slice(from);
        rewrite.write(from, |position, value| to[position] = value);
    }

    #[inline(always)]
    fn has_values(self, goal: &ValueTests, row: &[u8]) -> bool {
        goal.tests.iter().all(|&(position, value)| row[position] == value)
    }

    #[inline(always)]
    fn all_places(self, members: &Members) -> u64 {
        u64::MAX >> (64 - members.positions.len())
    }

    #[inline(always)]
    fn places(self, row: &[u8], members: &Members, value: u8) -> u64 {
        members
            .positions
            .iter()
            .rfold(0, |places, &position| places << 1 | u64::from(row[position] == value))
    }
}

/// The implementation that holds a row in one vector of type `V`.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S, V>(pub S, pub PhantomData<V>);

impl<S: Simd, V: SimdInt<S, Element = u8, ByteVector = V>> Vector<S, V> {
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> V {
        V::from_slice(self.0, &bytes[..V::LEN])
    }
}

impl<S: Simd, V: SimdInt<S, Element = u8, ByteVector = V>> Lanes for Vector<S, V> {
    #[inline(always)]
    fn apply(self, rewrite: &Rewrite, from: &[u8], to: &mut [u8]) {
        let moved = self.load(from).swizzle_dyn_precise(self.load(&rewrite.sources));
        (moved | self.load(&rewrite.constants)).store_slice(&mut to[..V::LEN]);
    }

    #[inline(always)]
    fn has_values(self, goal: &ValueTests, row: &[u8]) -> bool {
        goal.tested & !self.load(row).simd_eq(self.load(&goal.values)).to_bitmask() == 0
    }

    #[inline(always)]
    fn all_places(self, members: &Members) -> u64 {
        members.bits
    }

    #[inline(always)]
    fn places(self, row: &[u8], _: &Members, value: u8) -> u64 {
        self.load(row).simd_eq(V::splat(self.0, value)).to_bitmask()
    }
}
