//! A table with a row for each edge.

use compact_str::CompactString;
use indexmap::IndexSet;

use super::costs::Costs;
use super::layout::{Layout, is_comment};
use super::network::Names;
use super::{Error, Fault, Graph, MAX_EDGES, MAX_NODES};
use crate::error::excerpt;
use crate::text::Line;

pub(super) fn read(
    mut head: Vec<Line>,
    rest: impl Iterator<Item = Result<Line, Error>>,
) -> Result<Graph, Error> {
    // A spreadsheet may name its separator on a line of its own.
    let names_separator = |line: &Line| {
        line.text.trim().trim_matches('"').strip_prefix("sep=").is_some_and(|mark| mark.len() < 2)
    };
    head.drain(..usize::from(head.first().is_some_and(names_separator)));
    head.iter_mut().for_each(Line::drop_remark);
    let Layout { mut splitter, fields, ends: columns, cost, header, is_guessed, doubt } =
        Layout::of(&head)?;
    let guessed = head.iter().find(|line| is_guessed && line.number == header).cloned();
    let (mut names, mut ends) = (IndexSet::<CompactString, _>::default(), Vec::new());
    let mut costs = Costs::new(splitter.separator == b';');
    let needed = 1 + columns[0].max(columns[1]).max(cost.unwrap_or(0));

    for line in head.into_iter().map(Ok).chain(rest) {
        let mut line = line?;
        line.drop_remark();
        if line.number <= header || is_comment(&line) {
            continue;
        }
        let values = splitter.split(&line.text);
        if line.text.starts_with(['#', '%']) {
            if values.is_some_and(|values| (needed..=fields).contains(&values.len())) {
                return Err(line.error(Fault::AmbiguousComment));
            }
            continue;
        }
        line.require_text()?;
        let values = values.ok_or_else(|| line.error_at("\"", Fault::UnclosedQuote))?;
        if !(needed..=fields).contains(&values.len()) {
            return Err(
                line.error(Fault::WrongFieldCount { expected: fields, found: values.len() })
            );
        } else if columns.iter().any(|&column| values[column].is_empty()) {
            return Err(line.error(Fault::MissingName));
        }
        cost.map_or(Ok(()), |column| costs.push(&values[column], &line))?;
        ends.push(columns.map(|column| names.insert_full(values[column].as_str().into()).0 as u32));
        if names.len() > MAX_NODES || ends.len() > MAX_EDGES {
            return Err(line.error(Fault::TooLarge));
        }
    }

    // A header that names a node was an edge with a mistyped cost.
    if let Some(line) = guessed
        && let Some([from, to, cost]) = splitter.split(&line.text).as_deref()
        && (ends.is_empty() || names.contains(&**from) || names.contains(&**to))
    {
        return Err(line.error_at(cost, Fault::NotACost(excerpt(cost))));
    } else if ends.is_empty() {
        return Err(Fault::Empty.into());
    }
    let mut graph =
        Graph::new(Names::Listed(names), ends, cost.map(|_| costs.finish()).transpose()?)?;
    graph.doubt = doubt;
    Ok(graph)
}
