//! What NetworkX's `write_edgelist` writes unless told otherwise: `a b {'weight': 4}`.

use super::costs::Costs;
use super::draft::Draft;
use super::edge_list::{headings, is_comment};
use super::format::Source;
use super::{Error, Fault, Graph};
use crate::text::{Line, Splitter, is_numeric};
use crate::{Column, Delimiter, Dialect, TextFault};
use search_formats::excerpt;

pub(super) fn fits<'a>(mut rows: impl Iterator<Item = &'a Line> + Clone) -> bool {
    rows.clone().next().is_some() && rows.all(|row| parts(row).is_some())
}

pub(super) fn read(
    mut lines: Source<'_>,
    sample: &[Line],
    dialect: &Dialect,
) -> Result<Graph, Error> {
    let rows = || sample.iter().filter(|line| !is_comment(line)).filter_map(parts);
    let follows_both = |delimiter: &Delimiter| {
        let mark = delimiter.mark();
        rows().all(|(ends, _)| {
            ends.trim_end_matches(' ').ends_with(mark) && ends.matches(mark).count() > 1
        })
    };
    let usual = Delimiter::USUAL.into_iter().find(follows_both).unwrap_or(Delimiter::SPACE);
    let mut splitter = Splitter::new(dialect.delimiter.unwrap_or(usual));
    let key = match &dialect.columns[..] {
        [] => Some(cost_key(rows().flat_map(|(_, inside)| attributes(inside)))?),
        [_, _] => None,
        [_, _, Column::Heading(key)] => Some(key.as_str()),
        _ => return Err(Fault::WrongColumns.into()),
    };

    let (mut draft, mut lacking) = (Draft::named("NetworkX edge list", Costs::default()), 0);
    while let Some(line) = lines.next_filled()? {
        let row = parts(&line).and_then(|(ends, inside)| Some((splitter.split(ends)?, inside)));
        match row.filter(|(ends, _)| ends.len() == 2) {
            Some((ends, inside))
                if !line.text.starts_with('#') || dialect.comments == Some(false) =>
            {
                line.require_text()?;
                let cost = attributes(inside).find(|attribute| Some(attribute.0) == key);
                lacking += usize::from(cost.is_none());
                // NetworkX too counts 1 for an edge that lacks the attribute.
                draft.add([&ends[0], &ends[1]], Some(cost.map_or("1", |cost| cost.1)), &line)?;
            }
            _ if is_comment(&line) => {}
            _ => return Err(line.error(Fault::BadNetworkX)),
        }
    }
    match (key.filter(|_| lacking < draft.edges()), dialect.columns.get(2)) {
        _ if draft.edges() == 0 => return Err(Fault::Empty.into()),
        (None, Some(column)) => {
            return Err(Fault::Text(TextFault::UnknownColumn(column.to_string())).into());
        }
        (None, None) => draft.costs = Costs::default(),
        (Some(key), _) => {
            let key = format!("{:?}", excerpt(key));
            let doubt = format!("{lacking} of the edges have no {key}, and cost 1");
            draft.origin.doubts.extend((lacking > 0).then_some(doubt));
            draft.origin.cost = Some(format!("the attribute {key}"));
        }
    }
    draft.finish()
}

/// What stands before the dictionary, and what is inside it.
fn parts(line: &Line) -> Option<(&str, &str)> {
    let text = line.text.trim_end_matches([' ', '\t', ',', ';', '"']).strip_suffix('}')?;
    let opening = text.find("{'").or_else(|| text.strip_suffix('{').map(str::len))?;
    let ends = &text[..opening];
    let ends = ends.strip_suffix('"').unwrap_or(ends);
    Some((
        ends.strip_prefix('"').filter(|rest| !rest.contains('"')).unwrap_or(ends),
        &text[opening + 1..],
    ))
}

/// The keys and the values of a Python dictionary.
fn attributes(inside: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut quote) = (0_usize, None);
    let is_between = move |mark: char| {
        match (quote, mark) {
            (None, '\'' | '"') => quote = Some(mark),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            _ => quote = quote.filter(|&quote| quote != mark),
        }
        mark == ',' && depth == 0 && quote.is_none()
    };
    inside.split(is_between).filter_map(|pair| pair.split_once(':')).map(|(key, value)| {
        // NumPy writes its numbers as `np.float64(0.5)`.
        let wrapped =
            value.trim().strip_prefix("np.").and_then(|call| call.split(['(', ')']).nth(1));
        (key.trim().trim_matches('\''), wrapped.unwrap_or(value).trim().trim_matches('\''))
    })
}

/// The attribute that is the cost: `weight`, as in NetworkX, or else the one that could be.
fn cost_key<'a>(attributes: impl Iterator<Item = (&'a str, &'a str)>) -> Result<&'a str, Fault> {
    let numeric = attributes
        .filter(|(key, value)| *key == "weight" || is_numeric(value) && !headings::is_label(key));
    let mut keys: Vec<_> = numeric.map(|(key, _)| key).collect();
    keys.sort_unstable();
    keys.dedup();
    match keys[..] {
        [key] => Ok(key),
        _ if keys.is_empty() || keys.contains(&"weight") => Ok("weight"),
        _ => Err(Fault::AmbiguousCostColumn),
    }
}
