//! The edge lists that NetworkX writes: `a b {'weight': 4}`.
//!
//! NetworkX does not quote names, and writes a tuple as Python prints it. So a line may be `(0, 0) (0, 1) {}`. It does
//! not record whether the graph is directed.

use super::attributes::{CostAttribute, EdgeCost};
use super::builder::{Builder, Travel};
use super::fault::{Error, Fault};
use super::file::{Direction, GraphFile};
use super::syntax::{Source, is_comment};
use crate::text::{Cells, Line, Splitter, tidy};
use crate::{Delimiter, Dialect};

/// Returns whether every row ends with a dictionary, or starts with two tuples.
pub(super) fn has_signature(sample: &[Line]) -> bool {
    let mut rows = sample.iter().filter(|line| !is_comment(line)).peekable();
    rows.peek().is_some()
        && rows.all(|row| split_dictionary(row).is_some() || split_tuples(&row.text).is_some())
}

pub(super) fn read(
    mut lines: Source<'_>,
    sample: &[Line],
    dialect: &Dialect,
) -> Result<GraphFile, Error> {
    let mut splitter = Splitter::new(dialect.delimiter.unwrap_or_else(|| delimiter(sample)));
    let mut attribute = CostAttribute::new(dialect)?;
    let mut graph = Builder::named("NetworkX edge list", Direction::Unstated);
    // A list of tuples without dictionaries has a weight on every line or on none.
    let mut first_has_weight = None;
    while let Some(line) = lines.next_filled()? {
        let is_commented_out = line.text.starts_with('#') && dialect.comments != Some(false);
        let mut cost = EdgeCost::default();
        let ends = if is_commented_out {
            None
        } else if let Some((ends, dictionary)) = split_dictionary(&line) {
            entries(dictionary).for_each(|(key, value)| attribute.observe(&mut cost, key, value));
            split_ends(ends, &mut splitter)
        } else if let Some((ends, weight)) = split_tuples(&line.text) {
            attribute.observe(&mut cost, "weight", weight);
            let has_weight = !weight.is_empty();
            (*first_has_weight.get_or_insert(has_weight) == has_weight)
                .then(|| ends.map(tidy).into())
        } else {
            None
        };
        match ends.as_deref() {
            Some([from, to]) => {
                line.require_text()?;
                attribute.add_edge(&mut graph, [from, to], &cost, Travel::Forward, &line)?;
            }
            _ if is_comment(&line) => {}
            _ => return Err(line.error(Fault::BadNetworkX)),
        }
    }
    attribute.finish(graph)
}

/// Returns the delimiter, which NetworkX also writes between the second node and the dictionary.
fn delimiter(sample: &[Line]) -> Delimiter {
    let rows = || sample.iter().filter(|line| !is_comment(line)).filter_map(split_dictionary);
    let follows_both_nodes = |delimiter: &Delimiter| {
        let mark = delimiter.mark();
        rows().all(|(ends, _)| {
            ends.trim_end_matches(' ').ends_with(mark) && ends.matches(mark).count() > 1
        })
    };
    Delimiter::USUAL.into_iter().find(follows_both_nodes).unwrap_or(Delimiter::SPACE)
}

/// Splits a line into the text before its dictionary and the contents of the dictionary. Removes the quotes that a
/// spreadsheet puts around the dictionary or the whole line.
fn split_dictionary(line: &Line) -> Option<(&str, &str)> {
    let text = line.text.trim_end_matches([' ', '\t', ',', ';', '"']).strip_suffix('}')?;
    let opening = [text.find("{'"), text.find("{\"")].into_iter().flatten().min();
    let opening = opening.or_else(|| text.strip_suffix('{').map(str::len))?;
    let ends = &text[..opening];
    let ends = ends.strip_suffix('"').unwrap_or(ends);
    let ends = ends.strip_prefix('"').filter(|rest| !rest.contains('"')).unwrap_or(ends);
    Some((ends, &text[opening + 1..]))
}

/// Splits the text before a dictionary into names, of which any may be a tuple.
fn split_ends(text: &str, splitter: &mut Splitter) -> Option<Cells> {
    if !text.contains('(') || text.contains('"') {
        return splitter.split(text);
    }
    let delimiter = splitter.delimiter.mark();
    let names = split_outside_brackets(text, move |letter| letter == delimiter, false).map(tidy);
    let names = Cells::from_iter(names.filter(|name| !name.is_empty()));
    // A name may contain an unmatched bracket.
    if names.len() == 2 { Some(names) } else { splitter.split(text) }
}

/// Splits a line such as `(0, 0) (0, 1) 2.5` into its two tuples and its weight, which may be empty.
fn split_tuples(text: &str) -> Option<([&str; 2], &str)> {
    let is_delimiter = |letter| " \t,;|".contains(letter);
    let is_tuple = |part: &&str| part.starts_with('(') && part.ends_with(')') && part.contains(',');
    let mut parts =
        split_outside_brackets(text, is_delimiter, true).filter(|part| !part.is_empty());
    let ends = [parts.next().filter(is_tuple)?, parts.next().filter(is_tuple)?];
    let weight = parts.next().unwrap_or_default();
    parts.next().is_none().then_some((ends, weight))
}

/// Returns the keys and values of a Python dictionary.
fn entries(dictionary: &str) -> impl Iterator<Item = (&str, &str)> {
    split_outside_brackets(dictionary, |letter| letter == ',', true).filter_map(|entry| {
        let mut parts = split_outside_brackets(entry, |letter| letter == ':', true).map(str::trim);
        let (key, value) = (parts.next()?, parts.next()?);
        // NumPy prints its numbers as `np.float64(0.5)`.
        let unwrapped = value.strip_prefix("np.").and_then(|call| call.split(['(', ')']).nth(1));
        let quotes = ['\'', '"'];
        Some((key.trim_matches(quotes), unwrapped.unwrap_or(value).trim_matches(quotes)))
    })
}

/// Splits Python source text at the delimiters that are outside all brackets. If `has_strings` is true, delimiters and
/// brackets inside string literals do not count.
fn split_outside_brackets(
    text: &str,
    is_delimiter: impl Fn(char) -> bool,
    has_strings: bool,
) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    text.split(move |letter: char| {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (None, '\'' | '"') if has_strings => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) => return depth == 0 && is_delimiter(letter),
            (Some(_), '\\') => is_escaped = true,
            (Some(opening), _) => quote = quote.filter(|_| opening != letter),
        }
        false
    })
}
