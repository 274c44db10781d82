//! Routes in a graph read from a file: an edge list, a matrix, DIMACS or Matrix Market.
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

mod costs;
mod dimacs;
mod draft;
mod edge_list;
mod fault;
mod format;
mod matrix;
mod matrix_market;
mod naming;
mod network;
mod networkx;

pub use fault::Fault;
pub use format::Format;
pub use network::{Graph, MAX_EDGES, MAX_NODES, Node};

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;
