//! A trace as JSON Lines. `docs/tracing.md` describes the format.

use search_core::Side;
use serde_json::json;

use super::object::{Field, Object};
use crate::trace::{Step, Trace};

/// Fields and kinds of event may be added without changing this.
const VERSION: u32 = 1;

impl Trace {
    /// One JSON object a line: each event, then an `end` event that gives the outcome.
    pub fn to_json_lines(&self) -> String {
        // There may be half a million events, so each is written out directly, and each state only once.
        let text = |text: Option<&str>| Field::Value(text.into()).to_string();
        let states = Vec::from_iter(self.states.iter().map(|state| text(Some(&state.text))));
        let algorithm = text(Some(&self.algorithm));
        let events = self.steps.iter().map(|step| {
            let Step { kind, depth, .. } = step;
            let (state, parent) = (&states[step.state], step.parent.map_or("null", |parent| &states[parent]));
            let (action, side) = (text(step.action.as_deref()), if step.side == Side::Forward { "forward" } else { "backward" });
            let shown = [Some(&*step.cost), step.estimate.as_deref(), step.priority.as_deref()];
            let numbers = step.numbers.as_ref().map(|numbers| numbers.each_ref().map(Option::as_deref));
            let [g, h, f] = numbers.unwrap_or(shown).map(Field::number);
            let texts = numbers.map_or(String::new(), |_| {
                let [g, h, f] = shown.map(text);
                format!(",\"g_text\":{g},\"h_text\":{h},\"f_text\":{f}")
            });
            let refusals = step.refused.iter().map(|refused| {
                let fields = json!({
                    "version": VERSION, "algorithm": self.algorithm, "event": "refuse",
                    "state": refused.state.map(|state| self.text_of(state)), "parent": self.text_of(step.state),
                    "action": refused.action, "side": side, "depth": depth + 1, "g": null, "h": null, "f": null,
                    "reason": refused.reason,
                });
                format!("{}\n", Object::default().with(fields))
            });
            format!(
                "{{\"version\":{VERSION},\"algorithm\":{algorithm},\"event\":\"{kind}\",\"state\":{state},\"parent\":{parent},\
                 \"action\":{action},\"side\":\"{side}\",\"depth\":{depth},\"g\":{g},\"h\":{h},\"f\":{f}{texts}}}\n"
            ) + &String::from_iter(refusals)
        });
        let path: Option<Vec<_>> = (!self.is_truncated || !self.path.is_empty())
            .then(|| self.path.iter().map(|leg| self.text_of(leg.state)).collect());
        let end = json!({
            "version": VERSION, "algorithm": self.algorithm, "event": "end",
            "state": path.as_ref().and_then(|path| path.last()), "status": self.status.to_string(), "summary": self.summary,
            "path": path, "cut": self.is_truncated, "expanded": self.stats.expanded, "generated": self.stats.generated,
        });
        events
            .chain([format!(
                "{}\n",
                Object::default().with(end).with_number("answer", self.answer.as_deref())
            )])
            .collect()
    }
}
