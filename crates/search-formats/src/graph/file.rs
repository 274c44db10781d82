//! The result of reading a graph file.

use std::fmt;

use super::nodes::NodeNames;
use crate::text::counted;

/// The contents of a graph file.
#[derive(Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The names of the nodes. Edges refer to nodes by their index here.
    pub nodes: NodeNames,
    /// The edges.
    pub edges: Edges,
    /// How the file was interpreted.
    pub description: Description,
}

/// A directed edge: the index of its source, the index of its target, and its cost.
///
/// The cost is an integer in units of the last decimal place. See [`Description::decimals`].
pub type Edge = (u32, u32, u64);

/// The edges of a graph file.
#[derive(Debug)]
pub struct Edges {
    /// The source and then the target of each edge.
    pub(super) ends: Vec<u32>,
    pub(super) costs: Option<Vec<u64>>,
    /// Whether every edge goes both ways. If so, `two_way` is empty.
    pub(super) is_undirected: bool,
    /// The indices of the edges that go both ways.
    pub(super) two_way: Vec<u32>,
}

impl Edges {
    /// Returns the edges in file order, followed by the reverse of each edge that goes both ways.
    ///
    /// Parallel edges are all included. If the file has no costs, every edge costs 1.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Edge> + Clone {
        let edge = |index: usize| {
            let cost = self.costs.as_ref().map_or(1, |costs| costs[index]);
            (self.ends[2 * index], self.ends[2 * index + 1], cost)
        };
        let count = self.ends.len() / 2;
        let undirected = if self.is_undirected { 0..count } else { 0..0 };
        let two_way = undirected.chain(self.two_way.iter().map(|&index| index as usize));
        let reversed = two_way.map(edge).map(|(from, to, cost)| (to, from, cost));
        (0..count).map(edge).chain(reversed)
    }
}

/// What a file says about the direction of its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// The file does not say whether its edges are directed, so they are read as directed.
    Unstated,
    /// Edges go one way, unless they are individually marked as two-way.
    Directed,
    /// Every edge goes both ways.
    Undirected,
}

/// How a file was interpreted. It displays as a one-line summary of the format, size, direction and costs.
#[derive(Clone, Debug)]
pub struct Description {
    /// What the file says about the direction of its edges.
    pub direction: Direction,
    /// The number of decimal places in a cost, or `None` if the file has no costs. With 2 decimals, the cost 150
    /// stands for 1.5.
    pub decimals: Option<usize>,
    /// Facts that the user should know, such as a line that was skipped or a column that was not used.
    pub notes: Vec<String>,
    pub(super) format: &'static str,
    pub(super) nodes: usize,
    pub(super) edges: usize,
    pub(super) two_way_edges: usize,
    /// The column or attribute that holds the costs, in a format where there is a choice.
    pub(super) cost_source: Option<String>,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, edges) = (counted(self.nodes, "node"), counted(self.edges, "edge"));
        write!(f, "{}, {nodes}, {edges}, ", self.format)?;
        match (self.direction, self.two_way_edges) {
            (Direction::Undirected, _) => write!(f, "undirected")?,
            (_, 0) => write!(f, "directed")?,
            (_, two_way) => write!(f, "directed except for {}", counted(two_way, "edge"))?,
        }
        match (self.decimals, &self.cost_source) {
            (None, _) => write!(f, ", no costs"),
            (_, Some(source)) => write!(f, ", costs from {source}"),
            (_, None) => write!(f, ", with costs"),
        }
    }
}
