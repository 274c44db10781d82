//! Splits a number into digits without dividing.

#[derive(Clone, Copy)]
pub(crate) struct Radix {
    value: u64,
    /// 2<sup>64</sup> divided by `value`, rounded up. For 32-bit numbers, multiplying by it replaces a division
    /// (Lemire, Kaser and Kurz 2019).
    reciprocal: u64,
}

impl Radix {
    /// `value` must be at least 2.
    pub fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value + 1 }
    }

    /// Removes the least significant digit from `number`, and returns that digit.
    #[inline(always)]
    pub fn take(self, number: &mut u64) -> u64 {
        let is_short = (*number | self.value) >> 32 == 0;
        let rest = if is_short {
            ((u128::from(*number) * u128::from(self.reciprocal)) >> 64) as u64
        } else {
            *number / self.value
        };
        std::mem::replace(number, rest) - rest * self.value
    }
}
