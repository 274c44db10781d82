//! The lines of an edge list that were not read as edges.
//!
//! A line that names no node of the graph could be on no route, so nothing is lost with it. One that
//! does is in doubt, and that can be known only when all the nodes are.

use compact_str::CompactString;

use super::layout::Layout;
use crate::Place;
use crate::graph::draft::Draft;
use crate::graph::{Error, Fault};
use crate::text::{Cells, Line};

#[derive(Default)]
pub(super) struct Passed {
    /// The rows above the first edge: a title, a header that is not known, or the graph's size.
    titles: Vec<(Line, Cells)>,
    /// The comments that have the form of an edge, by their line and their first cell.
    comments: Vec<(usize, CompactString)>,
    first_edge: Option<(Line, Cells)>,
}

impl Passed {
    pub fn titles(&self) -> usize {
        self.titles.len()
    }

    pub fn title(&mut self, line: Line, cells: Cells) {
        self.titles.push((line, cells));
    }

    pub fn first_edge(&mut self, line: Line, cells: Cells) {
        self.first_edge = Some((line, cells));
    }

    /// # Errors
    /// It has the form of an edge, and no space after its mark.
    pub fn comment(&mut self, line: Line, cells: &Cells, layout: &Layout) -> Result<(), Error> {
        if layout.sound_edge(cells).is_some() {
            if !line.text.trim_start().trim_start_matches(['#', '%', '/']).starts_with([' ', '\t'])
            {
                return Err(line.error(Fault::AmbiguousComment));
            }
            self.comments.push((line.number, cells[0].clone()));
        }
        Ok(())
    }

    /// Makes sure that no edge was passed over, and returns what the user should be told.
    pub fn vouch(&self, draft: &mut Draft, layout: &Layout) -> Result<Vec<String>, Error> {
        let (edges, nodes) = (draft.edges(), draft.nodes()?);
        let is_node = |name: &CompactString| nodes.find(name).is_some();
        let names_node =
            |cells: &Cells| layout.ends.iter().filter_map(|&at| cells.get(at)).any(is_node);
        if let Some(&(line, _)) = self.comments.iter().find(|(_, first)| is_node(first)) {
            return Err(Error::at(Place { line, column: 1 }, Fault::AmbiguousComment));
        } else if let Some((line, cells)) = layout.header.as_ref().filter(|_| layout.could_be_edge)
            && names_node(cells)
        {
            return Err(line.error(Fault::AmbiguousHeader));
        }

        let mut notes = Vec::new();
        let top = layout.header.as_ref().map_or(0, |(line, _)| line.number);
        let counts: Vec<usize> =
            self.titles.iter().filter_map(|(_, cells)| numbers(cells)).flatten().collect();
        let is_size = match counts[..] {
            [count] => count >= nodes.len() || count == edges,
            [node_count, edge_count] => node_count >= nodes.len() && edge_count == edges,
            _ => false,
        };
        for (line, cells) in self.titles.iter().filter(|(line, _)| line.number > top) {
            let is_counts = numbers(cells).is_some();
            // An edge may also have been typed with another delimiter.
            let mut words =
                line.text.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).take(2);
            let begins_with_node = cells.len() == 1 && words.any(|word| nodes.find(word).is_some());
            let role = match layout.edge(cells) {
                _ if is_counts && is_size => "the size of the graph",
                _ if edges == 0 || is_counts || names_node(cells) || begins_with_node => {
                    return Err(layout.misfit(line, cells));
                }
                Some((_, Some(cost))) if crate::text::is_numeric(cost) => {
                    return Err(layout.misfit(line, cells));
                }
                Some(_) => "a header of from, to and cost",
                None => "a title",
            };
            notes.push(format!("line {} is taken for {role}", line.number));
        }
        // Read as an edge, the count of edges adds a node, and so does that of nodes numbered from 0.
        let added = 1 + usize::from(nodes.find("0").is_some());
        let is_size = |node_count: usize, edge_count| {
            edge_count == edges - 1 && nodes.len() <= node_count.saturating_add(added)
        };
        if let Some((line, cells)) = self.first_edge.as_ref().filter(|_| counts.is_empty())
            && match numbers(cells).as_deref() {
                Some(&[node_count, edge_count]) => is_size(node_count, edge_count),
                Some(&[rows, columns, entries]) => rows == columns && is_size(rows, entries),
                _ => false,
            }
        {
            let remedy =
                if self.titles.is_empty() { "give --header" } else { "put \"# \" before it" };
            notes.push(format!(
                "line {} is taken for an edge, but it equals the counts of nodes and edges; if that is what it is, {remedy}",
                line.number
            ));
        }
        if edges == 0 { Err(Fault::Empty.into()) } else { Ok(notes) }
    }
}

fn numbers(cells: &Cells) -> Option<Vec<usize>> {
    cells.iter().map(|cell| cell.parse().ok()).collect()
}
