//! NIST's Matrix Market exchange format. The entry in row *i* and column *j* is an edge from *i* to *j*.

use super::draft::{Draft, count, words};
use super::format::Source;
use super::{Error, Fault, Graph, MAX_EDGES, MAX_NODES};
use crate::text::Line;

const BANNER: Fault = Fault::BadMatrixMarket(
    "the line `%%MatrixMarket matrix coordinate`, then real, integer or pattern, then general or symmetric",
);
const SIZE: Fault =
    Fault::BadMatrixMarket("as many rows as columns, and then the number of entries");
const ENTRY: Fault = Fault::BadMatrixMarket("a row, a column and, unless it is a pattern, a value");

/// Some collections begin it with a single `%`.
pub(super) fn is_banner(line: &Line) -> bool {
    line.words().next().is_some_and(|word| word.to_ascii_lowercase().contains("%matrixmarket"))
}

pub(super) fn read(mut lines: Source<'_>) -> Result<Graph, Error> {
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
            Some(line) if words(&line)[0].starts_with(['%', '#']) => {}
            line => break Ok::<_, Error>(line),
        }
    };
    let size = next()?.ok_or(SIZE)?;
    let (nodes, expected) = match words(&size) {
        [rows, columns, entries, "", _] if rows == columns => {
            (count(rows, MAX_NODES, &size, SIZE)?, count(entries, MAX_EDGES, &size, SIZE)?)
        }
        _ => return Err(size.error(SIZE)),
    };

    let mut draft = Draft::numbered("Matrix Market", nodes);
    draft.is_undirected = symmetry == "symmetric";
    while let Some(line) = next()? {
        match (field == "pattern", words(&line)) {
            (true, [from, to, "", ..]) => draft.add([from, to], None, &line)?,
            (false, [from, to, cost, "", _]) if !cost.is_empty() => {
                draft.add([from, to], Some(cost), &line)?;
            }
            _ => return Err(line.error(ENTRY)),
        }
    }
    match draft.edges() {
        found if found == expected => draft.finish(),
        found => Err(size.error(Fault::WrongArcCount { expected, found })),
    }
}
