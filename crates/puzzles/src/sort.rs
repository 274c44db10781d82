//! A bucket sort, whose time is proportional to the number of items.

/// The approximate number of items in a bucket.
const BUCKET: u64 = 4096;

/// Returns the items in sorted order. Every `key` must be less than `keys`, and a greater item must not have a smaller
/// key.
///
/// The items are first distributed into buckets by key. Each bucket is then small enough to sort within the CPU cache.
pub(crate) fn bucket_sorted<T: Copy + Default + Ord>(
    items: impl Iterator<Item = T> + Clone,
    keys: u64,
    key: impl Fn(&T) -> u32,
) -> Vec<T> {
    let count = items.clone().count();
    let shift = (keys.saturating_mul(BUCKET) / count.max(1) as u64).clamp(1, 1 << 31).ilog2();
    let bucket = |item: &T| (key(item) >> shift) as usize;
    let mut ends = vec![0; (keys >> shift) as usize + 2];
    items.clone().for_each(|item| ends[bucket(&item) + 1] += 1);
    for at in 1..ends.len() {
        ends[at] += ends[at - 1];
    }
    let mut sorted = vec![T::default(); count];
    items.for_each(|item| {
        let end = &mut ends[bucket(&item)];
        (sorted[*end], *end) = (item, *end + 1);
    });
    let mut start = 0;
    for end in ends {
        sorted[std::mem::replace(&mut start, end)..end].sort_unstable();
    }
    sorted
}
