//! Packs and ranks an array of distinct integers. Such an array has far fewer possible values than an arbitrary array.

use std::marker::PhantomData;

use super::scalars::{Integer, Range};
use super::{Bounds, OutOfBounds, Pack, Reader, Size, Writer};
use crate::rank;

/// The bounds `B`, applied to an array of distinct integers. If `B` has no range, the integers must be less than the
/// length of the array.
pub struct Permutation<B>(PhantomData<B>);

impl<B: Bounds> Permutation<B> {
    const fn range<T: Integer, const N: usize>() -> Range {
        let range =
            Range::of::<T>(if B::RANGE.is_some() { B::RANGE } else { Some((0, N as i128 - 1)) });
        assert!(
            N as u64 <= range.span + 1,
            "this permutation has more items than there are values"
        );
        assert!(range.span < 256, "the range of a permutation can have at most 256 values");
        range
    }

    /// Returns the offset of each item from the minimum value. Returns `None` if an item is out of range or is
    /// repeated.
    #[inline(always)]
    fn offsets<T: Integer, const N: usize>(items: &[T; N]) -> Option<[u8; N]> {
        let range = const { Self::range::<T, N>() };
        let (mut offsets, mut seen, mut repeated) = ([0; N], [0_u64; 4], 0);
        for (offset, &item) in offsets.iter_mut().zip(items) {
            *offset = range.offset(item)? as u8;
            let (word, bit) = (&mut seen[usize::from(*offset / 64)], 1 << (*offset % 64));
            (repeated, *word) = (repeated | *word & bit, *word | bit);
        }
        (repeated == 0).then_some(offsets)
    }

    #[cold]
    fn out_of_bounds<T: Integer, const N: usize>(items: &[T; N]) -> OutOfBounds {
        let range = const { Self::range::<T, N>() };
        match items.iter().find(|&&item| range.offset(item).is_none()) {
            Some(&item) => range.out_of_bounds(item),
            None => {
                let items = items.map(|item| item.to_string()).join(", ");
                OutOfBounds::new(format_args!("holds [{items}], which is not a permutation"))
            }
        }
    }
}

impl<B: Bounds, T: Integer, const N: usize> Pack<Permutation<B>> for [T; N] {
    const SIZE: Size = {
        let span = Permutation::<B>::range::<T, N>().span;
        Size { values: rank::arrangements(span as usize + 1, N), ..Size::up_to(span).times(N) }
    };

    #[inline(always)]
    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        let item = const { Size::up_to(Permutation::<B>::range::<T, N>().span) };
        for offset in
            Permutation::<B>::offsets(self).ok_or_else(|| Permutation::<B>::out_of_bounds(self))?
        {
            out.put(offset.into(), item.bits);
        }
        Ok(())
    }

    #[inline(always)]
    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
        let range = const { Permutation::<B>::range::<T, N>() };
        std::array::from_fn(|_| range.value(bits.take(Size::up_to(range.span).bits)))
    }

    #[inline(always)]
    fn to_rank(&self) -> Option<u64> {
        let total = const { Permutation::<B>::range::<T, N>().span as usize + 1 };
        Some(rank::partial_permutation(&Permutation::<B>::offsets(self)?, total))
    }

    #[inline(always)]
    fn from_rank(number: u64) -> Self {
        let (range, mut offsets) = (const { Permutation::<B>::range::<T, N>() }, [0; N]);
        rank::unrank_partial_permutation(number, range.span as usize + 1, &mut offsets);
        offsets.map(|offset| range.value(offset.into()))
    }
}
