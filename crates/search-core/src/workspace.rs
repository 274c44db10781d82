//! Memory that can be reused by several searches.

use std::fmt;

use crate::cost::{EdgeCost, Unit};
use crate::frontier::SpareAllocations;
use crate::kernel::Tables;
use crate::runtime::bytes_of;

/// The tables of a finished search, kept for the next search. See [`Search::run_in`](crate::Search::run_in).
///
/// Once the tables are large enough, a search allocates little more than its starts and its path. The time to clear a
/// hashed store is proportional to the last search, and a dense store needs no clearing. So a small search stays fast
/// after a large one. One workspace can serve any engine, and any space with the same state and cost types.
pub struct Workspace<State, C: EdgeCost = Unit> {
    pub(crate) tables: Tables<State, C::Total>,
    pub(crate) spare: SpareAllocations<C::Total>,
    /// The total size of the other fields, in bytes.
    pub(crate) bytes: usize,
}

impl<State, C: EdgeCost> Workspace<State, C> {
    /// Creates a workspace that holds no memory yet.
    pub fn new() -> Self {
        let spare = SpareAllocations { open: Default::default(), stack: Default::default() };
        Self { tables: Tables::new(), spare, bytes: 0 }
    }

    /// Drops what a search left behind, and measures the memory that stays.
    pub(crate) fn clear(&mut self) {
        let SpareAllocations { open, stack } = &mut self.spare;
        stack.frames.clear();
        self.bytes =
            self.tables.clear() + open.0[0].clear() + open.0[1].clear() + bytes_of(&stack.frames);
    }
}

impl<State, C: EdgeCost> Default for Workspace<State, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<State, C: EdgeCost> fmt::Debug for Workspace<State, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
