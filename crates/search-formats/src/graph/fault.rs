//! The errors of the graph readers, and the size limits that they enforce.

use crate::text::offer;
use crate::{ReaderFault, TextFault};

/// The largest number of nodes in a graph.
pub const MAX_NODES: usize = 100_000_000;
/// The largest number of edges in a file.
pub const MAX_EDGES: usize = 500_000_000;

/// A [`Fault`] and its position in the file.
pub type Error = crate::Error<Fault>;

impl ReaderFault for Fault {}

/// The reason why a graph could not be read, or why a node was not found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there are no edges in the file")]
    Empty,
    #[error("a graph has at most {MAX_NODES} nodes, {MAX_EDGES} edges and 4 GiB of names")]
    TooLarge,
    #[error("there is not enough memory for the graph")]
    OutOfMemory,

    #[error("there is no node {name:?}: the nodes are numbered from 1 to {nodes}")]
    NotANodeNumber { name: String, nodes: usize },
    #[error("there is no node {name:?}{}", offer(nearest))]
    UnknownNode { name: String, nearest: Option<String> },
    #[error("a node's name is missing")]
    MissingName,

    #[error(
        "{0:?} is not a cost: write a number such as 12 or 0.5, or choose other columns with --columns"
    )]
    NotACost(String),
    #[error("the cost of this edge is missing")]
    MissingCost,
    #[error("the cost {0} is negative")]
    NegativeCost(String),
    #[error("the cost {0} is more than 10^15")]
    CostTooLarge(String),
    #[error(
        "the greatest and the least cost are too far apart to be added exactly: keep their ratio below 10^11"
    )]
    CostsTooFarApart,
    #[error(
        "{0} is ambiguous: write costs without thousands separators, and use the same decimal separator in all of them"
    )]
    AmbiguousCost(String),

    #[error(
        "this could be a matrix or a list of edges: give --format matrix or --format edge-list"
    )]
    AmbiguousFormat,
    #[error(
        "this is {0}, which is not supported: export the graph as GraphML or as an edge list, or give --format edge-list if it already is one"
    )]
    UnsupportedFormat(&'static str),

    #[error("the values could be separated by {0:?} or by {1:?}: give --delimiter")]
    AmbiguousDelimiter(char, char),
    #[error("this could be a header or an edge: give --header or --no-header")]
    AmbiguousHeader,
    #[error("this could be a comment or part of an edge: give --comments or --no-comments")]
    AmbiguousComment,
    #[error(
        "expected {expected} values, but found {found}; quote a value that contains the delimiter, put \"# \" before a comment, or give --delimiter or --header"
    )]
    WrongFieldCount { expected: usize, found: usize },
    #[error(
        "{0} values in a row are ambiguous: say which are from, to and cost, as in --columns 1,2,3, or give --format matrix"
    )]
    UnnamedColumns(usize),
    #[error(
        "the headings do not show which column is from and which is to: give --columns FROM,TO"
    )]
    AmbiguousEnds,
    #[error(
        "the header does not show which column is the cost: give --columns FROM,TO,COST, or --columns FROM,TO to count edges"
    )]
    AmbiguousCostColumn,
    #[error(
        "the column {heading:?} is not understood, and it could change the route: give --columns {columns} to ignore it. To use it, give --columns FROM,TO,COST,REVERSE_COST, or --columns FROM,TO,COST,FORWARD,BACKWARD where the last two say whether each direction is open"
    )]
    UnexplainedColumn { heading: String, columns: String },
    #[error(
        "the rows have more values than the header, so they may begin with an index: give --columns by number"
    )]
    ShortHeader,
    #[error(
        "--columns takes different columns in one of these forms: FROM,TO or FROM,TO,COST or FROM,TO,COST,REVERSE_COST or FROM,TO,COST,FORWARD,BACKWARD"
    )]
    WrongColumns,
    #[error("{value:?} is not a direction: expected {expected}")]
    NotADirection { value: String, expected: &'static str },

    #[error(
        "this edge has no weight, but its attribute {0:?} is a number: give --columns 1,2,{0:?} to use that as the cost, or --columns 1,2,weight to ignore it"
    )]
    AmbiguousCostAttribute(String),
    #[error(
        "in this format, give --columns 1,2,NAME to use the edge attribute NAME as the cost, or --columns 1,2 to count edges"
    )]
    WrongAttributeColumns,
    #[error("--columns names the attribute {0:?}, but no edge has it")]
    UnknownAttribute(String),

    #[error("expected {0} in a DIMACS file")]
    BadDimacs(&'static str),
    #[error("expected {0} in a Matrix Market file")]
    BadMatrixMarket(&'static str),
    #[error("the header says {expected} arcs, but there are {found}")]
    WrongArcCount { expected: usize, found: usize },
    #[error(
        "expected two nodes and their attributes, as in a b {{'weight': 4}}; if names contain spaces, save the graph with write_edgelist(G, path, delimiter=';') or write_graphml"
    )]
    BadNetworkX,
    #[error("the DOT file cannot be read: {0}")]
    BadDot(String),
    #[error("the GraphML file cannot be read: {0}")]
    BadGraphMl(String),
    #[error(
        "a matrix of {0} nodes needs {0} rows of {0} values, and any row names must match the distinct names of the columns"
    )]
    NotSquare(usize),
    #[error("the row {0:?} of the matrix has no column of the same name")]
    UnknownRow(String),
    #[error(
        "the matrix has both 0 and {0:?} outside its diagonal, so a 0 may be a free edge or a missing edge: write every missing edge in the same way, or use an edge list"
    )]
    AmbiguousZero(String),
}
