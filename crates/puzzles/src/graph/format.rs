//! Knows a file by its signature, and gives it to the reader for that format.

use std::io::Read;
use std::str::FromStr;

use super::{Error, Fault, Graph, dimacs, edge_list, matrix, matrix_market, networkx};
use crate::text::{self, Line, Lines};
use crate::{Dialect, TextFault};

/// A way to write a graph down. It reads from its name, such as `edge-list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `edge-list`: a table with a row for each edge.
    EdgeList,
    /// `gephi`: an edge list whose column `Type` gives each edge's direction.
    Gephi,
    /// `networkx`: lines such as `a b {'weight': 4}`.
    NetworkX,
    /// `matrix`: an adjacency matrix, whose rows are where edges begin.
    Matrix,
    /// `dimacs`: the `.gr` and `.col` files of the DIMACS challenges.
    Dimacs,
    /// `matrix-market`: the coordinate form of a `.mtx` file.
    MatrixMarket,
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
        ];
        text::format(name, &known)
    }
}

impl Graph {
    /// Reads a graph in any [`Format`]. Its edges go one way, unless the file says otherwise.
    ///
    /// # Errors
    /// It is in none, it is ambiguous, a cost is negative, or it is past a limit.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        Self::read_as(bytes, None, &Dialect::default())
    }

    /// [`read`](Self::read), with the answers to what a file leaves open.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_as(
        mut bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
    ) -> Result<Self, Error> {
        read(Lines::new(&mut bytes, dialect), format, dialect)
    }
}

/// The lines of any file, so that each reader is compiled once.
pub(super) type Source<'a> = Lines<&'a mut dyn Read>;

fn read(mut lines: Source<'_>, format: Option<Format>, dialect: &Dialect) -> Result<Graph, Error> {
    let sample = lines.sample(|line| dimacs::is_comment(line) || edge_list::is_comment(line))?;
    let mut dialect = dialect.clone();
    dialect.delimiter = lines.delimiter();
    let dialect = &dialect;
    match format.map_or_else(|| recognise(&sample, dialect), Ok)? {
        Format::Dimacs => dimacs::read(lines),
        Format::MatrixMarket => matrix_market::read(lines),
        Format::NetworkX => networkx::read(lines, &sample, dialect),
        Format::Matrix => matrix::read(lines, &sample, dialect),
        list @ (Format::EdgeList | Format::Gephi) => {
            edge_list::read(lines, &sample, dialect, list == Format::Gephi)
        }
    }
}

fn recognise(sample: &[Line], dialect: &Dialect) -> Result<Format, Error> {
    let rows = || sample.iter().filter(|line| !edge_list::is_comment(line));
    if sample.iter().any(matrix_market::is_banner) {
        Ok(Format::MatrixMarket)
    } else if sample.iter().any(dimacs::is_header) {
        Ok(Format::Dimacs)
    } else if let Some((line, name)) = rows().take(3).find_map(|line| Some((line, foreign(line)?)))
    {
        Err(line.error(Fault::ForeignFormat(name)))
    } else if networkx::fits(rows()) {
        Ok(Format::NetworkX)
    } else if dialect.columns.is_empty() && matrix::fits(sample, dialect)? {
        Ok(Format::Matrix)
    } else {
        Ok(Format::EdgeList)
    }
}

/// The format that begins with `line`, if it is one that is not read.
fn foreign(line: &Line) -> Option<&'static str> {
    let text: String = line.text.trim().chars().take(200).flat_map(char::to_lowercase).collect();
    let words: Vec<_> = text.split_whitespace().collect();
    let first = text.split([' ', '\t', '{', '[']).next()?;
    Some(match (first, &words[..]) {
        ("*vertices" | "*network", _) => "Pajek",
        ("digraph", _) | ("strict", [_, "graph" | "digraph", ..]) if !text.contains(',') => "DOT",
        ("graph", _) if text.contains('{') => "DOT",
        ("graph", _) if text.contains('[') || words.len() == 1 => "GML",
        ("creator", _) if words.len() > 3 && text.ends_with('"') => "GML",
        ("<gexf", _) => "GEXF",
        ("<graphml", _) => "GraphML",
        ("<?xml", _) => "XML, such as GraphML or GEXF",
        _ if ["{", "[", "[{"].contains(&&*text) || text.starts_with("{\"") => "JSON",
        _ => return None,
    })
}
