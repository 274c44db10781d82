//! Writes a trace as JSON Lines. `docs/tracing.md` describes the format.

use search_core::{EventKind, Side};
use serde::Serialize;

use super::json::{Displayed, Exact, push_line};
use crate::trace::{Refused, Step, Trace};

/// The version of the format. Adding a field or a kind of event does not change it.
const VERSION: u32 = 1;

/// The fields that begin every line, followed by the fields of `details`.
#[derive(Serialize)]
struct Line<'a, Event, Details> {
    version: u32,
    algorithm: &'a str,
    event: Event,
    state: Option<&'a str>,
    #[serde(flatten)]
    details: Details,
}

/// The details of a search event or of a refused move.
#[derive(Serialize)]
struct EventDetails<'a> {
    parent: Option<&'a str>,
    action: Option<&'a str>,
    side: &'static str,
    depth: u32,
    g: Option<Exact<'a>>,
    h: Option<Exact<'a>>,
    f: Option<Exact<'a>>,
    #[serde(flatten)]
    texts: Option<CostTexts<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

/// The costs in the form that [`Recorder::show_costs`](crate::Recorder::show_costs) sets.
#[derive(Serialize)]
struct CostTexts<'a> {
    g_text: Option<&'a str>,
    h_text: Option<&'a str>,
    f_text: Option<&'a str>,
}

/// The details of the last line.
#[derive(Serialize)]
struct EndDetails<'a> {
    status: &'static str,
    summary: &'a str,
    path: Option<Vec<&'a str>>,
    cut: bool,
    expanded: u64,
    generated: u64,
    answer: Option<Exact<'a>>,
}

impl Trace {
    /// Returns the trace as JSON Lines: one object for each event, and then an `end` event with the outcome.
    pub fn to_json_lines(&self) -> String {
        let mut lines = String::new();
        for step in &self.steps {
            push_line(&mut lines, &self.event_line(step));
            for refused in &step.refused {
                push_line(&mut lines, &self.refusal_line(step, refused));
            }
        }
        push_line(&mut lines, &self.end_line());
        lines
    }

    fn line<'a, E, D>(&'a self, event: E, state: Option<usize>, details: D) -> Line<'a, E, D> {
        let state = state.map(|state| self.text_of(state));
        Line { version: VERSION, algorithm: &self.algorithm, event, state, details }
    }

    fn event_line<'a>(
        &'a self,
        step: &'a Step,
    ) -> Line<'a, Displayed<EventKind>, EventDetails<'a>> {
        let shown = [Some(&*step.cost), step.estimate.as_deref(), step.priority.as_deref()];
        let numbers = step.numbers.as_ref().map(|numbers| numbers.each_ref().map(Option::as_deref));
        let [g, h, f] = numbers.unwrap_or(shown).map(|digits| digits.map(Exact));
        let [g_text, h_text, f_text] = shown;
        let details = EventDetails {
            parent: step.parent.map(|parent| self.text_of(parent)),
            action: step.action.as_deref(),
            side: side_name(step.side),
            depth: step.depth,
            g,
            h,
            f,
            texts: numbers.is_some().then_some(CostTexts { g_text, h_text, f_text }),
            reason: None,
        };
        self.line(Displayed(step.kind), Some(step.state), details)
    }

    fn refusal_line<'a>(
        &'a self,
        expansion: &Step,
        refused: &'a Refused,
    ) -> Line<'a, &'static str, EventDetails<'a>> {
        let details = EventDetails {
            parent: Some(self.text_of(expansion.state)),
            action: Some(&refused.action),
            side: side_name(expansion.side),
            depth: expansion.depth + 1,
            g: None,
            h: None,
            f: None,
            texts: None,
            reason: Some(&refused.reason),
        };
        self.line("refuse", refused.state, details)
    }

    fn end_line(&self) -> Line<'_, &'static str, EndDetails<'_>> {
        let has_path = !self.is_truncated || !self.path.is_empty();
        let details = EndDetails {
            status: self.status.name(),
            summary: &self.summary,
            path: has_path
                .then(|| self.path.iter().map(|entry| self.text_of(entry.state)).collect()),
            cut: self.is_truncated,
            expanded: self.stats.expanded,
            generated: self.stats.generated,
            answer: self.answer.as_deref().map(Exact),
        };
        self.line("end", self.path.last().map(|entry| entry.state), details)
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Forward => "forward",
        Side::Backward => "backward",
    }
}
