//! Packs tuples, arrays, `Option` and `Box`. Each is stored as its parts, in order.

use super::{Bounds, Digits, OutOfBounds, Pack, Reader, Size, Writer};

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        #[allow(unused_variables, unused_mut, clippy::unused_unit, reason = "the empty tuple has no parts")]
        impl<B, $($part: Pack<B>),*> Pack<B> for ($($part,)*) {
            const SIZE: Size = Size::UNIT$(.and($part::SIZE))*;

            #[inline(always)]
            fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
                $(self.$index.pack(out)?;)*
                Ok(())
            }

            #[inline(always)]
            fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
                ($($part::unpack(bits),)*)
            }

            #[inline(always)]
            fn to_rank(&self) -> Option<u64> {
                let mut digits = Digits::new(0);
                $(digits.push(&self.$index)?;)*
                Some(digits.rank)
            }

            #[inline(always)]
            fn from_rank(rank: u64) -> Self {
                let mut digits = Digits::new(rank);
                ($(digits.pop::<$part, B>(),)*)
            }
        }
    )*};
}
tuples! {
    ()
    (T0 0)
    (T0 0, T1 1)
    (T0 0, T1 1, T2 2)
    (T0 0, T1 1, T2 2, T3 3)
    (T0 0, T1 1, T2 2, T3 3, T4 4)
    (T0 0, T1 1, T2 2, T3 3, T4 4, T5 5)
    (T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6)
    (T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6, T7 7)
}

impl<B: Bounds, T: Pack<B>, const N: usize> Pack<B> for [T; N] {
    const SIZE: Size = T::SIZE.times(N);

    #[inline(always)]
    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        for item in self {
            item.pack(out)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
        std::array::from_fn(
            #[inline(always)]
            |_| T::unpack(bits),
        )
    }

    #[inline(always)]
    fn to_rank(&self) -> Option<u64> {
        let mut digits = Digits::new(0);
        for item in self {
            digits.push(item)?;
        }
        Some(digits.rank)
    }

    #[inline(always)]
    fn from_rank(rank: u64) -> Self {
        let mut digits = Digits::new(rank);
        std::array::from_fn(|_| digits.pop())
    }
}

impl<B, T: Pack<B>> Pack<B> for Option<T> {
    const SIZE: Size = Size::UNIT.or(T::SIZE).tagged(2);

    #[inline(always)]
    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        out.put(self.is_some().into(), 1);
        self.as_ref().map_or(Ok(()), |value| value.pack(out))
    }

    #[inline(always)]
    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
        (bits.take(1) == 1).then(|| T::unpack(bits))
    }

    #[inline(always)]
    fn to_rank(&self) -> Option<u64> {
        self.as_ref().map_or(Some(0), |value| Some(1 + value.to_rank()?))
    }

    #[inline(always)]
    fn from_rank(rank: u64) -> Self {
        rank.checked_sub(1).map(T::from_rank)
    }
}

impl<B, T: Pack<B>> Pack<B> for Box<T> {
    const SIZE: Size = T::SIZE;

    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        T::pack(self, out)
    }

    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
        Box::new(T::unpack(bits))
    }

    fn to_rank(&self) -> Option<u64> {
        T::to_rank(self)
    }

    fn from_rank(rank: u64) -> Self {
        Box::new(T::from_rank(rank))
    }
}
