//! Counts the bytes that a search holds, and grows its tables within the limit.

use super::meter::{Meter, Step};
use crate::hints;
use crate::stop::StopReason;

/// Tables double up to this size, then grow by a quarter so that little is held unused.
const DOUBLING_BYTES: usize = 32 << 20;
/// The size of a table's first allocation.
const FIRST_BYTES: usize = 256;

impl Meter {
    /// The bytes that may still be taken.
    #[inline]
    pub(crate) fn headroom(&self) -> usize {
        self.limits().memory.unwrap_or(usize::MAX).saturating_sub(self.memory.bytes)
    }

    /// Accounts for `bytes` more, if the limit allows.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> Step {
        if bytes > 0 {
            if bytes > self.headroom() {
                return Err(self.stop(StopReason::MemoryLimit));
            }
            self.memory.bytes += bytes;
            self.memory.peak_bytes = self.memory.peak_bytes.max(self.memory.bytes);
        }
        Ok(())
    }

    /// [`charge`](Self::charge) for the heap bytes of a stored state.
    #[inline]
    pub(crate) fn charge_state(&mut self, bytes: usize) -> Step {
        self.charge(bytes)?;
        self.memory.state_bytes += bytes;
        Ok(())
    }

    #[inline]
    pub(crate) fn release_state(&mut self, bytes: usize) {
        self.release(bytes);
        self.memory.state_bytes = self.memory.state_bytes.saturating_sub(bytes);
    }

    /// The bytes in tables, which a workspace keeps.
    pub(crate) fn table_bytes(&self) -> usize {
        self.memory.bytes.saturating_sub(self.memory.state_bytes)
    }

    /// Accounts for tables that exist already.
    pub(crate) fn inherit(&mut self, bytes: usize) {
        (self.memory.bytes, self.memory.peak_bytes) = (bytes, bytes);
    }

    /// Accounts for `bytes` given back.
    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.memory.bytes = self.memory.bytes.saturating_sub(bytes);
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

    #[cold]
    fn grow<T>(&mut self, table: &mut Vec<T>, needed: usize) -> Step {
        let (item, capacity) = (size_of::<T>().max(1), table.capacity());
        let bytes = capacity * item;
        let step = if bytes < DOUBLING_BYTES { bytes.max(FIRST_BYTES) } else { bytes / 4 };
        // Near the limit, leave room for the other tables.
        let wanted = needed.max(capacity + step.min(self.headroom() / 2) / item);
        let extra = (wanted - capacity).saturating_mul(item);
        if extra > self.headroom() {
            return Err(self.stop(StopReason::MemoryLimit));
        }
        if table.try_reserve_exact(wanted - table.len()).is_err() {
            return Err(self.stop(StopReason::OutOfMemory));
        }
        hints::use_huge_pages(table);
        self.charge(extra)
    }

    /// Makes `table` hold `length` copies of `value`, and nothing of what it held.
    pub(crate) fn refill<T: Clone>(&mut self, table: &mut Vec<T>, length: usize, value: T) -> Step {
        self.refill_with(table, length, || value.clone())
    }

    /// [`refill`](Self::refill) with what `value` makes.
    pub(crate) fn refill_with<T>(
        &mut self,
        table: &mut Vec<T>,
        length: usize,
        value: impl Fn() -> T,
    ) -> Step {
        const CHUNK: usize = 1 << 22;
        table.clear();
        if table.capacity() < length {
            // Free first: nothing needs copying, and the two are never held at once.
            self.release(table.capacity() * size_of::<T>());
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
