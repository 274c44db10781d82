//! One worker's share of the states, as sorted arrays.

use search_core::StopReason;

use crate::key::Key;

/// Below this many, arrivals are not worth sifting.
const FEW: usize = 1 << 14;

pub(super) struct Shard<const N: usize> {
    pub layer: Vec<Key<N>>,
    /// The layer before, or all before if moves cannot be undone.
    older: Vec<Key<N>>,
    /// The next layer so far: new and sorted up to `sifted`, and then as they came.
    next: Vec<Key<N>>,
    sifted: usize,
    is_reversible: bool,
}

impl<const N: usize> Shard<N> {
    pub fn new(is_reversible: bool) -> Self {
        Self { layer: Vec::new(), older: Vec::new(), next: Vec::new(), sifted: 0, is_reversible }
    }

    /// Whether so many more candidates would have to wait for a sort.
    pub fn is_full_for(&self, keys: usize) -> bool {
        self.next.len() + keys > self.next.capacity()
    }

    /// Takes in candidates for the next layer. Before an array grows, `allow` is told how many bytes
    /// the shard will have.
    pub fn receive(
        &mut self,
        keys: &[Key<N>],
        allow: impl Fn(usize) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        if self.is_full_for(keys.len()) {
            self.sift();
            // Room for half as many again, so that each state is sorted only a few times.
            let additional = keys.len() + FEW.max(self.next.len().max(self.layer.len()) / 2);
            allow(self.bytes() + additional * size_of::<Key<N>>())?;
            self.next.try_reserve_exact(additional).map_err(|_| StopReason::OutOfMemory)?;
        }
        self.next.extend(keys);
        Ok(())
    }

    fn sift(&mut self) {
        if self.sifted == self.next.len() {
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
        self.sifted = self.next.len();
    }

    /// Makes the next layer the current one.
    pub fn advance(
        &mut self,
        allow: impl Fn(usize) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        self.sift();
        self.next.shrink_to_fit();
        let last = std::mem::replace(&mut self.layer, std::mem::take(&mut self.next));
        self.sifted = 0;
        if self.is_reversible {
            self.older = last;
            return Ok(());
        }
        allow(self.bytes() + 2 * size_of_val(&last[..]))?;
        self.older.try_reserve_exact(last.len()).map_err(|_| StopReason::OutOfMemory)?;
        // A merge from the end needs no second array.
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
