//! An adjacency matrix: the value in a row and a column is the cost from the one to the other.

use std::collections::HashSet;

use compact_str::{CompactString, ToCompactString};

use super::costs::Costs;
use super::draft::Draft;
use super::edge_list::is_comment;
use super::format::Source;
use super::{Error, Fault, Graph};
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect};
use search_formats::excerpt;

/// What stands for no edge, besides 0.
const GAPS: [&str; 9] = ["", "-", "inf", "infinity", "∞", "na", "nan", "null", "none"];

/// Whether the file is a matrix with its nodes' names above and beside it.
///
/// # Errors
/// It is three rows of three numbers with zeros on the diagonal, and so could be three edges too.
pub(super) fn fits(sample: &[Line], dialect: &Dialect) -> Result<bool, Error> {
    let rows = splitter(sample, dialect).rows(sample.iter().filter(|line| !is_comment(line)));
    let is_bare = |(at, (_, cells)): (usize, &(Line, Cells))| {
        cells.len() == 3 && is_zero(&cells[at]) && cells.iter().all(|cell| is_numeric(cell))
    };
    let is_above = |row: &Cells| {
        [&["3"][..], &["3", "3"], &["0", "1", "2"]]
            .contains(&&*Vec::from_iter(row.iter().map(CompactString::as_str)))
    };
    let body = &rows[usize::from(rows.len() == 4 && is_above(&rows[0].1))..];
    if body.len() == 3 && body.iter().enumerate().all(is_bare) {
        return Err(rows[0].0.error(Fault::AmbiguousFormat));
    }
    Ok(dialect.header != Some(false) && header(&rows).is_some())
}

pub(super) fn read(
    mut lines: Source<'_>,
    sample: &[Line],
    dialect: &Dialect,
) -> Result<Graph, Error> {
    let mut splitter = splitter(sample, dialect);
    let rows = splitter.rows(sample.iter().filter(|line| !is_comment(line)));
    let is_size = |size: &Cells, row: &Cells| {
        size.len() < row.len() && size.iter().all(|side| side.parse() == Ok(row.len()))
    };
    let has_size = matches!(&rows[..], [size, row, ..] if is_size(&size.1, &row.1));
    let (first, cells) = rows.get(usize::from(has_size)).ok_or(Fault::Empty)?;
    let under_corner = cells.split_first().filter(|(corner, _)| {
        corner.is_empty() && cells.iter().any(|cell| !is_numeric(cell) && !is_gap(cell))
    });
    let labels = header(&rows)
        .filter(|_| dialect.header != Some(false))
        .or(under_corner.map(|(_, names)| (first, names)));
    let is_labelled = labels.is_some();
    let labels = labels.or((dialect.header == Some(true) && !has_size).then_some((first, cells)));
    let numbers: Cells = (0..cells.len()).map(|node| node.to_compact_string()).collect();
    let (top, names) =
        labels.map_or((first.number - 1, &numbers[..]), |(line, names)| (line.number, names));

    let format =
        if labels.is_some() { "adjacency matrix" } else { "adjacency matrix, from node 0" };
    let mut draft = Draft::named(format, Costs::new(splitter.delimiter));
    labels.map_or(Ok(()), |(line, _)| line.require_text())?;
    draft.add_nodes(names)?;
    if draft.nodes()?.len() < names.len() || names.iter().any(|name| name.is_empty()) {
        return Err(first.error(Fault::NotSquare(names.len())));
    }
    let (mut done, mut has_zero, mut gap) = (vec![false; names.len()], false, None);
    let mut last = first.clone();
    while let Some(mut line) = lines.next_filled()? {
        if line.number <= top || is_comment(&line) {
            continue;
        }
        let cells = splitter.row(&mut line, &mut lines)?;
        let (from, values) = match cells.split_first() {
            Some((name, values)) if is_labelled => {
                (draft.nodes()?.find(name).map(|node| node as usize), values)
            }
            _ => (done.iter().position(|&is_done| !is_done), &cells[..]),
        };
        let from = from.filter(|&from| !done[from] && values.len() <= names.len());
        let from = from.ok_or_else(|| line.error(Fault::NotSquare(names.len())))?;
        done[from] = true;
        for to in (0..names.len()).filter(|&to| to != from) {
            match values.get(to).map_or("", CompactString::as_str) {
                value if is_zero(value) => has_zero = true,
                value if is_gap(value) => gap = Some(excerpt(value)),
                cost => draft.add([&names[from], &names[to]], Some(cost), &line)?,
            }
        }
        if let Some(gap) = gap.take_if(|_| has_zero) {
            return Err(line.error(Fault::AmbiguousZero(gap)));
        }
        last = line;
    }
    if done.contains(&false) {
        return Err(last.error(Fault::NotSquare(names.len())));
    } else if draft.costs.are_all_one() {
        draft.costs = Costs::default();
    }
    draft.finish()
}

/// The delimiter that gives the matrix its names, or else that of the last row, which is no title.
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

/// The line whose names are also those of the rows under it.
fn header(rows: &[(Line, Cells)]) -> Option<(&Line, &[CompactString])> {
    rows.iter().enumerate().take(4).find_map(|(at, (line, cells))| {
        let (corner, body) = (cells.first()?, &rows[at + 1..]);
        // R leaves the corner out, and other programs leave it empty or give it a heading.
        let lacks_corner = !corner.is_empty() && body.iter().all(|row| row.1.len() > cells.len());
        let names = &cells[usize::from(!lacks_corner)..];
        let is_edge =
            !lacks_corner && !corner.is_empty() && is_numeric(cells.last()?) && cells.len() == 3;
        let distinct: HashSet<_> = body.iter().map(|(_, row)| row.first()).collect();
        // Under an empty corner, a row that does not fit is a fault in a matrix.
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
        names.contains(name) && values.iter().all(|value| is_numeric(value) || is_gap(value))
    })
}

fn is_gap(value: &str) -> bool {
    GAPS.iter().any(|gap| value.eq_ignore_ascii_case(gap))
}

fn is_zero(value: &str) -> bool {
    value == "0" || value.replace(',', ".").parse() == Ok(0.0)
}
