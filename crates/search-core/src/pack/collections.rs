//! Packs lists, strings, sets and maps. A collection is stored as its length, followed by its items in order.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::marker::PhantomData;

use super::{Bounds, Digits, Listed, OutOfBounds, Pack, Reader, Size, Writer};

/// A length with no `max_len` is written in groups of this many bits. The groups are small because most lists in a
/// state are short.
const GROUP: usize = 3;

/// The packing and ranking that all lists of `T` with the bounds `B` share. Shorter lists have lower ranks.
struct List<T, B>(PhantomData<(T, B)>);

impl<T: Pack<Listed<B>>, B: Bounds> List<T, B> {
    const SIZE: Size = match B::MAX_LEN {
        None => Size::UNBOUNDED,
        Some(most) => {
            let (mut size, mut length) = (T::SIZE.times(most), 0);
            while length < most && size.values < u64::MAX {
                (size, length) = (size.or(T::SIZE.times(length)), length + 1);
            }
            Size { varies: true, ..size.tagged(most as u64 + 1) }
        }
    };

    #[inline(always)]
    fn pack_length(length: usize, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        check_length::<B>(length)?;
        match B::MAX_LEN {
            Some(most) => out.put(length as u64, Size::up_to(most as u64).bits),
            None => out.put_varying(length as u64, GROUP),
        }
        Ok(())
    }

    #[inline(always)]
    fn pack<'a>(
        items: impl ExactSizeIterator<Item = &'a T>,
        out: &mut Writer<impl FnMut(u64)>,
    ) -> Result<(), OutOfBounds>
    where
        T: 'a,
    {
        Self::pack_length(items.len(), out)?;
        for item in items {
            item.pack(out)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Vec<T> {
        let length = match B::MAX_LEN {
            Some(most) => bits.take(Size::up_to(most as u64).bits),
            None => bits.take_varying(GROUP),
        };
        (0..length).map(|_| T::unpack(bits)).collect()
    }

    fn to_rank<'a>(items: impl ExactSizeIterator<Item = &'a T>) -> Option<u64>
    where
        T: 'a,
    {
        check_length::<B>(items.len()).ok()?;
        let mut digits =
            Digits::new((0..items.len()).map(|length| T::SIZE.times(length).values).sum());
        for item in items {
            digits.push(item)?;
        }
        Some(digits.rank)
    }

    fn from_rank(mut rank: u64) -> Vec<T> {
        let mut length = 0;
        while let Some(rest) = rank.checked_sub(T::SIZE.times(length).values) {
            (rank, length) = (rest, length + 1);
        }
        let mut digits = Digits::new(rank);
        (0..length).map(|_| digits.pop()).collect()
    }
}

#[inline(always)]
fn check_length<B: Bounds>(length: usize) -> Result<(), OutOfBounds> {
    match B::MAX_LEN {
        Some(most) if length > most => {
            Err(OutOfBounds::new(format!("has a length of {length}, and its `max_len` is {most}")))
        }
        _ => Ok(()),
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty, $item:ty: $this:ident => $items:expr, $collect:expr;)*) => {$(
        impl<B: Bounds, $($generics)*> Pack<B> for $list {
            const SIZE: Size = List::<$item, B>::SIZE;

            #[inline(always)]
            fn pack(&$this, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
                List::<$item, B>::pack($items, out)
            }

            #[inline]
            fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
                $collect(List::<$item, B>::unpack(bits))
            }

            fn to_rank(&$this) -> Option<u64> {
                List::<$item, B>::to_rank($items)
            }

            fn from_rank(rank: u64) -> Self {
                $collect(List::<$item, B>::from_rank(rank))
            }
        }
    )*};
}
lists! {
    [T: Pack<Listed<B>>] Vec<T>, T: self => self.iter(), Self::from;
    [T: Pack<Listed<B>>] VecDeque<T>, T: self => self.iter(), Self::from;
    [T: Pack<Listed<B>>] Box<[T]>, T: self => self.iter(), Self::from;
    [] String, u8: self => self.as_bytes().iter(), |bytes| Self::from_utf8(bytes).unwrap_or_default();
}

/// If the item type has at most 64 possible values, the set is stored as one bit for each value. Otherwise it is stored
/// as a list.
impl<B: Bounds, T: Pack<Listed<B>> + Ord> Pack<B> for BTreeSet<T> {
    const SIZE: Size = match T::SIZE.values {
        values @ ..=64 => Size::up_to(1).times(values as usize),
        _ => List::<T, B>::SIZE,
    };

    #[inline]
    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        match (T::SIZE.values <= 64).then(|| <Self as Pack<B>>::to_rank(self)).flatten() {
            Some(members) => out.put(members, T::SIZE.values as usize),
            // A small set gets here only if it is out of bounds. Packing it as a list then reports which bound it
            // violates.
            None => List::<T, B>::pack(self.iter(), out)?,
        }
        Ok(())
    }

    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
        match T::SIZE.values {
            values @ ..=64 => <Self as Pack<B>>::from_rank(bits.take(values as usize)),
            _ => List::<T, B>::unpack(bits).into_iter().collect(),
        }
    }

    fn to_rank(&self) -> Option<u64> {
        if T::SIZE.values > 64 {
            return List::<T, B>::to_rank(self.iter());
        }
        check_length::<B>(self.len()).ok()?;
        self.iter().try_fold(0, |members, item| Some(members | 1 << item.to_rank()?))
    }

    fn from_rank(rank: u64) -> Self {
        match T::SIZE.values {
            values @ ..=64 => {
                (0..values).filter(|item| rank >> item & 1 == 1).map(T::from_rank).collect()
            }
            _ => List::<T, B>::from_rank(rank).into_iter().collect(),
        }
    }
}

/// A map can be packed, but it cannot be ranked.
impl<B: Bounds, K: Pack<Listed<B>> + Ord, V: Pack<Listed<B>>> Pack<B> for BTreeMap<K, V> {
    const SIZE: Size = Size { values: u64::MAX, ..List::<(K, V), B>::SIZE };

    fn pack(&self, out: &mut Writer<impl FnMut(u64)>) -> Result<(), OutOfBounds> {
        List::<(K, V), B>::pack_length(self.len(), out)?;
        self.iter().try_for_each(|(key, value)| key.pack(out).and_then(|()| value.pack(out)))
    }

    fn unpack(bits: &mut Reader<impl Iterator<Item = u64>>) -> Self {
        List::<(K, V), B>::unpack(bits).into_iter().collect()
    }

    fn to_rank(&self) -> Option<u64> {
        None
    }

    fn from_rank(_: u64) -> Self {
        Self::new()
    }
}
