//! Sorting in time that grows in step with the number of items.

/// About how many items share a bucket.
const BUCKET: u64 = 4096;

/// The items in order. `key` is below `keys`, and never falls where the items rise.
///
/// The items are dealt into buckets by their keys, and each bucket is then sorted within the cache.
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
