//! NIST's Matrix Market exchange format. The entry in row *i* and column *j* is an edge from *i* to *j*.

use super::builder::{Builder, Travel};
use super::fault::{Error, Fault, MAX_EDGES, MAX_NODES};
use super::file::{Direction, GraphFile};
use super::syntax::{Source, declared_count, words};
use crate::text::Line;

const BANNER: Fault = Fault::BadMatrixMarket(
    "the line `%%MatrixMarket matrix coordinate`, then real, integer or pattern, then general or symmetric",
);
const SIZE: Fault =
    Fault::BadMatrixMarket("as many rows as columns, and then the number of entries");
const ENTRY: Fault =
    Fault::BadMatrixMarket("a row, a column and, unless the matrix is a pattern, a value");

/// Returns whether a line is the `%%MatrixMarket` banner. Some collections write it with a single `%`.
pub(super) fn is_banner(line: &Line) -> bool {
    line.words().next().is_some_and(|word| word.to_ascii_lowercase().contains("%matrixmarket"))
}

pub(super) fn read(mut lines: Source<'_>) -> Result<GraphFile, Error> {
    let mut banner = loop {
        if let Some(line) = Some(lines.next_filled()?.ok_or(BANNER)?).filter(is_banner) {
            break line;
        }
    };
    banner.text.make_ascii_lowercase();
    let [
        _,
        "matrix",
        "coordinate",
        field @ ("real" | "double" | "integer" | "pattern"),
        symmetry @ ("general" | "symmetric"),
    ] = words(&banner)
    else {
        return Err(banner.error(BANNER));
    };
    let mut next = || loop {
        match lines.next_filled()? {
            Some(line) if words::<1>(&line)[0].starts_with(['%', '#']) => {}
            line => break Ok::<_, Error>(line),
        }
    };
    let size = next()?.ok_or(SIZE)?;
    let (nodes, expected) = match words(&size) {
        [rows, columns, entries, ""] if rows == columns => (
            declared_count(rows, MAX_NODES, &size, SIZE)?,
            declared_count(entries, MAX_EDGES, &size, SIZE)?,
        ),
        _ => return Err(size.error(SIZE)),
    };

    let direction =
        if symmetry == "symmetric" { Direction::Undirected } else { Direction::Directed };
    let mut graph = Builder::numbered("Matrix Market", direction, nodes);
    while let Some(line) = next()? {
        match (field == "pattern", words(&line)) {
            (true, [from, to, "", _]) => graph.add([from, to], None, Travel::Forward, &line)?,
            (false, [from, to, cost, ""]) if !cost.is_empty() => {
                graph.add([from, to], Some(cost), Travel::Forward, &line)?;
            }
            _ => return Err(line.error(ENTRY)),
        }
    }
    match graph.edge_count() {
        found if found == expected => graph.finish(),
        found => Err(size.error(Fault::WrongArcCount { expected, found })),
    }
}
