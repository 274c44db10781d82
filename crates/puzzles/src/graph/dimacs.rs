//! The `.gr` format of the 9th DIMACS Implementation Challenge.

use super::costs::Costs;
use super::network::{Names, numbered};
use super::{Error, Fault, Graph, MAX_EDGES, MAX_NODES, layout};
use crate::text::Line;

fn words(line: &Line) -> impl Iterator<Item = &str> {
    line.text.split_whitespace()
}

/// The words of a line that has four.
fn four_words(line: &Line) -> Option<[&str; 4]> {
    let mut words = words(line);
    Some([words.next()?, words.next()?, words.next()?, words.next()?])
        .filter(|_| words.next().is_none())
}

pub(super) fn is_comment(line: &Line) -> bool {
    matches!(words(line).next(), Some("c" | "C"))
}

pub(super) fn is_header(line: &Line) -> bool {
    matches!(four_words(line), Some(["p" | "P", "sp" | "SP", ..]))
}

/// `before` is what came before the `header`: comments, or a title.
pub(super) fn read(
    before: &[Line],
    header: &Line,
    lines: impl Iterator<Item = Result<Line, Error>>,
) -> Result<Graph, Error> {
    if let Some(arc) = before.iter().find(|line| matches!(four_words(line), Some(["a", ..]))) {
        return Err(arc.error(Fault::BadDimacs));
    }
    let count = |text: &str, most: usize| match text.parse() {
        Ok(count) if count <= most => Ok(count),
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(header.error_at(text, Fault::TooLarge))
        }
        _ => Err(header.error_at(text, Fault::BadDimacs)),
    };
    let [_, _, nodes, arcs] = four_words(header).unwrap_or_default();
    let (nodes, expected) = (count(nodes, MAX_NODES)?, count(arcs, MAX_EDGES)?);

    let (mut ends, mut costs, mut found) = (Vec::new(), Costs::new(false), 0);
    for line in lines {
        let line = line?;
        match four_words(&line) {
            Some(["a" | "A", from, to, cost]) => {
                found += 1;
                if found <= expected {
                    let node = |name| numbered(name, nodes).map_err(|fault| line.error(fault));
                    ends.push([node(from)?, node(to)?]);
                    costs.push(cost, &line)?;
                }
            }
            _ if is_comment(&line) || layout::is_comment(&line) => {}
            _ => return Err(line.error(Fault::BadDimacs)),
        }
    }
    if found != expected {
        return Err(header.error(Fault::WrongArcCount { expected, found }));
    }
    Graph::new(Names::Numbers(nodes), ends, Some(costs.finish()?))
}
