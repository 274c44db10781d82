//! Routes in a graph that is read from a file.
//!
//! [`search_formats::graph`] reads the file, and this module makes the result a state space.
//!
//! ```
//! use puzzles::graph::Graph;
//! use search_core::prelude::*;
//!
//! let roads = Graph::read("from,to,km\nAsti,Bra,0.1\nBra,Cuneo,0.2\nAsti,Cuneo,0.5".as_bytes())?;
//! let report = Search::new(&with_goal(&roads, roads.node("Cuneo")?), roads.node("Asti")?).run(Dijkstra::new());
//! assert_eq!(report.cost().map(|cost| roads.length(cost)), Some(0.3));
//! # Ok::<(), puzzles::graph::Error>(())
//! ```

use std::fmt;
use std::io::Read;
use std::sync::OnceLock;

use petgraph::csr::Csr;
use petgraph::unionfind::UnionFind;
use petgraph::visit::{EdgeRef, IntoEdgeReferences};
use search_core::Ranked;
use search_core::prelude::*;
use search_formats::Dialect;
use search_formats::graph::{Description, Direction, Edge, GraphFile, NodeNames};
pub use search_formats::graph::{Error, Fault, Format, MAX_EDGES, MAX_NODES};

use crate::sort::bucket_sorted;

/// The index of a node. [`Graph::name`] returns its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);

/// A directed graph as a state space without a goal. An action is the node that an edge leads to. If there are
/// parallel edges, only the cheapest is kept.
///
/// Costs are integers in units of the file's last decimal place, so their sums are exact. [`length`](Self::length)
/// converts a cost back. If the file has no costs, every edge costs 1, and you can wrap the graph in
/// [`unweighted`] to run BFS on it.
pub struct Graph {
    /// The outgoing edges. Nodes after the last one that has an edge are not stored.
    forward: Csr<(), u64>,
    /// The incoming edges, which are computed when they are first needed.
    backward: OnceLock<Csr<(), u64>>,
    names: NodeNames,
    description: Description,
}

impl Graph {
    /// Reads a graph in any [`Format`]. Its edges are directed unless the file says otherwise.
    ///
    /// # Errors
    /// The file is malformed or ambiguous, a cost is negative, or the graph exceeds a size limit.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        Self::read_as(bytes, None, &Dialect::default())
    }

    /// Reads a graph, using `format` and `dialect` to settle what the file leaves ambiguous.
    ///
    /// # Errors
    /// The same as for [`read`](Self::read).
    pub fn read_as(
        bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
    ) -> Result<Self, Error> {
        Self::from_file(search_formats::graph::read(bytes, format, dialect)?)
    }

    fn from_file(file: GraphFile) -> Result<Self, Error> {
        let GraphFile { nodes: names, edges, description, .. } = file;
        let sorted = sorted(edges.iter(), names.count());
        drop(edges);
        // A short file can name a node in the millions. petgraph would abort if it could not allocate that many.
        let last_node =
            sorted.iter().map(|&(from, to, _)| from.max(to) as usize).max().unwrap_or(0);
        Vec::<usize>::new().try_reserve_exact(last_node).map_err(|_| Fault::OutOfMemory)?;
        Ok(Self { forward: compress(&sorted), backward: OnceLock::new(), names, description })
    }

    /// Returns the same graph with every edge usable in both directions.
    #[must_use]
    pub fn undirected(mut self) -> Self {
        let edges = self.edges().chain(self.reversed_edges());
        self.forward = compress(&sorted(edges, self.names.count()));
        self.backward = OnceLock::new();
        self.description.direction = Direction::Undirected;
        self
    }

    /// Returns one line that gives the file's format, its numbers of nodes and edges, their direction and their costs.
    pub fn summary(&self) -> String {
        self.description.to_string()
    }

    /// Returns facts about the file that the user should know, such as a line that was skipped, a column that was
    /// ignored, or two names that may be the same name typed in two ways.
    pub fn notes(&self) -> Vec<String> {
        let similar = self
            .names
            .similar_pair()
            .map(|[first, second]| format!("{first:?} and {second:?} are read as different nodes"));
        self.description.notes.iter().cloned().chain(similar).collect()
    }

    /// Returns whether the file says which way its edges go. If it does not, they are read as directed.
    pub fn has_stated_direction(&self) -> bool {
        self.description.direction != Direction::Unstated
    }

    /// Returns whether there is a route between two nodes when the directions of the edges are ignored.
    pub fn are_weakly_connected(&self, Node(first): Node, Node(second): Node) -> bool {
        let mut components = UnionFind::new(self.names.count());
        for (from, to, _) in self.edges() {
            components.union(from, to);
        }
        components.equiv(first, second)
    }

    /// Returns whether the file gave costs.
    pub fn has_costs(&self) -> bool {
        self.description.decimals.is_some()
    }

    /// Converts a cost back to the units of the file, as the nearest `f64`.
    pub fn length(&self, cost: u64) -> f64 {
        // Converting to `f64` and then dividing would round twice.
        self.exact_length(cost).parse().unwrap_or(f64::NAN)
    }

    /// Converts a cost back to the units of the file, as text with all its digits.
    #[doc(hidden)]
    pub fn exact_length(&self, cost: u64) -> String {
        let decimals = self.description.decimals.unwrap_or(0);
        let digits = format!("{cost:0width$}", width = decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        match fraction.trim_end_matches('0') {
            "" => whole.into(),
            fraction => format!("{whole}.{fraction}"),
        }
    }

    /// Returns every node, in the order in which the file first mentions them. Numbered nodes are in numerical order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        (0..self.names.count() as u32).map(Node)
    }

    /// Returns the node with this name. Letter case matters.
    ///
    /// # Errors
    /// There is no such node. The error suggests the most similar name.
    pub fn node(&self, name: &str) -> Result<Node, Error> {
        Ok(Node(self.names.index(name)?))
    }

    /// Returns the name of a node.
    pub fn name(&self, Node(node): Node) -> String {
        self.names.name(node)
    }

    fn edges(&self) -> impl Iterator<Item = Edge> + Clone {
        self.forward.edge_references().map(|edge| (edge.source(), edge.target(), *edge.weight()))
    }

    fn reversed_edges(&self) -> impl Iterator<Item = Edge> + Clone {
        self.edges().map(|(from, to, cost)| (to, from, cost))
    }
}

