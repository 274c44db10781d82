//! A trace as the data of one lane of a page. `page/data.js` has its types, and reads it.

use indexmap::IndexSet;
use search_core::EventKind;
use search_core::kernel::{Keeps, Order};
use serde_json::{Value, json};

use crate::packed::Packed;
use crate::picture::{Colour, Tone};
use crate::trace::{Scene, Trace};

pub(super) fn data(trace: &Trace) -> String {
    // A page that plays the wave needs no steps, and few states.
    let is_wave = matches!(trace.scene, Scene::Map(_, Some(_)));
    let mut kept = vec![!is_wave; trace.states.len()];
    let legs = trace.path.iter().flat_map(|leg| [&leg.node, &leg.state]);
    legs.chain(&trace.starts).chain(&trace.goals).for_each(|&state| kept[state] = true);

    let (mut cells, mut parts) = (IndexSet::new(), IndexSet::new());
    let states = trace.states.iter().zip(trace.placements()).zip(kept);
    let states = array(states.map(|((state, placement), is_kept)| {
        let picture = state.picture.as_ref().map(|picture| {
            let cells = Vec::from_iter(picture.cells.iter().map(|cell| cells.insert_full(cell).0));
            let parts = Vec::from_iter(picture.parts.iter().map(|part| parts.insert_full(part).0));
            json!([picture.columns, cells, picture.links, parts])
        });
        let row = placement.map(|(_, row)| row);
        if is_kept { json!([state.text, row, picture, state.place]) } else { json!(0) }
    }));
    let (steps, texts) = if is_wave { Default::default() } else { steps(trace) };

    let (order, formula) = match trace.order() {
        Order::Queue => ("queue", ""),
        Order::Stack => ("stack", ""),
        Order::Priority(formula) => ("priority", formula),
        Order::Layers(formula) => ("layers", formula),
        _ => ("other", ""),
    };
    let lines = trace.profile.map_or(&[][..], |profile| profile.pseudocode);
    let pseudocode = lines.iter().map(|(line, kinds)| {
        json!([
            line.replace("{priority}", formula),
            Vec::from_iter(kinds.iter().map(ToString::to_string))
        ])
    });
    let rest = json!({
        "algorithm": trace.algorithm, "order": order, "formula": formula, "frontierName": trace.frontier_name(),
        "isInformed": trace.profile.is_some_and(|profile| profile.is_informed),
        "keepsVisited": trace.profile.is_none_or(|profile| profile.keeps == Keeps::Visited),
        "deepens": lines.iter().any(|line| line.1.contains(&EventKind::Deepen))
            || trace.steps.iter().any(|step| step.kind == EventKind::Deepen),
        "pseudocode": Vec::from_iter(pseudocode),
        "cells": Vec::from_iter(cells.iter().map(|(label, tone, colour)| look(label, *tone, *colour))),
        "parts": Vec::from_iter(parts.iter().map(|part| json!([part.shape, part.area, look(&part.label, part.tone, part.colour)]))),
        "steps": steps.as_str(), "texts": Vec::from_iter(texts), "scene": scene(&trace.scene),
        "starts": trace.starts, "goals": trace.goals,
        "path": Vec::from_iter(trace.path.iter().map(|leg| json!([leg.node, leg.state, leg.action]))),
        "status": trace.status.to_string(), "summary": trace.summary, "isCut": trace.is_page_truncated(),
        "answer": trace.answer, "events": trace.events, "expanded": trace.stats.expanded, "generated": trace.stats.generated,
    });
    format!(r#"{{"states":{states},{}"#, &rest.to_string()[1..])
}

fn look(label: &str, tone: Tone, colour: Option<Colour>) -> Value {
    let colour = colour.map(|Colour(red, green, blue)| [red, green, blue]);
    json!([label, format!("{tone:?}").to_lowercase(), colour])
}

/// Each step's fields in turn, and the texts that they refer to.
fn steps(trace: &Trace) -> (Packed, IndexSet<String>) {
    let (mut packed, mut texts) = (Packed::default(), IndexSet::new());
    let mut text = |text: Option<&String>| {
        text.map(|text| {
            texts.get_index_of(text).unwrap_or_else(|| texts.insert_full(text.clone()).0)
        })
    };
    for step in &trace.steps {
        let (kind, side) = (text(Some(&step.kind.to_string())), Some(step.side as usize));
        let [action, g, h, f] = [
            step.action.as_ref(),
            Some(&step.cost),
            step.estimate.as_ref(),
            step.priority.as_ref(),
        ]
        .map(&mut text);
        let (state, depth, refused) =
            (Some(step.state), Some(step.depth as usize), Some(step.refused.len()));
        let fields = [
            kind,
            side,
            state,
            step.parent,
            action,
            depth,
            g,
            h,
            f,
            step.removed,
            step.inserted,
            refused,
        ];
        let refused = step.refused.iter().flat_map(|refused| {
            [text(Some(&refused.action)), refused.state, text(Some(&refused.reason))]
        });
        fields.into_iter().chain(refused).for_each(|field| packed.push_optional(field));
    }
    (packed, texts)
}

fn scene(scene: &Scene) -> Value {
    match scene {
        Scene::Tree => json!({}),
        Scene::Graph(nodes, edges) => json!({ "graph": { "nodes": nodes, "edges": edges } }),
        Scene::Map(backdrop, wave) => {
            let mut runs = Packed::default();
            let fields =
                backdrop.runs.iter().flat_map(|&(tone, length)| [tone as u64, length as u64]);
            fields.for_each(|field| runs.push(field));
            json!({
                "map": { "window": backdrop.window, "runs": runs.as_str() },
                "wave": wave.as_ref().map(|wave| wave.turns.as_str()),
            })
        }
    }
}

/// A long array, written an item at a time: as one `Value` it would take many times the memory.
pub(super) fn array(items: impl Iterator<Item: ToString>) -> String {
    format!("[{}]", Vec::from_iter(items.map(|item| item.to_string())).join(","))
}
