//! Adjacency matrices. The value in row *i* and column *j* is the cost of the edge from *i* to *j*.

use std::collections::HashSet;

use compact_str::{CompactString, ToCompactString};

use super::builder::{Builder, Travel};
use super::costs::Costs;
use super::fault::{Error, Fault};
use super::file::{Direction, GraphFile};
use super::syntax::{Source, is_comment, is_one_of};
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect, excerpt};

/// The values other than 0 that mean that there is no edge.
const NO_EDGE: [&str; 9] = ["", "-", "inf", "infinity", "∞", "na", "nan", "null", "none"];

/// Returns whether the file is a matrix whose rows and columns have the same names.
///
/// # Errors
/// The file has three rows of three numbers with zeros on the diagonal, so it could be a matrix or three edges.
pub(super) fn has_signature(sample: &[Line], dialect: &Dialect) -> Result<bool, Error> {
    let rows = splitter(sample, dialect).rows(sample.iter().filter(|line| !is_comment(line)));
    let is_matrix_row = |(at, (_, cells)): (usize, &(Line, Cells))| {
        cells.len() == 3 && is_zero(&cells[at]) && cells.iter().all(|cell| is_numeric(cell))
    };
    let is_size_or_header = |row: &Cells| {
        [&["3"][..], &["3", "3"], &["0", "1", "2"]]
            .contains(&&*Vec::from_iter(row.iter().map(CompactString::as_str)))
    };
    let body = &rows[usize::from(rows.len() == 4 && is_size_or_header(&rows[0].1))..];
    if body.len() == 3 && body.iter().enumerate().all(is_matrix_row) {
        return Err(rows[0].0.error(Fault::AmbiguousFormat));
    }
    Ok(dialect.header != Some(false) && header(&rows).is_some())
}

pub(super) fn read(
    mut lines: Source<'_>,
    sample: &[Line],
    dialect: &Dialect,
) -> Result<GraphFile, Error> {
    let mut splitter = splitter(sample, dialect);
    let rows = splitter.rows(sample.iter().filter(|line| !is_comment(line)));
    // The size of the matrix may be on a line of its own above it.
    let is_size = |size: &Cells, row: &Cells| {
        size.len() < row.len() && size.iter().all(|side| side.parse() == Ok(row.len()))
    };
    let has_size = matches!(&rows[..], [size, row, ..] if is_size(&size.1, &row.1));
    let (first, cells) = rows.get(usize::from(has_size)).ok_or(Fault::Empty)?;
    let after_empty_corner = cells.split_first().filter(|(corner, _)| {
        corner.is_empty() && cells.iter().any(|cell| !is_numeric(cell) && !is_no_edge(cell))
    });
    let labels = header(&rows)
        .filter(|_| dialect.header != Some(false))
        .or(after_empty_corner.map(|(_, names)| (first, names)));
    let is_labelled = labels.is_some();
    let labels = labels.or((dialect.header == Some(true) && !has_size).then_some((first, cells)));
    let numbers: Cells = (0..cells.len()).map(|node| node.to_compact_string()).collect();
    let (header_line, names) =
        labels.map_or((first.number - 1, &numbers[..]), |(line, names)| (line.number, names));

    let format =
        if labels.is_some() { "adjacency matrix" } else { "adjacency matrix, from node 0" };
    let mut graph = Builder::named(format, Direction::Directed);
    graph.costs = Costs::for_table(splitter.delimiter);
    labels.map_or(Ok(()), |(line, _)| line.require_text())?;
    graph.add_nodes(names).map_err(|fault| first.error(fault))?;
    if graph.nodes()?.count() < names.len() {
        return Err(first.error(Fault::NotSquare(names.len())));
    }
    let (mut done, mut has_zero, mut no_edge) = (vec![false; names.len()], false, None);
    let mut last = first.clone();
    while let Some(mut line) = lines.next_filled()? {
        if line.number <= header_line || is_comment(&line) {
            continue;
        }
        let cells = splitter.row(&mut line, &mut lines)?;
        let (from, values) = match cells.split_first() {
            Some((name, values)) if is_labelled => {
                let unknown = || line.error(Fault::UnknownRow(excerpt(name)));
                (Some(graph.nodes()?.find(name).ok_or_else(unknown)? as usize), values)
            }
            _ => (done.iter().position(|&is_done| !is_done), &cells[..]),
        };
        let from = from.filter(|&from| !done[from] && values.len() <= names.len());
        let from = from.ok_or_else(|| line.error(Fault::NotSquare(names.len())))?;
        done[from] = true;
        for to in (0..names.len()).filter(|&to| to != from) {
            match values.get(to).map_or("", CompactString::as_str) {
                value if is_zero(value) => has_zero = true,
                value if is_no_edge(value) => no_edge = Some(excerpt(value)),
                cost => {
                    graph.add([&names[from], &names[to]], Some(cost), Travel::Forward, &line)?
                }
            }
        }
        if let Some(value) = no_edge.take_if(|_| has_zero) {
            return Err(line.error(Fault::AmbiguousZero(value)));
        }
        last = line;
    }
    if done.contains(&false) {
        return Err(last.error(Fault::NotSquare(names.len())));
    } else if graph.costs.are_all_one() {
        // A matrix of zeros and ones is an unweighted graph.
        graph.costs = Costs::default();
    }
    graph.finish()
}

