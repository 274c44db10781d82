//! What a move costs, and how costs add up along a path.

use std::cmp::Ordering;
use std::fmt::Debug;

/// The cost of every move in a space where only the number of moves matters.
///
/// Breadth-first engines require it, so BFS on weighted moves is a compile error and not a wrong
/// answer. A path of `Unit` moves costs its length, as a `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unit;

/// A cost that adds up along a path: an integer, a float, a tuple of these, or your own type.
///
/// Tuples compare lexicographically. For your own type, give [`ZERO`](Cost::ZERO) and
/// [`checked_add`](Cost::checked_add); adding the same cost to two others must keep their order.
///
/// ```
/// use search_core::Cost;
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u64);
///
/// impl Cost for Cents {
///     const ZERO: Self = Cents(0);
///     fn checked_add(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Cents)
///     }
/// }
/// assert_eq!(Cents(2).checked_add(Cents(3)), Some(Cents(5)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "use `Unit`, an integer, a float or a tuple of numbers, or implement `Cost` for `{Self}`"
)]
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of the empty path.
    const ZERO: Self;

    /// The sum, or `None` if this type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether a move may cost this much: not negative, and not NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    /// Whether two sums are equal but for rounding.
    fn is_close(self, other: Self) -> bool {
        self == other
    }

    /// This cost as a whole number, in the same order. It lets small costs use a bucket queue.
    #[inline]
    fn to_integer(self) -> Option<u64> {
        None
    }

    /// This cost as a float, perhaps rounded but never out of order. It lets large costs use a
    /// calendar queue, and lets a comparison give the ratio of two.
    #[inline]
    fn to_float(self) -> Option<f64> {
        None
    }

    /// A lower bound on a sum that overflowed, if a cost that fits could still be greater.
    ///
    /// That happens when a tuple overflows in a later field only.
    fn overflow_floor(self, _other: Self) -> Option<Self> {
        None
    }
}

/// The cost of one move: [`Unit`] or any [`Cost`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "use `Unit`, an integer, a float or a tuple of numbers, or implement `Cost` for `{Self}`"
)]
pub trait EdgeCost: Copy + PartialEq + Debug + sealed::Sealed {
    /// The cost of a path of such moves.
    type Total: Cost;

    /// The cost of every move, if all moves cost the same.
    #[doc(hidden)]
    const UNIT: Option<Self::Total> = None;

    /// The cost of the path that is this move alone.
    fn total(self) -> Self::Total;
}

/// A cost that is a single number: an integer or a float, but not a tuple.
#[diagnostic::on_unimplemented(
    message = "this engine does arithmetic on costs, and `{Self}` is not a single number",
    note = "use `AStar`, `Greedy` or `BidirectionalDijkstra`, or implement `Scalar` for `{Self}`"
)]
pub trait Scalar: Cost {
    /// The greatest cost.
    const MAX: Self;

    /// This cost times `factor`, rounded down, and at most [`MAX`](Self::MAX).
    fn scaled(self, factor: f64) -> Self;

    /// How much more this is than `other`, or zero if it is less.
    fn excess_over(self, other: Self) -> Self;

    /// Half the sum, rounded up.
    fn mean(self, other: Self) -> Self;
}

/// Implemented by [`Unit`] alone: the bound of engines that count moves.
#[diagnostic::on_unimplemented(
    message = "this counts moves, but moves here cost `{Self}`",
    label = "needs `Cost = Unit`",
    note = "use `Dijkstra` or `distances()` to go by cost, or search `unweighted(&space)` to count moves"
)]
pub trait UnitCost: EdgeCost<Total = u32> {}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Unit {}
    impl<C: super::Cost> Sealed for C {}
}

impl UnitCost for Unit {}

impl EdgeCost for Unit {
    type Total = u32;

    const UNIT: Option<u32> = Some(1);

    #[inline]
    fn total(self) -> u32 {
        1
    }
}

impl<C: Cost> EdgeCost for C {
    type Total = C;

    #[inline]
    fn total(self) -> C {
        self
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn to_integer(self) -> Option<u64> {
                u64::try_from(self).ok()
            }

            #[inline]
            fn to_float(self) -> Option<f64> {
                Some(self as f64)
            }
        }

        impl Scalar for $integer {
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn scaled(self, factor: f64) -> Self {
                if factor.fract() == 0.0 && factor < Self::MAX as f64 {
                    self.saturating_mul(factor as Self)
                } else {
                    (self as f64 * factor) as Self
                }
            }

            #[inline]
            fn excess_over(self, other: Self) -> Self {
                self.saturating_sub(other).max(0)
            }

            #[inline]
            fn mean(self, other: Self) -> Self {
                (self | other) - ((self ^ other) >> 1)
            }
        }
    )*};
}
integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! float_costs {
    ($($float:ty: $tolerance:literal),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn to_float(self) -> Option<f64> {
                Some(self as f64)
            }

            fn is_close(self, other: Self) -> bool {
                self == other || (self - other).abs() <= $tolerance * self.abs().min(other.abs())
            }
        }

        impl Scalar for $float {
            const MAX: Self = <$float>::MAX;

            #[inline]
            fn scaled(self, factor: f64) -> Self {
                (self * factor as Self).min(Self::MAX)
            }

            #[inline]
            fn excess_over(self, other: Self) -> Self {
                (self - other).max(0.0)
            }

            #[inline]
            fn mean(self, other: Self) -> Self {
                self.midpoint(other)
            }
        }
    )*};
}
float_costs!(f32: 2e-6, f64: 1e-12);

macro_rules! tuple_costs {
    ($(($($field:tt $type:ident),*))*) => {$(
        impl<$($type: Cost),*> Cost for ($($type,)*) {
            const ZERO: Self = ($($type::ZERO,)*);

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$field.checked_add(other.$field)?,)*))
            }

            #[inline]
            fn is_valid(self) -> bool {
                $(self.$field.is_valid())&&*
            }

            fn is_close(self, other: Self) -> bool {
                $(self.$field.is_close(other.$field))&&*
            }

            fn overflow_floor(self, other: Self) -> Option<Self> {
                let first = self.0.checked_add(other.0).or_else(|| self.0.overflow_floor(other.0))?;
                let mut floor = Self::ZERO;
                floor.0 = first;
                Some(floor)
            }
        }
    )*};
}
tuple_costs!((0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D));

/// The lesser of two valid costs.
#[inline]
pub(crate) fn least<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// The greater of two valid costs.
#[inline]
pub(crate) fn greatest<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// The order of two valid costs.
#[inline]
pub(crate) fn order<C: Cost>(a: C, b: C) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}
