//! Work on all threads with the `rayon` feature, and on one without.

use std::sync::{Mutex, PoisonError};

/// `work` on each item, on all threads. Items are begun in order, so work that ends part of the way through
/// does little that one thread would not. The results are in order too.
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

/// It is not generic, so rayon's code is compiled once.
fn for_each_on_all_threads(count: usize, work: &(dyn Fn(usize) + Sync)) {
    #[cfg(feature = "rayon")]
    if count > 1 && threads() > 1 {
        use rayon::prelude::*;
        return (0..count).par_bridge().for_each(work);
    }
    (0..count).for_each(work);
}

/// How many threads [`map_on_all_threads`] has.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}
