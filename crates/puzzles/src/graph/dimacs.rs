//! The formats of the DIMACS Implementation Challenges: `.gr` for routes, and `.col` for colouring.

use super::draft::{Draft, count, words};
use super::format::Source;
use super::{Error, Fault, Graph, MAX_EDGES, MAX_NODES, edge_list};
use crate::text::Line;

pub(super) fn is_comment(line: &Line) -> bool {
    let rest = line.text.trim_start_matches([' ', '\t', '"']).strip_prefix(['c', 'C']);
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub(super) fn is_header(line: &Line) -> bool {
    matches!(words(line), ["p" | "P", "sp" | "SP" | "edge" | "edges" | "col", _, size, ""] if !size.is_empty())
}

pub(super) fn read(mut lines: Source<'_>) -> Result<Graph, Error> {
    // Before the header come comments, or a title.
    let header = loop {
        match lines.next_filled()?.ok_or(Fault::BadDimacs)? {
            line if is_header(&line) => break line,
            line if matches!(words(&line), ["a" | "e", from, ..] if crate::text::is_whole(from)) => {
                return Err(line.error(Fault::BadDimacs));
            }
            _ => {}
        }
    };
    let [_, kind, nodes, edges, _] = words(&header);
    let mut draft = Draft::numbered("DIMACS", count(nodes, MAX_NODES, &header, Fault::BadDimacs)?);
    let expected = count(edges, MAX_EDGES, &header, Fault::BadDimacs)?;
    let has_arcs = kind.eq_ignore_ascii_case("sp");
    draft.is_undirected = !has_arcs;
    if has_arcs {
        draft.costs.expect();
    }

    while let Some(line) = lines.next_filled()? {
        let is_first = draft.edges() == 0;
        match (has_arcs, words(&line)) {
            (true, ["a" | "A", from, to, cost, ""]) if !cost.is_empty() => {
                draft.add([from, to], Some(cost), &line)?;
            }
            (false, ["e" | "E", from, to, cost, ""])
                if is_first || cost.is_empty() != draft.costs.is_expected() =>
            {
                draft.add([from, to], Some(cost).filter(|cost| !cost.is_empty()), &line)?;
            }
            (_, [first, ..]) if first.starts_with(['c', 'C']) || edge_list::is_comment(&line) => {}
            _ => return Err(line.error(Fault::BadDimacs)),
        }
    }
    // Published colouring problems differ on whether an edge counts once or from both ends.
    let found = draft.edges();
    if found != expected && (has_arcs || 2 * found != expected && found != 2 * expected) {
        return Err(header.error(Fault::WrongArcCount { expected, found }));
    }
    draft.finish()
}
