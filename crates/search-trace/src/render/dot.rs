//! Writes a trace as a Graphviz graph.

use std::collections::{BTreeMap, HashSet};

use search_core::{EventKind, Side};

use super::escape;
use crate::trace::Trace;

impl Trace {
    /// Returns the search tree in the DOT language, with one rank for each depth.
    ///
    /// States on the path are bold and have square corners. States that were never expanded are dashed.
    pub fn to_dot(&self) -> String {
        let cut = if self.is_truncated { " The recording was cut." } else { "" };
        let mut lines = vec![
            // A cluster keeps its label when Graphviz packs several graphs into one picture.
            "digraph search { nodesep=0.15; ranksep=0.3; subgraph cluster {".to_owned(),
            format!("  label={};", escape::dot(&format!("{}: {}{cut}", self.algorithm, self.summary))),
            "  graph [fontname=Helvetica, labelloc=t, peripheries=0];".into(),
            "  node [fontname=Helvetica, fontsize=12, shape=box, height=0.3, width=0.3, fillcolor=\"#dde4ee\"];".into(),
            "  edge [fontname=Helvetica, fontsize=10, color=\"#778088\", arrowsize=0.6];".into(),
        ];
        let expanded: HashSet<_> = self
            .steps
            .iter()
            .filter(|step| step.kind == EventKind::Expand)
            .map(|step| step.state)
            .collect();
        let on_path: HashSet<_> = self.path.iter().map(|entry| &entry.node).collect();
        let mut ranks: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        for (step, row) in self.placements().into_iter().flatten() {
            let style = match step.state {
                state if on_path.contains(&state) => {
                    "style=\"filled\", penwidth=2.5, fillcolor=\"#ffe29a\""
                }
                state if expanded.contains(&state) => "style=\"rounded,filled\"",
                _ => "style=\"rounded,dashed\"",
            };
            lines.push(format!(
                "  s{} [label={}, {style}];",
                step.state,
                escape::dot(self.text_of(step.state))
            ));
            ranks.entry(row).or_default().push(format!("s{};", step.state));
        }
        lines.extend(ranks.values().map(|rank| format!("  {{ rank=same; {} }}", rank.join(" "))));

        let path_moves: HashSet<_> =
            self.path.windows(2).map(|pair| (pair[0].node, pair[1].node)).collect();
        let mut drawn = HashSet::new();
        for step in self.steps.iter().filter(|step| step.places_state()) {
            let Some(parent) = step.parent else { continue };
            let (from, to) = if step.side == Side::Forward {
                (parent, step.state)
            } else {
                (step.state, parent)
            };
            if drawn.insert((from, to)) {
                let bold = if path_moves.contains(&(from, to)) {
                    ", penwidth=3, color=\"#a85f00\""
                } else {
                    ""
                };
                lines.push(format!(
                    "  s{from} -> s{to} [label={}{bold}];",
                    escape::dot(step.action.as_deref().unwrap_or_default())
                ));
            }
        }
        lines.join("\n") + "\n} }\n"
    }
}
