//! Random choices that give the same results for a seed on every platform. The corresponding functions of `fastrand`
//! depend on the width of `usize`.

use fastrand::Rng;

/// Returns a random number less than `bound`.
pub(crate) fn below(random: &mut Rng, bound: usize) -> usize {
    random.u64(..bound as u64) as usize
}

pub(crate) fn shuffle<T>(random: &mut Rng, items: &mut [T]) {
    (1..items.len()).for_each(|last| items.swap(last, below(random, last + 1)));
}
