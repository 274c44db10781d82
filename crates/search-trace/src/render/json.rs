//! A trace as JSON Lines. `docs/tracing.md` describes the format.

use search_core::Side;
use serde_json::json;

use super::object::Object;
use crate::trace::Trace;

/// Fields and kinds of event may be added without changing this.
const VERSION: u32 = 1;

impl Trace {
    /// One JSON object a line: each event, then an `end` event that gives the outcome.
    pub fn to_json_lines(&self) -> String {
        let events = self.steps.iter().map(|step| {
            let event = Object::default().with(json!({
                "version": VERSION, "algorithm": self.algorithm, "event": step.kind.to_string(),
                "state": self.text_of(step.state), "parent": step.parent.map(|parent| self.text_of(parent)),
                "action": step.action, "side": if step.side == Side::Forward { "forward" } else { "backward" },
                "depth": step.depth,
            }));
            event
                .with_number("g", Some(&step.cost))
                .with_number("h", step.estimate.as_deref())
                .with_number("f", step.priority.as_deref())
        });
        let path: Option<Vec<_>> = (!self.is_truncated)
            .then(|| self.path.iter().map(|&state| self.text_of(state)).collect());
        let end = json!({
            "version": VERSION, "algorithm": self.algorithm, "event": "end",
            "state": path.as_ref().and_then(|path| path.last()), "status": self.status.to_string(), "summary": self.summary,
            "path": path, "cut": self.is_truncated, "expanded": self.stats.expanded, "generated": self.stats.generated,
        });
        events.chain([Object::default().with(end)]).map(|event| format!("{event}\n")).collect()
    }
}
