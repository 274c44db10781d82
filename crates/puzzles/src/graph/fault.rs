//! What can be wrong with a graph.

use super::{MAX_EDGES, MAX_NODES};
use crate::TextFault;
use crate::text::offer;

/// What can be wrong with a graph or a node.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there are no edges in it")]
    Empty,
    #[error("a graph has at most {MAX_NODES} nodes, {MAX_EDGES} edges and 4 GiB of names")]
    TooLarge,
    #[error(
        "expected `p sp NODES ARCS` and then lines `a FROM TO COST`, or `p edge NODES EDGES` and then lines `e FROM TO`"
    )]
    BadDimacs,
    #[error("the header says {expected} arcs, but there are {found}")]
    WrongArcCount { expected: usize, found: usize },
    #[error("there is no node {name:?}: they are numbered from 1 to {nodes}")]
    NotANodeNumber { name: String, nodes: usize },
    #[error("there is no node {name:?}{}", offer(nearest))]
    UnknownNode { name: String, nearest: Option<String> },
    #[error(
        "expected {expected} values, but found {found}; quote a value that holds the delimiter, put \"# \" before a comment, or give --delimiter or --header"
    )]
    WrongFieldCount { expected: usize, found: usize },
    #[error("there is not enough memory for it")]
    OutOfMemory,
    #[error(
        "{0} values in a row are ambiguous: say which are from, to and cost, as in --columns 1,2,3, or give --format matrix"
    )]
    UnnamedColumns(usize),
    #[error(
        "the header does not show which column is the cost: give --columns FROM,TO,COST, or --columns FROM,TO for none"
    )]
    AmbiguousCostColumn,
    #[error("a node's name is missing")]
    MissingName,
    #[error("a quotation mark is not closed")]
    UnclosedQuote,
    #[error("this could be a comment or part of an edge: give --comments or --no-comments")]
    AmbiguousComment,
    #[error(
        "{0:?} is not a cost: write a number such as 12 or 0.5, or choose other columns with --columns"
    )]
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
    #[error("this could be a header or an edge: give --header or --no-header")]
    AmbiguousHeader,
    #[error(
        "the headings do not show which column is from and which is to: give --columns FROM,TO"
    )]
    AmbiguousEnds,
    #[error(
        "the rows have more values than the header, and may begin with an index: give --columns by number"
    )]
    ShortHeader,
    #[error("the values could be parted by {0:?} or by {1:?}: give --delimiter")]
    AmbiguousDelimiter(char, char),
    #[error(
        "this could be a matrix or a list of edges: give --format matrix or --format edge-list"
    )]
    AmbiguousFormat,
    #[error("--columns takes two or three different columns: from, to and perhaps the cost")]
    WrongColumns,
    #[error(
        "this is {0}, which is not read: export it as an edge list, or give --format edge-list if it is one"
    )]
    ForeignFormat(&'static str),
    #[error("{0:?} is not a direction: Gephi has Directed and Undirected")]
    NotADirection(String),
    #[error("expected two nodes and their attributes, as in a b {{'weight': 4}}")]
    BadNetworkX,
    #[error("expected {0} in a Matrix Market file")]
    BadMatrixMarket(&'static str),
    #[error("a matrix of {0} nodes has one row for each, under its name and with as many values")]
    NotSquare(usize),
    #[error(
        "the matrix has both 0 and {0:?} off its diagonal, so a 0 may be a free edge or none: use one mark for no edge, or write an edge list"
    )]
    AmbiguousZero(String),
}
