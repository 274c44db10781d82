//! Traces as one page that needs nothing else. Its script and style are the files in `page/`.

use indexmap::IndexSet;
use search_core::kernel::Order;
use serde_json::json;

use super::escape;
use crate::trace::Trace;

const SCRIPT: &str = concat!(
    include_str!("../../page/replay.js"),
    include_str!("../../page/words.js"),
    include_str!("../../page/picture.js"),
    include_str!("../../page/graph.js"),
    include_str!("../../page/terrain.js"),
    include_str!("../../page/lane.js"),
    include_str!("../../page/player.js"),
);

/// A self-contained HTML page that plays a trace step by step, or races several side by side.
pub fn page(title: &str, traces: &[Trace]) -> String {
    let data = escape::script(&array(traces.iter().map(lane)));
    let player = include_str!("../../page/player.html");
    let body = format!(
        "{player}<script type=\"application/json\" id=\"traces\">{data}</script>\n<script>\n{SCRIPT}</script>"
    );
    document(title, include_str!("../../page/player.css"), &body)
}

/// A page with the shared style, whose policy forbids it the network.
pub(crate) fn document(title: &str, style: &str, body: &str) -> String {
    const POLICY: &str =
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
    let (title, base) = (escape::html(title), include_str!("../../page/base.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{base}{style}</style>\n\
         <h1>{title}</h1>\n{body}\n</html>\n"
    )
}

/// A trace as `page/replay.js` reads it. Steps are rows and cells are shared, to keep it small.
fn lane(trace: &Trace) -> String {
    let mut cells = IndexSet::new();
    let states = trace.states.iter().zip(trace.placements()).map(|(state, placement)| {
        let picture = state.picture.as_ref().map(|picture| {
            let ids: Vec<_> = picture.cells.iter().map(|cell| cells.insert_full(cell).0).collect();
            json!([picture.columns, ids, picture.links])
        });
        json!([state.text, placement.map(|(_, row)| row), picture])
    });
    let states = array(states);
    let steps = trace.steps.iter().map(|step| {
        json!([
            step.kind.to_string(),
            step.side as u8,
            step.state,
            step.parent,
            step.action,
            step.depth,
            step.cost,
            step.estimate,
            step.priority,
            step.removed,
            step.inserted,
        ])
    });
    let priority = match trace.order() {
        Order::Priority(formula) | Order::Layers(formula) => formula,
        _ => "",
    };
    let lines = trace.profile.iter().flat_map(|profile| profile.pseudocode);
    let pseudocode = lines.map(|(line, kinds)| {
        Vec::from_iter(
            [line.replace("{priority}", priority)]
                .into_iter()
                .chain(kinds.iter().map(ToString::to_string)),
        )
    });
    let rest = json!({
        "algorithm": trace.algorithm,
        "frontierName": trace.frontier_name(),
        "isLayered": matches!(trace.order(), Order::Layers(_)),
        "isInformed": trace.profile.is_some_and(|profile| profile.is_informed),
        "pseudocode": Vec::from_iter(pseudocode),
        "cells": cells.iter().map(|(label, tone, colour)| json!([label, format!("{tone:?}").to_lowercase(), colour.map(|colour| [colour.0, colour.1, colour.2])])).collect::<Vec<_>>(),
        "map": trace.backdrop.as_ref().map(|map| {
            let runs: Vec<_> = map.runs.iter().flat_map(|&(tone, length)| [tone as usize, length]).collect();
            json!({ "window": map.window, "runs": runs, "places": map.places })
        }),
        "path": trace.path,
        "summary": trace.summary,
        "isCut": trace.is_truncated,
    });
    format!(r#"{{"states":{states},"steps":{},{}"#, array(steps), &rest.to_string()[1..])
}

/// A long array, written an item at a time: as one `Value` it would take many times the memory.
fn array(items: impl Iterator<Item: ToString>) -> String {
    format!("[{}]", Vec::from_iter(items.map(|item| item.to_string())).join(","))
}
