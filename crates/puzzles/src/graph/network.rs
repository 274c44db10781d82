//! A petgraph graph with names, as a state space.

use std::fmt;
use std::sync::OnceLock;

use petgraph::csr::Csr;
use petgraph::visit::{EdgeRef, IntoEdgeReferences};
use search_core::Ranked;
use search_core::prelude::*;

use super::naming::Naming;
use super::{Error, Fault};
use crate::sort::bucket_sorted;
use crate::text::counted;

/// The most nodes in a graph.
pub const MAX_NODES: usize = 100_000_000;
/// The most edges in a file.
pub const MAX_EDGES: usize = 500_000_000;

/// A node, by its position. [`Graph::name`] gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(pub(super) u32);

/// What was read.
#[derive(Default)]
pub(super) struct Origin {
    pub format: &'static str,
    /// The edges in the file, and how many of them it marks as going both ways.
    pub edges: usize,
    pub two_way: usize,
    /// Where the costs were found, if they could be elsewhere.
    pub cost: Option<String>,
    pub doubts: Vec<String>,
}

/// A directed graph with no goal. An action is the node that it goes to. Of parallel edges, only
/// the cheapest is kept.
///
/// Costs are whole numbers of the file's last decimal place, so that sums are exact;
/// [`length`](Self::length) turns one back. With no costs in the file each edge costs 1, and
/// [`unweighted`](search_core::unweighted) opens it to BFS.
pub struct Graph {
    /// It stops at the last node that has an edge.
    forward: Csr<(), u64>,
    /// Made when it is first needed.
    backward: OnceLock<Csr<(), u64>>,
    naming: Naming,
    /// The decimal places of a cost, if the file gave costs.
    decimals: Option<usize>,
    is_undirected: bool,
    origin: Origin,
}

impl Graph {
    pub(super) fn new(
        naming: Naming,
        sorted: &[Edge],
        decimals: Option<usize>,
        is_undirected: bool,
        origin: Origin,
    ) -> Result<Self, Error> {
        // A short file can name a node in the millions, and petgraph would abort.
        let nodes = sorted.iter().map(|&(from, to, _)| from.max(to) as usize).max().unwrap_or(0);
        Vec::<usize>::new().try_reserve_exact(nodes).map_err(|_| Fault::OutOfMemory)?;
        let forward = compress(sorted);
        Ok(Self { forward, backward: OnceLock::new(), naming, decimals, is_undirected, origin })
    }

    /// The same graph, where every edge can be taken both ways.
    #[must_use]
    pub fn undirected(self) -> Self {
        let edges = self.edges().chain(self.edges().map(|(from, to, cost)| (to, from, cost)));
        let forward = compress(&sorted(edges, self.naming.len()));
        Self { forward, backward: OnceLock::new(), is_undirected: true, ..self }
    }

    /// What was read, in a line: the format, the nodes and edges, their direction and their costs.
    pub fn summary(&self) -> String {
        let Origin { format, edges, two_way, cost, .. } = &self.origin;
        let direction = match two_way {
            _ if self.is_undirected => "undirected".into(),
            0 => "directed".into(),
            _ => format!("directed but for {}", counted(*two_way, "edge")),
        };
        let costs = match cost {
            _ if !self.has_costs() => "no costs".into(),
            Some(place) => format!("costs from {place}"),
            None => "with costs".into(),
        };
        let (nodes, edges) = (counted(self.naming.len(), "node"), counted(*edges, "edge"));
        format!("{format}, {nodes}, {edges}, {direction}, {costs}")
    }

    /// Whether the file gave costs.
    pub fn has_costs(&self) -> bool {
        self.decimals.is_some()
    }

    /// The `f64` nearest to [`exact_length`](Self::exact_length).
    pub fn length(&self, cost: u64) -> f64 {
        // Dividing would round twice.
        self.exact_length(cost).parse().unwrap_or(f64::NAN)
    }

    /// A cost as the file would write it, with every digit.
    #[doc(hidden)]
    pub fn exact_length(&self, cost: u64) -> String {
        let decimals = self.decimals.unwrap_or(0);
        let digits = format!("{cost:0width$}", width = decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        match fraction.trim_end_matches('0') {
            "" => whole.into(),
            fraction => format!("{whole}.{fraction}"),
        }
    }

    /// Every node, in the order of first mention or of number.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        (0..self.rank_count() as u32).map(Node)
    }

    /// The node with this name. Letter case matters.
    ///
    /// # Errors
    /// There is none; the error has the nearest.
    pub fn node(&self, name: &str) -> Result<Node, Error> {
        Ok(Node(self.naming.number(name)?))
    }

    /// What the user should know of how the file was read, in sentences: a line that was passed over, a
    /// column whose heading was not known, and two names that may be one typed in two ways.
    pub fn doubts(&self) -> Vec<String> {
        let twins = self.naming.lookalikes().map(|[first, second]| {
            format!("{first:?} and {second:?} are taken for different nodes")
        });
        self.origin.doubts.iter().cloned().chain(twins).collect()
    }

    /// The name of `node`.
    pub fn name(&self, Node(node): Node) -> String {
        self.naming.name(node)
    }

    fn edges(&self) -> impl Iterator<Item = Edge> + Clone {
        self.forward.edge_references().map(|edge| (edge.source(), edge.target(), *edge.weight()))
    }
}

/// From, to and cost.
pub(super) type Edge = (u32, u32, u64);

/// The edges in order, with only the cheapest between any two of the `nodes`.
pub(super) fn sorted(edges: impl Iterator<Item = Edge> + Clone, nodes: usize) -> Vec<Edge> {
    let mut edges = bucket_sorted(edges, nodes as u64, |edge| edge.0);
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));
    edges
}

fn compress(sorted: &[Edge]) -> Csr<(), u64> {
    Csr::from_sorted_edges(sorted).expect("the edges are sorted and distinct")
}

/// The far end and the cost of each edge out of `node`.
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
        self.is_undirected
    }
}

impl Predecessors for Graph {
    #[inline]
    fn predecessors(&self, &node: &Node, out: &mut impl Sink<Self>) {
        let turned = || self.edges().map(|(from, to, cost)| (to, from, cost));
        let reversed = || compress(&sorted(turned(), self.naming.len()));
        let graph =
            if self.is_undirected { &self.forward } else { self.backward.get_or_init(reversed) };
        edges_from(graph, node).for_each(|(previous, cost)| out.push(node, previous, cost));
    }
}

impl Ranked for Graph {
    fn rank_count(&self) -> u64 {
        self.naming.len() as u64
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
