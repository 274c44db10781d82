//! Counts the bytes that a search uses, and grows its tables within the memory limit.

use super::meter::{Meter, Step};
use crate::hints;
use crate::stop::StopReason;

/// A table smaller than this grows fourfold.
const QUADRUPLING_BYTES: usize = 16 << 10;
/// A table smaller than this doubles. A larger table grows by a quarter, which leaves less memory
/// unused.
const DOUBLING_BYTES: usize = 32 << 20;
/// The size of a table's first allocation. This is about the largest size that glibc serves from
/// its fastest free lists.
const FIRST_BYTES: usize = 1024;

pub(crate) fn bytes_of<T>(table: &Vec<T>) -> usize {
    table.capacity() * size_of::<T>()
}

impl Meter {
    /// Returns the number of bytes that can still be allocated within the limit.
    #[inline]
    pub(crate) fn headroom(&self) -> usize {
        self.limits().memory.unwrap_or(usize::MAX).saturating_sub(self.bytes)
    }

    /// Counts `bytes` more as used. Stops the search if that would exceed the limit.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> Step {
        if bytes > 0 {
            self.require(bytes <= self.headroom(), || StopReason::MemoryLimit)?;
            self.bytes += bytes;
            self.peak_bytes = self.peak_bytes.max(self.bytes);
        }
        Ok(())
    }

    /// Counts the memory of tables that were allocated before this search.
    pub(crate) fn charge_existing(&mut self, bytes: usize) {
        (self.bytes, self.peak_bytes) = (bytes, bytes);
    }

    /// Counts `bytes` as freed.
    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Reserves space in `table` for `additional` items. Stops the search, and does not abort the
    /// process, if the limit is reached or the allocation fails.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, table: &mut Vec<T>, additional: usize) -> Step {
        if table.capacity() - table.len() >= additional {
            return Ok(());
        }
        self.grow(table, table.len().saturating_add(additional))
    }

    /// Appends `item` to `table`, growing the table with [`reserve`](Self::reserve).
    #[inline]
    pub(crate) fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Step {
        self.reserve(table, 1)?;
        table.push(item);
        Ok(())
    }

    /// Sets `table[index]` to `item`. If the table is too short, pads it with `filler` first.
    #[inline(always)]
    pub(crate) fn set<T: Copy>(
        &mut self,
        table: &mut Vec<T>,
        index: usize,
        item: T,
        filler: T,
    ) -> Step {
        if let Some(known) = table.get_mut(index) {
            *known = item;
            return Ok(());
        }
        if table.len() < index {
            self.pad(table, index, filler)?;
        }
        self.push(table, item)
    }

    #[cold]
    #[inline(never)]
    fn pad<T: Copy>(&mut self, table: &mut Vec<T>, length: usize, filler: T) -> Step {
        self.reserve(table, length - table.len())?;
        table.resize(length, filler);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, table: &mut Vec<T>, needed: usize) -> Step {
        let (item, capacity) = (size_of::<T>().max(1), table.capacity());
        let wanted = self.next_capacity(item, capacity, needed)?;
        self.require(table.try_reserve_exact(wanted - table.len()).is_ok(), || {
            StopReason::OutOfMemory
        })?;
        hints::use_huge_pages(table);
        self.charge((wanted - capacity) * item)
    }

    #[inline]
    fn next_capacity(&mut self, item: usize, capacity: usize, needed: usize) -> Step<usize> {
        let bytes = capacity * item;
        let step = match bytes {
            ..QUADRUPLING_BYTES => FIRST_BYTES.max(3 * bytes),
            QUADRUPLING_BYTES..DOUBLING_BYTES => bytes,
            _ => bytes / 4,
        };
        // Near the limit, leave room for the other tables.
        let wanted = needed.max(capacity + step.min(self.headroom() / 2) / item);
        let fits = (wanted - capacity).saturating_mul(item) <= self.headroom();
        self.require(fits, || StopReason::MemoryLimit).map(|()| wanted)
    }

    /// Replaces `table` with `length` zeros in untouched pages. Each page is mapped by the first
    /// thread that writes to it, which spreads that cost over the threads.
    pub(crate) fn refill_untouched(&mut self, table: &mut Vec<u32>, length: usize) -> Step {
        self.release(bytes_of(&std::mem::take(table)));
        // A failed allocation of zeroed memory aborts the process, so first try an allocation that
        // can fail safely.
        self.grow(table, length)?;
        self.release(bytes_of(&std::mem::take(table)));
        *table = vec![0; length];
        hints::use_huge_pages(table);
        self.charge(bytes_of(table))
    }

    /// Replaces the contents of `table` with `length` items that `value` produces.
    pub(crate) fn refill<T>(
        &mut self,
        table: &mut Vec<T>,
        length: usize,
        value: impl Fn() -> T,
    ) -> Step {
        const CHUNK: usize = 1 << 22;
        table.clear();
        if table.capacity() < length {
            // Free the old allocation first. Nothing has to be copied, and the two allocations
            // never exist at the same time.
            self.release(bytes_of(table));
            *table = Vec::new();
            self.grow(table, length)?;
        }
        while length - table.len() > CHUNK {
            table.resize_with(table.len() + CHUNK, &value);
            self.poll()?;
        }
        table.resize_with(length, value);
        Ok(())
    }
}
