//! A cost that behaves as a Python number does: integers stay exact until a float is added to them.

use std::cmp::Ordering;
use std::fmt;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use search_core::{Cost, Scalar};

use crate::state::short_repr;

/// An `int` or a `float`.
#[derive(Clone, Copy)]
pub enum Number {
    Whole(Wide),
    Float(f64),
}

/// An `i128` with the alignment of a `u64`, which makes a [`Number`] a quarter smaller.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub struct Wide(i128);

use Number::{Float, Whole};

impl Number {
    /// Converts a Python number. `what` names the value in an error message.
    #[inline]
    pub fn extract(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Self> {
        if let Ok(float) = value.cast::<PyFloat>() {
            return Ok(Float(float.value()));
        }
        match value.extract::<i64>() {
            Ok(whole) => Ok(Whole(Wide(whole.into()))),
            Err(_) => Self::extract_unusual(value, what),
        }
    }

    #[cold]
    fn extract_unusual(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Self> {
        if value.is_instance_of::<PyInt>() {
            let too_large =
                |_| PyOverflowError::new_err(format!("{what} must be less than 2**127"));
            return value.extract().map(|whole| Whole(Wide(whole))).map_err(too_large);
        }
        value.extract().map(Float).map_err(|_| {
            PyTypeError::new_err(format!(
                "{what} must be an int or a float, but it is {}",
                short_repr(value)
            ))
        })
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Whole(Wide(whole)) => whole as f64,
            Float(float) => float,
        }
    }

    /// Converts a float that has no fraction to an integer, so that adding it to an integer is exact.
    pub fn exact(self) -> Self {
        match self {
            Float(float) if float.fract() == 0.0 && float.abs() < 1e37 => {
                Whole(Wide(float as i128))
            }
            _ => self,
        }
    }

    #[inline]
    fn combine(
        self,
        other: Self,
        whole: fn(i128, i128) -> i128,
        float: fn(f64, f64) -> f64,
    ) -> Self {
        match (self, other) {
            (Whole(Wide(a)), Whole(Wide(b))) => Whole(Wide(whole(a, b))),
            _ => Float(float(self.as_f64(), other.as_f64())),
        }
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        // Rounding an integer to a float never reverses an order, but it can make two different numbers equal.
        let mixed = |whole: i128, float: f64| {
            (whole as f64).partial_cmp(&float).map(|order| order.then(whole.cmp(&(float as i128))))
        };
        match (*self, *other) {
            (Whole(Wide(a)), Whole(Wide(b))) => Some(a.cmp(&b)),
            (Float(a), Float(b)) => a.partial_cmp(&b),
            (Whole(Wide(a)), Float(b)) => mixed(a, b),
            (Float(a), Whole(Wide(b))) => mixed(b, a).map(Ordering::reverse),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Whole(Wide(whole)) => whole.fmt(f),
            Float(float) => float.fmt(f),
        }
    }
}

impl Cost for Number {
    const ZERO: Self = Whole(Wide(0));

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Whole(Wide(a)), Whole(Wide(b))) => a.checked_add(b).map(|sum| Whole(Wide(sum))),
            _ => Cost::checked_add(self.as_f64(), other.as_f64()).map(Float),
        }
    }

    fn is_close(self, other: Self) -> bool {
        match (self, other) {
            (Whole(_), Whole(_)) => self == other,
            _ => self.as_f64().is_close(other.as_f64()),
        }
    }

    #[inline]
    fn to_integer(self) -> Option<u64> {
        if let Whole(Wide(whole)) = self { whole.to_integer() } else { None }
    }

    #[inline]
    fn to_float(self) -> Option<f64> {
        Some(self.as_f64())
    }
}

impl Scalar for Number {
    const MAX: Self = Float(f64::MAX);

    fn scaled(self, factor: f64) -> Self {
        match self {
            Whole(Wide(whole)) => Whole(Wide(whole.scaled(factor))),
            Float(float) => Float(float.scaled(factor)),
        }
    }

    fn excess_over(self, other: Self) -> Self {
        self.combine(other, Scalar::excess_over, Scalar::excess_over)
    }

    // The mean of two integers is not rounded up, because other costs of the same problem may have fractions.
    fn mean(self, other: Self) -> Self {
        self.combine(other, i128::midpoint, f64::midpoint)
    }
}
