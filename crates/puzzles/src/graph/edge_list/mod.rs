//! A table with a row for each edge.
//!
//! The first rows give the [`Sample`] its delimiter and the [`Layout`] its columns. A line that is
//! passed over, as a title or a comment is, must prove at the end to have been no edge.

mod gephi;
pub(super) mod headings;
mod layout;
mod passed;
mod sample;

use layout::Layout;
use passed::Passed;
use sample::{PREAMBLE_ROWS, Sample};

use super::costs::Costs;
use super::draft::Draft;
use super::format::Source;
use super::{Error, Fault, Graph};
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Dialect, TextFault};
use search_formats::excerpt;

/// Whether a line begins as a comment does. It may yet be an edge.
pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    text.starts_with(['#', '%']) || text.starts_with("// ") || text == "//"
}

pub(super) fn read(
    mut lines: Source<'_>,
    first_lines: &[Line],
    dialect: &Dialect,
    is_gephi: bool,
) -> Result<Graph, Error> {
    let sample = Sample::new(first_lines, dialect)?;
    let layout = Layout::of(&sample, dialect)?;
    let directions = gephi::Directions::of(&sample, &layout, is_gephi)?;
    let Sample { mut splitter, .. } = sample;
    let format = if directions.is_gephi() { "Gephi edge list" } else { "edge list" };
    let mut draft = Draft::named(format, Costs::new(splitter.delimiter));
    draft.is_undirected =
        first_lines.iter().take_while(|line| is_comment(line)).any(says_undirected);
    let (mut passed, top) =
        (Passed::default(), layout.header.as_ref().map_or(0, |row| row.0.number));

    while let Some(mut line) = lines.next_filled()? {
        if line.number != top && dialect.comments != Some(false) && is_comment(&line) {
            let cells = splitter.split(&line.text).filter(|_| dialect.comments.is_none());
            cells.map_or(Ok(()), |cells| passed.comment(line, &cells, &layout))?;
            continue;
        } else if line.number == top && is_comment(&line) {
            continue;
        }
        let cells = splitter.row(&mut line, &mut lines).map_err(unclosed)?;
        if line.number == top {
            continue;
        }
        let cells = without_remark(&line, cells, &mut splitter, &layout, dialect)?;
        let may_be_title = draft.edges() == 0
            && dialect.header != Some(false)
            && passed.titles() < PREAMBLE_ROWS
            && (top == 0 || dialect.header == Some(true));
        if line.number < top || may_be_title && layout.sound_edge(&cells).is_none() {
            passed.title(line, cells);
            continue;
        }
        line.require_text()?;
        let (ends, cost) = layout.edge(&cells).ok_or_else(|| layout.misfit(&line, &cells))?;
        if layout.empty.iter().any(|&at| cells.get(at).is_some_and(|cell| is_numeric(cell))) {
            return Err(line.error(Fault::AmbiguousCostColumn));
        }
        draft.add(ends, cost, &line)?;
        if directions.is_two_way(&cells, &line)? {
            draft.make_two_way();
        }
        if draft.edges() == 1 && top == 0 && dialect.header.is_none() {
            passed.first_edge(line, cells);
        }
    }

    draft.origin.doubts = passed.vouch(&mut draft, &layout)?;
    draft.origin.doubts.extend(layout.doubt);
    draft.origin.cost = layout.cost.map(|column| {
        match layout.header.as_ref().and_then(|(_, headings)| headings.get(column)) {
            Some(heading) => format!("the column {:?}", excerpt(heading)),
            None => format!("column {}", column + 1),
        }
    });
    draft.finish()
}

/// The cells of a row, less a remark at its end, where only one of the two readings is an edge.
fn without_remark(
    line: &Line,
    cells: Cells,
    splitter: &mut Splitter,
    layout: &Layout,
    dialect: &Dialect,
) -> Result<Cells, Error> {
    let kept = line.before_remark().filter(|_| dialect.comments != Some(false));
    let Some((kept, cut)) = kept.and_then(|kept| Some((kept, splitter.split(kept)?))) else {
        return Ok(cells);
    };
    let is_prose = line.text[kept.len() + 1..].trim_start().starts_with(char::is_alphabetic);
    match (layout.sound_edge(&cells), layout.sound_edge(&cut)) {
        _ if dialect.comments == Some(true) => Ok(cut),
        (Some(whole), Some(short)) if whole != short && is_prose => {
            Err(line.error_at(&line.text[kept.len()..], Fault::AmbiguousComment))
        }
        (None, Some(_)) => Ok(cut),
        _ => Ok(cells),
    }
}

/// Whether a comment is the one with which SNAP or KONECT begins an undirected graph.
fn says_undirected(comment: &Line) -> bool {
    matches!(
        super::draft::words(comment),
        ["#", "Undirected" | "undirected", "graph" | "graph:", ..] | ["%", "sym", ..]
    )
}

fn unclosed(error: crate::Error<TextFault>) -> Error {
    match error.fault {
        TextFault::UnclosedQuote => Error { fault: Fault::UnclosedQuote, place: error.place },
        _ => error.into(),
    }
}
