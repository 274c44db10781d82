//! Counts the bytes that a search holds, and grows its tables within the limit.

use super::meter::{Meter, Step};
use crate::hints;
use crate::stop::StopReason;

/// Tables grow fourfold up to the first size, double up to the second, and then grow by a quarter so that little is held unused.
const LEAPING_BYTES: usize = 16 << 10;
const DOUBLING_BYTES: usize = 32 << 20;
/// The size of a table's first allocation. It is about the most that glibc serves from its quickest lists.
const FIRST_BYTES: usize = 1024;

pub(crate) fn bytes_of<T>(table: &Vec<T>) -> usize {
    table.capacity() * size_of::<T>()
}

impl Meter {
    /// The bytes that may still be taken.
    #[inline]
    pub(crate) fn headroom(&self) -> usize {
        self.limits().memory.unwrap_or(usize::MAX).saturating_sub(self.bytes)
    }

    /// Accounts for `bytes` more, if the limit allows.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> Step {
        if bytes > 0 {
            self.require(bytes <= self.headroom(), || StopReason::MemoryLimit)?;
            self.bytes += bytes;
            self.peak_bytes = self.peak_bytes.max(self.bytes);
        }
        Ok(())
    }

    /// Accounts for tables that exist already.
    pub(crate) fn inherit(&mut self, bytes: usize) {
        (self.bytes, self.peak_bytes) = (bytes, bytes);
    }

    /// Accounts for `bytes` given back.
    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Makes room in `table` for `additional` items, within the memory limit and without aborting.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, table: &mut Vec<T>, additional: usize) -> Step {
        if table.capacity() - table.len() >= additional {
            return Ok(());
        }
        self.grow(table, table.len().saturating_add(additional))
    }

    /// Appends to `table`, as [`reserve`](Self::reserve) allows.
    #[inline]
    pub(crate) fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Step {
        self.reserve(table, 1)?;
        table.push(item);
        Ok(())
    }

    /// Sets an item of `table`, which is lengthened with `filler` as far as that takes.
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
            ..LEAPING_BYTES => FIRST_BYTES.max(3 * bytes),
            LEAPING_BYTES..DOUBLING_BYTES => bytes,
            _ => bytes / 4,
        };
        // Near the limit, leave room for the other tables.
        let wanted = needed.max(capacity + step.min(self.headroom() / 2) / item);
        let fits = (wanted - capacity).saturating_mul(item) <= self.headroom();
        self.require(fits, || StopReason::MemoryLimit).map(|()| wanted)
    }

    /// Makes `table` hold `length` zeros in fresh pages, so that whichever thread first writes to one bears its cost.
    pub(crate) fn refill_untouched(&mut self, table: &mut Vec<u32>, length: usize) -> Step {
        self.release(bytes_of(&std::mem::take(table)));
        // Asking for zeroed memory aborts on failure, so a trial comes first.
        self.grow(table, length)?;
        self.release(bytes_of(&std::mem::take(table)));
        *table = vec![0; length];
        hints::use_huge_pages(table);
        self.charge(bytes_of(table))
    }

    /// Makes `table` hold `length` items from `value`, and nothing of what it held.
    pub(crate) fn refill<T>(
        &mut self,
        table: &mut Vec<T>,
        length: usize,
        value: impl Fn() -> T,
    ) -> Step {
        const CHUNK: usize = 1 << 22;
        table.clear();
        if table.capacity() < length {
            // Free first: nothing needs copying, and the two are never held at once.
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
