//! Recognises a file's format by its signature, and calls the reader for that format.

use std::io::Read;
use std::str::FromStr;

use super::fault::{Error, Fault};
use super::file::GraphFile;
use super::syntax::{Source, is_comment, words};
use super::{dimacs, dot, edge_list, graphml, matrix, matrix_market, networkx};
use crate::text::{self, Line, Lines};
use crate::{Dialect, TextFault};

/// A graph file format. It can be parsed from its name, such as `edge-list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `edge-list`: a table with one row for each edge.
    EdgeList,
    /// `gephi`: an edge list whose `Type` column gives the direction of each edge.
    Gephi,
    /// `networkx`: lines such as `a b {'weight': 4}`.
    NetworkX,
    /// `matrix`: an adjacency matrix, with one row for each source node.
    Matrix,
    /// `dimacs`: the shortest-path, colouring and flow files of the DIMACS challenges.
    Dimacs,
    /// `matrix-market`: a `.mtx` file in coordinate form.
    MatrixMarket,
    /// `dot`: the DOT language of Graphviz.
    Dot,
    /// `graphml`: the XML format GraphML.
    GraphMl,
}

impl FromStr for Format {
    type Err = TextFault;

    fn from_str(name: &str) -> Result<Self, TextFault> {
        let known = [
            ("edge-list", Self::EdgeList),
            ("gephi", Self::Gephi),
            ("networkx", Self::NetworkX),
            ("matrix", Self::Matrix),
            ("dimacs", Self::Dimacs),
            ("matrix-market", Self::MatrixMarket),
            ("dot", Self::Dot),
            ("graphml", Self::GraphMl),
        ];
        text::format(name, &known)
    }
}

/// Reads a graph. If `format` is `None`, the format is recognised from the first lines of the file.
///
/// # Errors
/// The file is malformed or ambiguous, a cost is negative, or the graph exceeds a size limit.
pub fn read(
    mut bytes: impl Read,
    format: Option<Format>,
    dialect: &Dialect,
) -> Result<GraphFile, Error> {
    read_lines(Lines::new(&mut bytes, dialect), format, dialect)
}

fn read_lines(
    mut lines: Source<'_>,
    format: Option<Format>,
    dialect: &Dialect,
) -> Result<GraphFile, Error> {
    let sample = lines.sample(|line| dimacs::is_comment(line) || is_comment(line))?;
    let dialect = &Dialect { delimiter: lines.delimiter(), ..dialect.clone() };
    let format = match format {
        Some(format) => format,
        None => recognise(&sample, dialect)?,
    };
    match format {
        Format::EdgeList => edge_list::read(lines, &sample, dialect, false),
        Format::Gephi => edge_list::read(lines, &sample, dialect, true),
        Format::NetworkX => networkx::read(lines, &sample, dialect),
        Format::Matrix => matrix::read(lines, &sample, dialect),
        Format::Dimacs => dimacs::read(lines),
        Format::MatrixMarket => matrix_market::read(lines),
        Format::Dot => dot::read(lines, dialect),
        Format::GraphMl => graphml::read(lines, dialect),
    }
}

fn recognise(sample: &[Line], dialect: &Dialect) -> Result<Format, Error> {
    Ok(if graphml::has_signature(sample) {
        Format::GraphMl
    } else if dot::has_signature(sample) {
        Format::Dot
    } else if sample.iter().any(matrix_market::is_banner) {
        Format::MatrixMarket
    } else if sample.iter().any(dimacs::is_problem_line) {
        Format::Dimacs
    } else if let Some((line, name)) = unsupported_format(sample) {
        return Err(line.error(Fault::UnsupportedFormat(name)));
    } else if networkx::has_signature(sample) {
        Format::NetworkX
    } else if dialect.columns.is_empty() && matrix::has_signature(sample, dialect)? {
        Format::Matrix
    } else {
        Format::EdgeList
    })
}

/// Finds the signature of a well-known format that is not supported, so that it is not misread as an edge list.
fn unsupported_format(sample: &[Line]) -> Option<(&Line, &'static str)> {
    let mut comments = sample.iter().take_while(|line| is_comment(line));
    let mut rows = sample.iter().filter(|line| !is_comment(line)).take(3);
    comments
        .find_map(|line| Some((line, unsupported_comment(line)?)))
        .or_else(|| rows.find_map(|line| Some((line, unsupported_row(line)?))))
}

fn unsupported_comment(comment: &Line) -> Option<&'static str> {
    match words(comment) {
        // The two columns are numbered separately, so the same number can mean two nodes.
        ["%", "bip", _] => Some("a bipartite KONECT network"),
        // `write_adjlist` writes a timestamp in this form.
        ["#", "GMT", "Mon" | "Tue" | "Wed" | "Thu" | "Fri" | "Sat" | "Sun"] => {
            Some("a NetworkX adjacency list")
        }
        _ => None,
    }
}

fn unsupported_row(line: &Line) -> Option<&'static str> {
    let text: String = line.text.trim().chars().take(200).flat_map(char::to_lowercase).collect();
    let word_count = text.split_whitespace().count();
    Some(match text.split([' ', '\t', '{', '[', '>']).next()? {
        "*vertices" | "*network" => "Pajek",
        "graph" if text.contains('[') || word_count == 1 => "GML",
        "creator" if word_count > 3 && text.ends_with('"') => "GML",
        "<gexf" => "GEXF",
        "<?xml" => "an XML format other than GraphML, such as GEXF",
        _ if ["{", "[", "[{"].contains(&&*text) || text.starts_with("{\"") => "JSON",
        _ if text.starts_with("[{\"") || text.starts_with("[[") => "JSON",
        _ => return None,
    })
}
