//! Packs integers, `bool` and `char`. Each is stored as its offset from the minimum allowed value.

use std::fmt::Display;

use super::{Bounds, OutOfBounds, Pack, Reader, Size, Writer};

/// A wide integer in a list is written with this many data bits in each byte.
const GROUP: usize = 7;

/// An integer of up to 64 bits.
pub trait Integer: Copy + Display {
    const LIMITS: (i128, i128);

    /// Converts the integer to 64 bits, with sign extension.
    fn widen(self) -> u64;
    fn narrow(wide: u64) -> Self;
}

/// The range of values that an integer field may hold.
#[derive(Clone, Copy)]
pub(super) struct Range {
    least: i128,
    /// The maximum value minus the minimum value.
    pub span: u64,
}

impl Range {
    /// Returns the intersection of `bounds` with the range of `T`.
    pub const fn of<T: Integer>(bounds: Option<(i128, i128)>) -> Self {
        let (mut least, mut greatest) = T::LIMITS;
        if let Some((low, high)) = bounds {
            least = if low > least { low } else { least };
            greatest = if high < greatest { high } else { greatest };
        }
        assert!(least <= greatest, "no value is within the bounds of this field");
        Self { least, span: (greatest - least) as u64 }
    }

    #[inline(always)]
    pub fn offset(self, value: impl Integer) -> Option<u64> {
        Some(value.widen().wrapping_sub(self.least as u64)).filter(|&offset| offset <= self.span)
    }

    #[inline(always)]
    pub fn value<T: Integer>(self, offset: u64) -> T {
        T::narrow(offset.wrapping_add(self.least as u64))
    }

    #[cold]
    pub fn out_of_bounds(self, value: impl Integer) -> OutOfBounds {
        let (least, greatest) = (self.least, self.least + i128::from(self.span));
        OutOfBounds::new(format_args!("holds {value}, which is not from {least} to {greatest}"))
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const LIMITS: (i128, i128) = (Self::MIN as i128, Self::MAX as i128);

            #[inline(always)]
            fn widen(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn narrow(wide: u64) -> Self {
                wide as Self
            }
        }

        impl<B: Bounds> Pack<B> for $integer {
            const SIZE: Size = match Size::up_to(Range::of::<Self>(B::RANGE).span) {
                size if B::IS_IN_LIST && B::RANGE.is_none() && size.bits > 16 => {
                    Size { bits: (size.bits + 1).div_ceil(GROUP) * (GROUP + 1), varies: true, ..size }
                }
                size => size,
            };

            #[inline(always)]
            fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
                let (range, size) = (const { Range::of::<Self>(B::RANGE) }, <Self as Pack<B>>::SIZE);
                match range.offset(*self) {
                    None => return Err(range.out_of_bounds(*self)),
                    Some(_) if size.varies => out.put_varying(zigzag(self.widen()), GROUP),
                    Some(offset) => out.put(offset, size.bits),
                }
                Ok(())
            }

            #[inline(always)]
            fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
                match <Self as Pack<B>>::SIZE {
                    Size { varies: true, .. } => Self::narrow(unzigzag(bits.take_varying(GROUP))),
                    size => <Self as Pack<B>>::from_rank(bits.take(size.bits)),
                }
            }

            #[inline(always)]
            fn to_rank(&self) -> Option<u64> {
                const { Range::of::<Self>(B::RANGE) }.offset(*self)
            }

            #[inline(always)]
            fn from_rank(rank: u64) -> Self {
                const { Range::of::<Self>(B::RANGE) }.value(rank)
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// Maps 0, −1, 1, −2 and so on to 0, 1, 2, 3 and so on, so that integers near zero get small codes.
#[inline(always)]
fn zigzag(wide: u64) -> u64 {
    wide << 1 ^ (wide as i64 >> 63) as u64
}

#[inline(always)]
fn unzigzag(number: u64) -> u64 {
    number >> 1 ^ (number & 1).wrapping_neg()
}

/// Implements `Pack` for a type by converting it to another type. Bounds do not apply to these types.
macro_rules! pack_by_conversion {
    ($($type:ty as $other:ty: $to:expr, $from:expr;)*) => {$(
        impl<B> Pack<B> for $type {
            const SIZE: Size = <$other as Pack>::SIZE;

            #[inline(always)]
            fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
                <$other as Pack>::pack(&$to(*self), out)
            }

            #[inline(always)]
            fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
                $from(<$other as Pack>::unpack(bits))
            }

            #[inline(always)]
            fn to_rank(&self) -> Option<u64> {
                <$other as Pack>::to_rank(&$to(*self))
            }

            #[inline(always)]
            fn from_rank(rank: u64) -> Self {
                $from(<$other as Pack>::from_rank(rank))
            }
        }
    )*};
}
pack_by_conversion! {
    bool as Option<()>: |flag: bool| flag.then_some(()), |flag: Option<()>| flag.is_some();
    char as u32: u32::from, |code| char::from_u32(code).unwrap_or_default();
    u128 as [u64; 2]: |wide| [wide as u64, (wide >> 64) as u64], |[low, high]: [u64; 2]| u128::from(high) << 64 | u128::from(low);
    i128 as u128: i128::cast_unsigned, u128::cast_signed;
}
