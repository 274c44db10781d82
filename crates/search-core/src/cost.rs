//! The types of move costs and path costs.

use std::cmp::Ordering;
use std::fmt::Debug;

/// The cost of every move in a space where only the number of moves matters.
///
/// Breadth-first engines require this type. Running BFS on weighted moves is therefore a compile error instead of a
/// wrong answer. The cost of a path of `Unit` moves is its length, as a `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unit;

/// A cost that adds up along a path: an integer, a float, a tuple of these, or your own type.
///
/// Tuples are compared lexicographically. To use your own type, implement [`ZERO`](Cost::ZERO) and
/// [`checked_add`](Cost::checked_add). Addition must preserve order: if `a <= b`, then `a + c <= b + c`.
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

    /// Returns the sum, or `None` if it overflows.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Returns whether this is a valid cost for a move. A valid cost is neither negative nor NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    /// Returns whether two costs are equal, apart from rounding errors.
    fn is_close(self, other: Self) -> bool {
        self == other
    }

    /// Converts this cost to an integer, if possible. The conversion must preserve order. It lets the open list use a
    /// bucket queue for small costs.
    #[inline]
    fn to_integer(self) -> Option<u64> {
        None
    }

    /// Converts this cost to a float, if possible. The conversion may round, but it must never reverse the order of two
    /// costs. It lets the open list use a calendar queue for large costs, and lets a comparison report the ratio of two
    /// costs.
    #[inline]
    fn to_float(self) -> Option<f64> {
        None
    }

    /// Returns a lower bound on a sum that overflowed. Returns `None` if the sum is greater than every cost that this
    /// type can hold.
    ///
    /// A tuple has such a bound if its first field does not overflow.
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
    /// The type of the total cost of a path.
    type Total: Cost;

    /// The cost of every move, if all moves cost the same.
    #[doc(hidden)]
    const UNIT: Option<Self::Total> = None;

    /// Returns the cost of a path that consists of only this move.
    fn total(self) -> Self::Total;
}

/// A cost that is a single number: an integer or a float, but not a tuple.
#[diagnostic::on_unimplemented(
    message = "this engine does arithmetic on costs, and `{Self}` is not a single number",
    note = "use `AStar`, `Greedy` or `BidirectionalDijkstra`, or implement `Scalar` for `{Self}`"
)]
pub trait Scalar: Cost {
    /// The largest cost that this type can hold.
    const MAX: Self;

    /// Multiplies this cost by `factor`. The result is rounded down, and saturates at [`MAX`](Self::MAX).
    fn scaled(self, factor: f64) -> Self;

    /// Returns `self - other`, or zero if `other` is greater.
    fn excess_over(self, other: Self) -> Self;

    /// Returns the average of the two costs, rounded up.
    fn mean(self, other: Self) -> Self;
}

/// The trait bound of engines that count moves. Only [`Unit`] implements it.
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

/// Returns the smaller of two valid costs.
#[inline]
pub(crate) fn least<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// Returns the larger of two valid costs.
#[inline]
pub(crate) fn greatest<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// Compares two valid costs.
#[inline]
pub(crate) fn order<C: Cost>(a: C, b: C) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}
