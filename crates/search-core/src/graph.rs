//! Searches [`petgraph`] graphs as state spaces, and converts explored spaces to graphs.

use std::hash::Hash;
use std::ops::Deref;

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected};

use crate::analysis::Distances;
use crate::cost::EdgeCost;
use crate::debug::opaque_debug;
use crate::space::{Predecessors, Sink, StateSpace, Successors};
use crate::stop::SpaceError;

/// A state space over a borrowed petgraph graph of any type, or over a graph adaptor.
///
/// States are node ids, and actions are edge ids. If the graph can list the incoming edges of a node, the space can
/// also be searched backward.
///
/// ```
/// use petgraph::graph::{DiGraph, EdgeIndex};
/// use search_core::{GraphSpace, prelude::*};
///
/// let roads = DiGraph::<(), f64>::from_edges([(0, 2, 9.0), (0, 1, 2.5), (1, 2, 3.0)]);
/// let space = GraphSpace::new(&roads, |edge| *edge.weight());
/// let report = Search::new(&with_goal(&space, 2.into()), 0.into()).run(Dijkstra::new());
/// assert_eq!(report.path().unwrap().actions(), [EdgeIndex::new(1), EdgeIndex::new(2)]);
/// ```
#[derive(Clone, Copy)]
pub struct GraphSpace<G, F> {
    graph: G,
    cost: F,
}

opaque_debug!(GraphSpace<G, F>);

impl<G: IntoEdges, F: Fn(G::EdgeRef) -> C, C: EdgeCost> GraphSpace<G, F> {
    /// Creates a space in which the function `cost` returns the cost of each edge. Pass `|_| Unit` to count edges.
    pub fn new(graph: G, cost: F) -> Self {
        Self { graph, cost }
    }
}

impl<G: IntoEdges<NodeId: Eq + Hash>, F: Fn(G::EdgeRef) -> C, C: EdgeCost> StateSpace
    for GraphSpace<G, F>
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    #[inline]
    fn successors(&self, &node: &G::NodeId, out: &mut impl Sink<Self>) {
        for edge in self.graph.edges(node) {
            // A `DiMatrix` swaps the endpoints of its incoming edges, and an adaptor may report those edges as
            // outgoing. So take whichever endpoint is not `node`.
            let next = if edge.source() == node { edge.target() } else { edge.source() };
            out.push(edge.id(), next, (self.cost)(edge));
        }
    }
}

impl<G: IntoEdgesDirected<NodeId: Eq + Hash>, F: Fn(G::EdgeRef) -> C, C: EdgeCost> Predecessors
    for GraphSpace<G, F>
{
    #[inline]
    fn predecessors(&self, &node: &G::NodeId, out: &mut impl Sink<Self>) {
        for edge in self.graph.edges_directed(node, Incoming) {
            if edge.target() == node {
                out.push(edge.id(), edge.source(), (self.cost)(edge));
                continue;
            }
            // A `DiMatrix` swapped the endpoints of this edge, so a filter or the cost function would see the wrong
            // edge. Look up the real edge in the forward direction.
            let mut forward = self.graph.edges(edge.target());
            if let Some(edge) = forward.find(|edge| edge.target() == node) {
                out.push(edge.id(), edge.source(), (self.cost)(edge));
            }
        }
    }
}

/// A graph whose nodes hold states and whose edges hold `(action, cost)` pairs.
type Explored<S> =
    DiGraph<<S as StateSpace>::State, (<S as StateSpace>::Action, <S as StateSpace>::Cost)>;

impl<S: StateSpace, P: Deref<Target = S>> Distances<P> {
    /// Returns a graph of the states that the search reached. The starts are the first nodes. Every move between two of
    /// these states is an edge that holds its `(action, cost)` pair.
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let clock = Space::new(|&hour: &u8| [(hour + 1) % 12]);
    /// let graph = Search::new(&clock, 0).distances()?.to_petgraph()?;
    /// assert_eq!((graph.node_count(), graph.edge_count()), (12, 12));
    /// # Ok::<(), StopReason>(())
    /// ```
    ///
    /// # Errors
    /// Returns an error if the space fails to list the moves of a state.
    pub fn to_petgraph(&self) -> Result<Explored<S>, SpaceError> {
        let mut graph = DiGraph::new();
        let nodes: Vec<NodeIndex> =
            self.iter().map(|(state, _)| graph.add_node(state.clone())).collect();
        let mut successors = Successors::new();
        for ((state, _), &from) in self.iter().zip(&nodes) {
            for (action, next, cost) in successors.of(&*self.space, state)? {
                if let Some(to) = self.id_of(&next) {
                    graph.add_edge(from, nodes[to as usize], (action, cost));
                }
            }
        }
        Ok(graph)
    }
}
