//! Random choices that a seed fixes on every platform. Those of `fastrand` vary with the width of `usize`.

use fastrand::Rng;

/// A number below `bound`.
pub(crate) fn below(random: &mut Rng, bound: usize) -> usize {
    random.u64(..bound as u64) as usize
}

pub(crate) fn shuffle<T>(random: &mut Rng, items: &mut [T]) {
    (1..items.len()).for_each(|last| items.swap(last, below(random, last + 1)));
}
