//! The formats of the DIMACS Implementation Challenges.
//!
//! A problem line `p KIND NODES EDGES` says what the other lines mean. Each other line starts with a letter that gives
//! its type.

use super::builder::{Builder, Travel};
use super::fault::{Error, Fault, MAX_EDGES, MAX_NODES};
use super::file::{Direction, GraphFile};
use super::syntax::{self, Source, declared_count, is_one_of, words};
use crate::text::{Line, counted, is_whole};

const PROBLEM_LINE: Fault =
    Fault::BadDimacs("a line such as `p sp NODES ARCS` or `p edge NODES EDGES` before the edges");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Problem {
    ShortestPaths,
    Colouring,
    MaximumFlow,
    MinimumCostFlow,
}

impl Problem {
    /// Returns the problem that `line` declares, if it is a problem line.
    fn of(line: &Line) -> Option<Self> {
        let ["p" | "P", kind, _, edges, ""] = words(line) else { return None };
        match &*kind.to_ascii_lowercase() {
            _ if edges.is_empty() => None,
            "sp" => Some(Self::ShortestPaths),
            "edge" | "edges" | "col" => Some(Self::Colouring),
            "max" => Some(Self::MaximumFlow),
            "min" => Some(Self::MinimumCostFlow),
            _ => None,
        }
    }

    /// Returns the error for a line that is not valid for this problem.
    fn malformed(self) -> Fault {
        Fault::BadDimacs(match self {
            Self::ShortestPaths => "`a FROM TO COST`",
            Self::Colouring => "`e FROM TO`, with a cost on every edge or on none,",
            Self::MaximumFlow => "`a FROM TO CAPACITY`",
            Self::MinimumCostFlow => "`a FROM TO MINIMUM CAPACITY COST`",
        })
    }
}

pub(super) fn is_comment(line: &Line) -> bool {
    let rest = line.text.trim_start_matches([' ', '\t', '"']).strip_prefix(['c', 'C']);
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub(super) fn is_problem_line(line: &Line) -> bool {
    Problem::of(line).is_some()
}

pub(super) fn read(mut lines: Source<'_>) -> Result<GraphFile, Error> {
    // Comments or a title may come before the problem line, but edges may not.
    let (header, problem) = loop {
        let line = lines.next_filled()?.ok_or(PROBLEM_LINE)?;
        if let Some(problem) = Problem::of(&line) {
            break (line, problem);
        } else if matches!(words(&line), ["a" | "A" | "e" | "E", from] if is_whole(from)) {
            return Err(line.error(PROBLEM_LINE));
        }
    };
    let [_, _, nodes, edges] = words(&header);
    let nodes = declared_count(nodes, MAX_NODES, &header, PROBLEM_LINE)?;
    let expected = declared_count(edges, MAX_EDGES, &header, PROBLEM_LINE)?;
    let is_colouring = problem == Problem::Colouring;
    let direction = if is_colouring { Direction::Undirected } else { Direction::Directed };
    let mut graph = Builder::numbered("DIMACS", direction, nodes);
    match problem {
        Problem::ShortestPaths => graph.costs.set_weighted(),
        Problem::Colouring => {}
        Problem::MaximumFlow => {
            graph.notes.push("capacities are not costs, so every arc costs 1".into())
        }
        Problem::MinimumCostFlow => {
            graph.notes.push("the capacities of the arcs are ignored".into())
        }
    }

    let mut node_lines = 0;
    while let Some(line) = lines.next_filled()? {
        let [kind, from, to, first, second, third, excess] = words(&line);
        let cost =
            match (problem, kind, [first, second, third, excess].map(|word| !word.is_empty())) {
                (Problem::ShortestPaths, "a" | "A", [true, false, ..]) => Some(first),
                (Problem::MaximumFlow, "a" | "A", [true, false, ..]) => None,
                (Problem::MinimumCostFlow, "a" | "A", [.., true, false]) => Some(third),
                (Problem::Colouring, "e" | "E", [has_cost, false, ..])
                    if graph.edge_count() == 0 || has_cost == graph.costs.is_weighted() =>
                {
                    has_cost.then_some(first)
                }
                // A node line gives a node a weight or a supply, or marks it as a source or a sink. It is not an edge.
                (_, "n" | "N", [false, ..]) => {
                    graph.nodes()?.index(from).map_err(|fault| line.error_at(from, fault))?;
                    node_lines += 1;
                    continue;
                }
                // These optional lines hold a title, or the geometry and parameters from which the graph was generated.
                _ if is_one_of(kind, &["t", "d", "v", "x"]) => continue,
                _ if kind.starts_with(['c', 'C']) || syntax::is_comment(&line) => continue,
                _ => return Err(line.error(problem.malformed())),
            };
        graph.add([from, to], cost, Travel::Forward, &line)?;
    }
    if node_lines > 0 {
        let lines = counted(node_lines, "`n` line");
        graph
            .notes
            .push(format!("{lines} ignored, because the values of nodes do not affect a route"));
    }

    // Published colouring problems disagree on whether an edge is counted once, or once from each end.
    let found = graph.edge_count();
    let is_counted_twice = is_colouring && (2 * found == expected || found == 2 * expected);
    if found != expected && !is_counted_twice {
        return Err(header.error(Fault::WrongArcCount { expected, found }));
    }
    graph.finish()
}
