//! Stores one worker's share of the states in sorted arrays.

use search_core::StopReason;

use crate::key::Key;

/// The minimum number of candidates that are collected between two sorts.
const MIN_GROWTH: usize = 1 << 14;

pub(super) struct Shard<const N: usize> {
    pub layer: Vec<Key<N>>,
    /// The previous layer. If moves are not reversible, this holds all earlier layers.
    older: Vec<Key<N>>,
    /// The candidates for the next layer. The first `sorted_len` keys are sorted, distinct and unvisited. The other
    /// keys are in order of arrival.
    next: Vec<Key<N>>,
    sorted_len: usize,
    is_reversible: bool,
}

impl<const N: usize> Shard<N> {
    pub fn new(is_reversible: bool) -> Self {
        Self {
            layer: Vec::new(),
            older: Vec::new(),
            next: Vec::new(),
            sorted_len: 0,
            is_reversible,
        }
    }

    /// Returns whether receiving this many keys would trigger a sort.
    pub fn is_full_for(&self, keys: usize) -> bool {
        self.next.len() + keys > self.next.capacity()
    }

    /// Adds candidates for the next layer. Before an array grows, `check_memory` is called with the new size of the
    /// shard in bytes.
    pub fn receive(
        &mut self,
        keys: &[Key<N>],
        check_memory: impl Fn(usize) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        if self.is_full_for(keys.len()) {
            self.remove_duplicates();
            // Grow the array by half, so that each state is sorted only a few times.
            let additional = keys.len() + MIN_GROWTH.max(self.next.len().max(self.layer.len()) / 2);
            check_memory(self.bytes() + additional * size_of::<Key<N>>())?;
            self.next.try_reserve_exact(additional).map_err(|_| StopReason::OutOfMemory)?;
        }
        self.next.extend(keys);
        Ok(())
    }

    /// Sorts the candidates, and removes duplicates and visited states.
    fn remove_duplicates(&mut self) {
        if self.sorted_len == self.next.len() {
            return;
        }
        self.next.sort_unstable();
        self.next.dedup();
        let mut known = [&self.layer, &self.older].map(|keys| keys.iter().peekable());
        self.next.retain(|key| {
            known.iter_mut().all(|keys| {
                while keys.next_if(|known| *known < key).is_some() {}
                keys.peek() != Some(&key)
            })
        });
        self.sorted_len = self.next.len();
    }

    /// Makes the next layer the current one.
    pub fn advance(
        &mut self,
        check_memory: impl Fn(usize) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        self.remove_duplicates();
        self.next.shrink_to_fit();
        let last = std::mem::replace(&mut self.layer, std::mem::take(&mut self.next));
        self.sorted_len = 0;
        if self.is_reversible {
            self.older = last;
            return Ok(());
        }
        check_memory(self.bytes() + 2 * size_of_val(&last[..]))?;
        self.older.try_reserve_exact(last.len()).map_err(|_| StopReason::OutOfMemory)?;
        // Merge from the end, so that no second array is needed.
        let mut kept = self.older.len();
        self.older.resize(kept + last.len(), [0; N]);
        for (before, key) in last.iter().enumerate().rev() {
            let place = self.older[..kept].partition_point(|older| older < key);
            self.older.copy_within(place..kept, place + before + 1);
            (self.older[place + before], kept) = (*key, place);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        (self.layer.len() + self.older.len() + self.next.len()) * size_of::<Key<N>>()
    }
}
