//! Edge lists: tables with one row for each edge.
//!
//! The first rows of the file form a [`Sample`], which gives the delimiter and the header. From these, the [`Layout`]
//! decides what each column holds. Lines that are not read as edges are kept in [`Skipped`], and are checked once all
//! the nodes are known.

mod direction;
mod layout;
mod sample;
mod skipped;

use direction::{Directions, Vocabulary};
use layout::Layout;
use sample::{MAX_TITLE_ROWS, Sample};
use skipped::Skipped;

use super::builder::Builder;
use super::costs::Costs;
use super::fault::{Error, Fault};
use super::file::{Direction, GraphFile};
use super::syntax::{Source, is_comment, words};
use crate::text::{Cells, Line, Splitter};
use crate::{Dialect, excerpt};

pub(super) fn read(
    mut lines: Source<'_>,
    first_lines: &[Line],
    dialect: &Dialect,
    is_gephi: bool,
) -> Result<GraphFile, Error> {
    let sample = Sample::new(first_lines, dialect)?;
    let layout = Layout::new(&sample, dialect, is_gephi)?;
    let mut splitter = sample.splitter;
    let mut graph = new_graph(&layout, first_lines);
    graph.costs = Costs::for_table(splitter.delimiter);
    let header_line = layout.header.as_ref().map(|(line, _)| line.number);
    let mut skipped = Skipped::default();
    let mut rows = 0;

    while let Some(mut line) = lines.next_filled()? {
        let is_header = Some(line.number) == header_line;
        if is_comment(&line) && (is_header || dialect.comments != Some(false)) {
            if !is_header
                && dialect.comments.is_none()
                && let Some(cells) = splitter.split(&line.text)
            {
                skipped.add_comment(&line, &cells, &layout)?;
            }
            continue;
        }
        let cells = splitter.row(&mut line, &mut lines)?;
        if is_header {
            continue;
        }
        let cells = without_trailing_comment(&line, cells, &mut splitter, &layout, dialect)?;
        let is_above_header = header_line.is_some_and(|header| line.number < header);
        let may_be_title = rows == 0
            && dialect.header != Some(false)
            && skipped.titles.len() < MAX_TITLE_ROWS
            && (header_line.is_none() || dialect.header == Some(true));
        if is_above_header || may_be_title && layout.valid_edge(&cells).is_none() {
            skipped.titles.push((line, cells));
            continue;
        }
        line.require_text()?;
        let (ends, cost) = layout.edge(&cells).ok_or_else(|| layout.not_an_edge(&line, &cells))?;
        layout.check_ignored_cells(&cells, &line)?;
        layout.directions.add_edges(&mut graph, ends, cost, &cells, &line)?;
        if let Directions::Column(column, Vocabulary::Gephi) = layout.directions
            && cells
                .get(column)
                .is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("mixed"))
            && graph.direction != Direction::Unstated
        {
            graph.direction = Direction::Unstated;
            graph.notes.push("edges whose type is Mixed or empty are read as directed".into());
        }
        rows += 1;
        if rows == 1 && header_line.is_none() && dialect.header.is_none() {
            skipped.first_edge = Some((line, cells));
        }
    }

    let notes = skipped.check(graph.nodes()?, rows, &layout)?;
    graph.notes.extend(notes.into_iter().chain(layout.notes));
    graph.finish()
}

fn new_graph(layout: &Layout, first_lines: &[Line]) -> Builder {
    let (format, direction) = match layout.directions {
        Directions::Absent => {
            let mut comments = first_lines.iter().take_while(|line| is_comment(line));
            ("edge list", comments.find_map(declared_direction).unwrap_or(Direction::Unstated))
        }
        Directions::Column(_, Vocabulary::Gephi) => ("Gephi edge list", Direction::Directed),
        _ => ("edge list", Direction::Directed),
    };
    let mut graph = Builder::named(format, direction);
    let name = |column: usize| match layout.heading(column) {
        Some(heading) => format!("the column {:?}", excerpt(heading)),
        None => format!("column {}", column + 1),
    };
    graph.cost_source = layout.cost.map(|column| match layout.directions {
        Directions::ReverseCost(reverse) => format!("{} and {}", name(column), name(reverse)),
        _ => name(column),
    });
    graph
}

/// Returns the direction that a comment declares, if it is one with which SNAP or KONECT starts a file.
fn declared_direction(comment: &Line) -> Option<Direction> {
    match words(comment) {
        ["#", "Undirected" | "undirected", "graph" | "graph:"] | ["%", "sym", _] => {
            Some(Direction::Undirected)
        }
        ["#", "Directed" | "directed", "graph" | "graph:"] | ["%", "asym", _] => {
            Some(Direction::Directed)
        }
        _ => None,
    }
}

/// Removes a comment such as `# by road` from the end of a row, if the row is an edge only without it.
///
/// # Errors
/// The row is a different edge with and without the comment.
fn without_trailing_comment(
    line: &Line,
    cells: Cells,
    splitter: &mut Splitter,
    layout: &Layout,
    dialect: &Dialect,
) -> Result<Cells, Error> {
    let before = line.before_remark().filter(|_| dialect.comments != Some(false));
    let Some((before, shortened)) = before.and_then(|text| Some((text, splitter.split(text)?)))
    else {
        return Ok(cells);
    };
    let comment = &line.text[before.len()..];
    let starts_with_word = comment[1..].trim_start().starts_with(char::is_alphabetic);
    match (layout.valid_edge(&cells), layout.valid_edge(&shortened)) {
        _ if dialect.comments == Some(true) => Ok(shortened),
        (Some(whole), Some(short)) if whole != short && starts_with_word => {
            Err(line.error_at(comment, Fault::AmbiguousComment))
        }
        (None, Some(_)) => Ok(shortened),
        // The comment follows a direction or a reverse cost.
        (Some(whole), Some(short)) if whole == short && cells.len() == shortened.len() => {
            Ok(shortened)
        }
        _ => Ok(cells),
    }
}
