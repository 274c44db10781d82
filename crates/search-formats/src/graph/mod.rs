//! Reads graph files: edge lists, adjacency matrices, DIMACS, Matrix Market, DOT and GraphML.
//!
//! ```
//! use search_formats::{Dialect, graph};
//!
//! let text = "digraph { mill -> ford [weight=2]; ford -> keep [weight=3] }";
//! let file = graph::read(text.as_bytes(), None, &Dialect::default())?;
//! assert_eq!(file.nodes.name(2), "keep");
//! assert!(file.edges.iter().eq([(0, 1, 2), (1, 2, 3)]));
//! # Ok::<(), graph::Error>(())
//! ```
//!
//! [`read`] recognises the [`Format`] by its signature and calls the reader for that format. Every reader passes its
//! edges to one builder, which numbers the nodes and converts the costs to integers. If a file can be read in two ways
//! that could give different routes, the reader returns an error that names the flag which settles the question.

mod attributes;
mod builder;
mod costs;
mod dimacs;
mod dot;
mod edge_list;
mod fault;
mod file;
mod format;
mod graphml;
mod headings;
mod matrix;
mod matrix_market;
mod networkx;
mod nodes;
mod syntax;

pub use fault::{Error, Fault, MAX_EDGES, MAX_NODES};
pub use file::{Description, Direction, Edge, Edges, GraphFile};
pub use format::{Format, read};
pub use nodes::NodeNames;
