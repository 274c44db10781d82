//! A petgraph graph with names, as a state space.

use std::fmt;
use std::sync::OnceLock;

use compact_str::CompactString;
use indexmap::IndexSet;
use petgraph::csr::Csr;
use petgraph::visit::{EdgeRef, IntoEdgeReferences};
use search_core::Ranked;
use search_core::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::{Error, Fault};
use crate::error::excerpt;
use crate::text;

/// The most nodes in a graph.
pub const MAX_NODES: usize = 100_000_000;
/// The most edges in a file.
pub const MAX_EDGES: usize = 500_000_000;

/// A node, by its position. [`Graph::name`] gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(pub(super) u32);

pub(super) enum Names {
    /// This many, from 1.
    Numbers(usize),
    /// Their keys come from a file, so the hasher is keyed.
    Listed(IndexSet<CompactString, ahash::RandomState>),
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
    names: Names,
    /// The decimal places of a cost, if the file gave costs.
    decimals: Option<i32>,
    is_undirected: bool,
    pub(super) doubt: Option<String>,
}

impl Graph {
    pub(super) fn new(
        names: Names,
        ends: Vec<[u32; 2]>,
        costs: Option<(Vec<u64>, i32)>,
    ) -> Result<Self, Error> {
        // A short file can name a node in the millions, and petgraph would abort.
        let nodes = ends.as_flattened().iter().max().map_or(0, |&last| last as usize);
        Vec::<usize>::new().try_reserve_exact(nodes).map_err(|_| Fault::OutOfMemory)?;
        let (costs, decimals) = costs.unzip();
        let costs = costs.into_iter().flatten().chain(std::iter::repeat(1));
        let forward =
            compress(ends.into_iter().zip(costs).map(|([from, to], cost)| (from, to, cost)));
        Ok(Self {
            forward,
            backward: OnceLock::new(),
            names,
            decimals,
            is_undirected: false,
            doubt: None,
        })
    }

    /// The same graph, where every edge can be taken both ways.
    #[must_use]
    pub fn undirected(self) -> Self {
        let forward = compress(
            self.edges().flat_map(|(from, to, cost)| [(from, to, cost), (to, from, cost)]),
        );
        Self { forward, backward: OnceLock::new(), is_undirected: true, ..self }
    }

    /// Whether the file gave costs.
    pub fn has_costs(&self) -> bool {
        self.decimals.is_some()
    }

    /// A cost as the file would write it.
    pub fn length(&self, cost: u64) -> f64 {
        // Dividing would round twice.
        format!("{cost}e-{}", self.decimals.unwrap_or(0)).parse().unwrap_or(f64::NAN)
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
        let name = text::tidy(name);
        match &self.names {
            Names::Numbers(nodes) => Ok(numbered(&name, *nodes).map(Node)?),
            Names::Listed(names) => {
                names.get_index_of(&*name).map(|at| Node(at as u32)).ok_or_else(|| {
                    let nearest = text::suggestion(&name, names.iter().map(|name| &**name));
                    Fault::UnknownNode { name: excerpt(&name), nearest }.into()
                })
            }
        }
    }

    /// What the reader could not be sure of, in sentences for the user: columns that it guessed, and two
    /// names that may be one typed in two ways.
    pub fn doubts(&self) -> Vec<String> {
        let twins = self.lookalikes().map(|nodes| nodes.map(|node| excerpt(&self.name(node))));
        let twins = twins.map(|[first, second]| {
            format!("{first:?} and {second:?} are taken for different nodes")
        });
        self.doubt.clone().into_iter().chain(twins).collect()
    }

    /// Two of the first million names that differ only in case, spacing, punctuation at the end or
    /// the width of letters.
    fn lookalikes(&self) -> Option<[Node; 2]> {
        let Names::Listed(names) = &self.names else { return None };
        let mut seen = ahash::AHashMap::new();
        names.iter().zip(self.nodes()).take(1_000_000).find_map(|(name, node)| {
            let letters = name
                .trim_end_matches(['.', ',', ';'])
                .nfkc()
                .filter(|letter| !letter.is_whitespace());
            Some([seen.insert(letters.collect::<String>().to_lowercase(), node)?, node])
        })
    }

    /// The name of `node`.
    pub fn name(&self, Node(node): Node) -> String {
        match &self.names {
            Names::Listed(names) if let Some(name) = names.get_index(node as usize) => {
                name.to_string()
            }
            _ => (node + 1).to_string(),
        }
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.forward.edge_references().map(|edge| (edge.source(), edge.target(), *edge.weight()))
    }
}

/// From, to and cost.
type Edge = (u32, u32, u64);

fn compress(edges: impl Iterator<Item = Edge>) -> Csr<(), u64> {
    let mut edges: Vec<_> = edges.collect();
    edges.sort_unstable();
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));
    Csr::from_sorted_edges(&edges).expect("the edges are sorted and distinct")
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

/// The position of a node that is called by a number from 1 to `nodes`.
pub(super) fn numbered(name: &str, nodes: usize) -> Result<u32, Fault> {
    let number = name.parse().ok().filter(|number| (1..=nodes).contains(number));
    number
        .map(|number| number as u32 - 1)
        .ok_or_else(|| Fault::NotANodeNumber { name: excerpt(name), nodes })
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
        let reversed = || compress(self.edges().map(|(from, to, cost)| (to, from, cost)));
        let graph =
            if self.is_undirected { &self.forward } else { self.backward.get_or_init(reversed) };
        edges_from(graph, node).for_each(|(previous, cost)| out.push(node, previous, cost));
    }
}

impl Ranked for Graph {
    fn rank_count(&self) -> u64 {
        match &self.names {
            Names::Numbers(nodes) => *nodes as u64,
            Names::Listed(names) => names.len() as u64,
        }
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
