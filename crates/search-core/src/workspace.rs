//! Memory that outlives a search.

use std::fmt;

use crate::cost::{EdgeCost, Unit};
use crate::frontier::{Entry, OpenList};
use crate::runtime::Buffers;
use crate::store::Tables;

/// The tables of a finished search, kept for the next: see [`Search::run_in`](crate::Search::run_in).
///
/// Once they have grown to fit, a search allocates only its starts and its path. Nothing is wiped
/// in advance, so a small search after a large one costs no more than it would alone. One workspace
/// serves any engine, and any space with these state and cost types.
pub struct Workspace<State, C: EdgeCost = Unit> {
    /// Two of each, for the sides of a bidirectional search.
    pub(crate) plain: [Tables<State, ()>; 2],
    pub(crate) buffers: [Buffers<State, C>; 2],
    pub(crate) costed: [Tables<State, C::Total>; 2],
    pub(crate) open: [OpenList<C::Total>; 2],
    pub(crate) depths: [Vec<u32>; 2],
    pub(crate) entries: Vec<Entry<C::Total>>,
    pub(crate) starts: Vec<State>,
    pub(crate) frames: Vec<Frame<C::Total>>,
    /// The size of all the above.
    pub(crate) bytes: usize,
}

/// A state on the current path of a depth-first search.
pub(crate) struct Frame<C> {
    pub(crate) id: crate::store::Id,
    pub(crate) cost: C,
    pub(crate) estimate: C,
    /// Where its untried moves begin on the stack; `None` until it is expanded.
    pub(crate) moves: Option<usize>,
}

impl<State, C: EdgeCost> Workspace<State, C> {
    /// A workspace that holds no memory yet.
    pub fn new() -> Self {
        Self {
            plain: Default::default(),
            buffers: Default::default(),
            costed: Default::default(),
            open: [OpenList::new(), OpenList::new()],
            depths: Default::default(),
            entries: Vec::new(),
            starts: Vec::new(),
            frames: Vec::new(),
            bytes: 0,
        }
    }

    /// Drops what a search left behind, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.plain.iter_mut().for_each(Tables::clear);
        self.buffers.iter_mut().for_each(|buffers| buffers.edges.clear());
        self.costed.iter_mut().for_each(Tables::clear);
        self.open.iter_mut().for_each(OpenList::clear);
        self.depths.iter_mut().for_each(Vec::clear);
        self.entries.clear();
        self.starts.clear();
        self.frames.clear();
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
