//! An instance that is written out as a graph.

use search_grade::{Graph, Look};

/// The states that are nearest to an instance's start, with their moves.
pub(crate) struct Listing<'a> {
    pub graph: Graph,
    /// Whether the graph has every reachable state. If it does not, its farthest states have no moves.
    pub is_complete: bool,
    pub look: Look<'a>,
}
