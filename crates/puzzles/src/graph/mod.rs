//! Routes in a graph read from a file: DIMACS `.gr`, or a list of edges between named nodes.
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
mod edge_list;
mod layout;
mod network;

use std::io::Read;

pub use network::{Graph, MAX_EDGES, MAX_NODES, Node};

use crate::TextFault;
use crate::text::{self, Line, offer};

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a graph or a node.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there are no edges in it")]
    Empty,
    #[error("a graph has at most {MAX_NODES} nodes and {MAX_EDGES} edges")]
    TooLarge,
    #[error("expected one line `p sp NODES ARCS`, and then lines `a FROM TO COST`")]
    BadDimacs,
    #[error("the header says {expected} arcs, but there are {found}")]
    WrongArcCount { expected: usize, found: usize },
    #[error("there is no node {name:?}: they are numbered from 1 to {nodes}")]
    NotANodeNumber { name: String, nodes: usize },
    #[error("there is no node {name:?}{}", offer(nearest))]
    UnknownNode { name: String, nearest: Option<String> },
    #[error(
        "expected {expected} values, but found {found}; quote a value that holds a separator, and put \"# \" before a comment"
    )]
    WrongFieldCount { expected: usize, found: usize },
    #[error("there is not enough memory for it")]
    OutOfMemory,
    #[error(
        "{0} values in a row are ambiguous: add a header that names the columns from, to and cost"
    )]
    UnnamedColumns(usize),
    #[error("the header does not show which column is the cost: call it cost")]
    AmbiguousCostColumn,
    #[error("a node's name is missing")]
    MissingName,
    #[error("a quotation mark is not closed on its line")]
    UnclosedQuote,
    #[error("this could be a comment or an edge: put a space after the mark, or quote the name")]
    AmbiguousComment,
    #[error("{0:?} is not a cost: write a number such as 12 or 0.5")]
    NotACost(String),
    #[error(
        "the greatest and the least cost are too far apart to be added exactly: keep them within 10^11 times each other"
    )]
    CostsTooFarApart,
    #[error("the cost {0} is negative")]
    NegativeCost(String),
    #[error("the cost {0} is more than 10^15")]
    CostTooLarge(String),
    #[error(
        "{0} is ambiguous: write costs with no mark between thousands, and one kind of decimal mark"
    )]
    AmbiguousCost(String),
}

impl Graph {
    /// Reads a directed graph. It is DIMACS if it has a `p` line, and else an edge list: `from,to`
    /// or `from,to,cost`, parted by commas, semicolons, tabs, bars or spaces, with or without a
    /// header.
    ///
    /// # Errors
    /// It is neither, it is ambiguous, a cost is negative, or it is past a limit.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        const SAMPLE: usize = 50;
        let mut lines = text::lines(bytes).filter(|line| !line.as_ref().is_ok_and(Line::is_blank));
        let (mut head, mut rows, mut length) = (Vec::new(), 0, 0);
        while rows < SAMPLE
            && length < 1 << 20
            && let Some(line) = lines.next().transpose()?
        {
            if dimacs::is_header(&line) {
                return dimacs::read(&head, &line, lines);
            }
            rows += usize::from(!dimacs::is_comment(&line) && !layout::is_comment(&line));
            length += line.text.len();
            head.push(line);
        }
        edge_list::read(head, lines)
    }
}
