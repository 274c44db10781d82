//! Gephi's edge table, whose column `Type` says of each edge whether it is directed.

use super::layout::Layout;
use super::sample::Sample;
use crate::TextFault;
use crate::graph::{Error, Fault};
use crate::text::{Cells, Line};
use search_formats::excerpt;

/// The column of directions, if there is one. It is known by its values, since in other files `type` is a label.
pub(super) struct Directions(Option<usize>);

impl Directions {
    pub fn of(sample: &Sample, layout: &Layout, is_gephi: bool) -> Result<Self, Fault> {
        let headings = layout.header.as_ref().map_or(&[][..], |(_, headings)| headings);
        let has_directions = |&column: &usize| {
            let mut cells = sample.rows.iter().filter_map(|(_, cells)| cells.get(column));
            !layout.ends.contains(&column) && cells.any(|cell| direction(cell).is_some())
        };
        let typed =
            || headings.iter().position(|heading| is_gephi && heading.eq_ignore_ascii_case("type"));
        let column = (0..headings.len()).find(has_directions).or_else(typed);
        match column {
            None if is_gephi => Err(TextFault::UnknownColumn("\"Type\"".into()).into()),
            _ => Ok(Self(column)),
        }
    }

    pub fn is_gephi(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_two_way(&self, cells: &Cells, line: &Line) -> Result<bool, Error> {
        let Some(column) = self.0 else { return Ok(false) };
        let cell = cells.get(column).map_or("", |cell| cell);
        direction(cell).ok_or_else(|| line.error_at(cell, Fault::NotADirection(excerpt(cell))))
    }
}

/// Whether an edge of this type goes both ways.
fn direction(cell: &str) -> Option<bool> {
    let is = |word: &str| cell.eq_ignore_ascii_case(word);
    (is("directed") || is("undirected")).then(|| is("undirected"))
}