/// Chooses the delimiter that makes the row names match the column names. If there is none, chooses the delimiter of
/// the last row, because the first row could be a title.
fn splitter(sample: &[Line], dialect: &Dialect) -> Splitter {
    let rows = || sample.iter().filter(|line| !is_comment(line));
    let gives_names =
        |&delimiter: &Delimiter| header(&Splitter::new(delimiter).rows(rows())).is_some();
    let last = || Delimiter::first_in(rows().next_back().map_or("", |line| &line.text));
    Splitter::new(
        dialect
            .delimiter
            .or_else(|| Delimiter::among(sample).find(gives_names))
            .unwrap_or_else(last),
    )
}

/// Finds the line whose column names are also the names of the rows below it.
fn header(rows: &[(Line, Cells)]) -> Option<(&Line, &[CompactString])> {
    rows.iter().enumerate().take(4).find_map(|(at, (line, cells))| {
        let (corner, body) = (cells.first()?, &rows[at + 1..]);
        // R omits the top left cell. Other programs leave it empty or put a heading in it.
        let lacks_corner = !corner.is_empty() && body.iter().all(|row| row.1.len() > cells.len());
        let names = &cells[usize::from(!lacks_corner)..];
        let is_edge =
            !lacks_corner && !corner.is_empty() && is_numeric(cells.last()?) && cells.len() == 3;
        let distinct: HashSet<_> = body.iter().map(|(_, row)| row.first()).collect();
        // An empty corner is strong evidence for a matrix, so a few malformed rows are left for `read` to report.
        let fitting = body.iter().filter(|(_, row)| is_row_of(names, row)).count();
        let is_header = !is_edge
            && (2..=names.len()).contains(&body.len())
            && distinct.len() == body.len()
            && (fitting == body.len() || corner.is_empty() && 2 * fitting > body.len())
            && (lacks_corner || !is_numeric(corner));
        is_header.then_some((line, names))
    })
}

fn is_row_of(names: &[CompactString], row: &[CompactString]) -> bool {
    row.split_first().is_some_and(|(name, values)| {
        names.contains(name) && values.iter().all(|value| is_numeric(value) || is_no_edge(value))
    })
}

fn is_no_edge(value: &str) -> bool {
    is_one_of(value, &NO_EDGE)
}

fn is_zero(value: &str) -> bool {
    value == "0" || value.replace(',', ".").parse() == Ok(0.0)
}
