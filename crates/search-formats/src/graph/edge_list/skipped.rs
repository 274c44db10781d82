//! The lines of an edge list that were not read as edges.
//!
//! If a line names no node of the graph, it cannot be part of a route, so skipping it is safe. If it does name a node,
//! it may be a mistyped edge. This can only be checked when all the nodes are known.

use compact_str::CompactString;

use super::layout::Layout;
use crate::Place;
use crate::graph::fault::{Error, Fault};
use crate::graph::nodes::NodeNames;
use crate::text::{Cells, Line, is_numeric};

#[derive(Default)]
pub(super) struct Skipped {
    /// The rows above the first edge. Each is a title, a header in unknown words, or the size of the graph.
    pub titles: Vec<(Line, Cells)>,
    /// The first edge of a file without a header. It is not skipped, but it may really be the size of the graph.
    pub first_edge: Option<(Line, Cells)>,
    /// The line number and the first cell of each comment that has the form of an edge.
    comments: Vec<(usize, CompactString)>,
}

impl Skipped {
    /// Records a line that starts like a comment.
    ///
    /// # Errors
    /// The line has the form of an edge, and there is no space after its `#`.
    pub fn add_comment(
        &mut self,
        line: &Line,
        cells: &Cells,
        layout: &Layout,
    ) -> Result<(), Error> {
        if layout.valid_edge(cells).is_some() {
            let text = line.text.trim_start().trim_start_matches(['#', '%', '/']);
            if !text.starts_with([' ', '\t']) {
                return Err(line.error(Fault::AmbiguousComment));
            }
            self.comments.push((line.number, cells[0].clone()));
        }
        Ok(())
    }

    /// Checks that no skipped line could be an edge, and returns notes for the user. `rows` is the number of rows that
    /// were read as edges.
    pub fn check(
        &self,
        nodes: &NodeNames,
        rows: usize,
        layout: &Layout,
    ) -> Result<Vec<String>, Error> {
        let is_node = |name: &str| nodes.find(name).is_some();
        let names_node = |cells: &Cells| {
            layout.ends.iter().filter_map(|&column| cells.get(column)).any(|name| is_node(name))
        };
        if let Some(&(line, _)) = self.comments.iter().find(|(_, first)| is_node(first)) {
            return Err(Error::at(Place { line, column: 1 }, Fault::AmbiguousComment));
        }
        if let Some((line, cells)) = &layout.header
            && layout.header_could_be_edge
            && names_node(cells)
        {
            return Err(line.error(Fault::AmbiguousHeader));
        }

        let counts =
            Vec::from_iter(self.titles.iter().filter_map(|(_, cells)| integers(cells)).flatten());
        let counts_match = match counts[..] {
            [count] => count >= nodes.count() || count == rows,
            [node_count, edge_count] => node_count >= nodes.count() && edge_count == rows,
            _ => false,
        };
        let header_line = layout.header.as_ref().map_or(0, |(line, _)| line.number);
        let mut notes = Vec::new();
        for (line, cells) in self.titles.iter().filter(|(line, _)| line.number > header_line) {
            let has_only_integers = integers(cells).is_some();
            // The line may be an edge that was typed with another delimiter.
            let words = line.text.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
            let starts_with_node = cells.len() == 1 && words.take(2).any(is_node);
            let edge = layout.edge(cells);
            let has_numeric_cost = edge.is_some_and(|(_, cost)| cost.is_some_and(is_numeric));
            let role = if has_only_integers && counts_match {
                "the size of the graph"
            } else if rows == 0
                || has_only_integers
                || names_node(cells)
                || starts_with_node
                || has_numeric_cost
            {
                return Err(layout.not_an_edge(line, cells));
            } else if edge.is_some() {
                "a header for the columns from, to and cost"
            } else {
                "a title"
            };
            notes.push(format!("line {} is read as {role}", line.number));
        }
        if counts.is_empty() {
            notes.extend(self.note_on_first_edge(nodes, rows));
        }
        Ok(notes)
    }

    /// Returns a note if the first edge equals the numbers of nodes and edges in the rest of the file.
    fn note_on_first_edge(&self, nodes: &NodeNames, rows: usize) -> Option<String> {
        let (line, cells) = self.first_edge.as_ref()?;
        let (node_count, edge_count) = match integers(cells)?[..] {
            [node_count, edge_count] => (node_count, edge_count),
            [height, width, entries] if height == width => (height, entries),
            _ => return None,
        };
        // Reading the counts as an edge can add a node. It can add two if the nodes are numbered from 0.
        let added = 1 + usize::from(nodes.find("0").is_some());
        let remedy = if self.titles.is_empty() { "give --header" } else { "put \"# \" before it" };
        (edge_count == rows - 1 && nodes.count() <= node_count.saturating_add(added)).then(|| {
            format!(
                "line {} is read as an edge, but it equals the counts of nodes and edges; if it is not an edge, {remedy}",
                line.number
            )
        })
    }
}

fn integers(cells: &Cells) -> Option<Vec<usize>> {
    cells.iter().map(|cell| cell.parse().ok()).collect()
}