/// Sorts the edges of a graph with this many `nodes`, and keeps only the cheapest of any parallel edges.
fn sorted(edges: impl Iterator<Item = Edge> + Clone, nodes: usize) -> Vec<Edge> {
    let mut edges = bucket_sorted(edges, nodes as u64, |edge| edge.0);
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));
    edges
}

fn compress(sorted: &[Edge]) -> Csr<(), u64> {
    Csr::from_sorted_edges(sorted).expect("the edges are sorted and distinct")
}

/// Returns the target and the cost of each edge that leaves `node`.
#[inline]
fn edges_from(graph: &Csr<(), u64>, Node(node): Node) -> impl Iterator<Item = (Node, u64)> {
    let has_edges = (node as usize) < graph.node_count();
    let (ends, costs) = if has_edges {
        (graph.neighbors_slice(node), graph.edges_slice(node))
    } else {
        (&[][..], &[][..])
    };
    ends.iter().zip(costs).map(|(&end, &cost)| (Node(end), cost))
}

impl StateSpace for Graph {
    type State = Node;
    type Action = Node;
    type Cost = u64;

    #[inline]
    fn successors(&self, &node: &Node, out: &mut impl Sink<Self>) {
        edges_from(&self.forward, node).for_each(|(next, cost)| out.push(next, next, cost));
    }

    fn is_reversible(&self) -> bool {
        self.description.direction == Direction::Undirected
    }
}

impl Predecessors for Graph {
    #[inline]
    fn predecessors(&self, &node: &Node, out: &mut impl Sink<Self>) {
        let reversed = || compress(&sorted(self.reversed_edges(), self.names.count()));
        let graph =
            if self.is_reversible() { &self.forward } else { self.backward.get_or_init(reversed) };
        edges_from(graph, node).for_each(|(previous, cost)| out.push(node, previous, cost));
    }
}

impl Ranked for Graph {
    fn rank_count(&self) -> u64 {
        self.names.count() as u64
    }

    #[inline]
    fn rank(&self, node: &Node) -> u64 {
        node.0.into()
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Node {
        Node(rank as u32)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, edges) = (self.rank_count(), self.forward.edge_count());
        f.debug_struct("Graph")
            .field("nodes", &nodes)
            .field("edges", &edges)
            .finish_non_exhaustive()
    }
}

crate::bytes::encoded_by_rank!(Graph);
