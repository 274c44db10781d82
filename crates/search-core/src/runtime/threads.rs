//! Runs work on all threads if the `rayon` feature is enabled, and on the calling thread otherwise.

use std::sync::{Mutex, PoisonError};

/// Applies `work` to each item on all threads, and returns the results in the order of the items.
///
/// Items are also started in order. So if the work ends early, the threads have done little that a
/// single thread would have skipped.
pub fn map_on_all_threads<T: Send, R: Send>(
    items: Vec<T>,
    work: &(dyn Fn(T) -> R + Sync),
) -> Vec<R> {
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    for_each_on_all_threads(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(work);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// Calls `work` with each index below `count`. This function is not generic, so that rayon's code
/// is compiled only once.
fn for_each_on_all_threads(count: usize, work: &(dyn Fn(usize) + Sync)) {
    #[cfg(feature = "rayon")]
    if count > 1 && threads() > 1 {
        use rayon::prelude::*;
        return (0..count).par_bridge().for_each(work);
    }
    (0..count).for_each(work);
}

/// Returns the number of threads that [`map_on_all_threads`] uses.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}
