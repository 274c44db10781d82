//! Writes a trace as text, in the style of a worked example in a textbook.

use std::collections::VecDeque;
use std::fmt;

use search_core::kernel::Order;
use search_core::{EventKind, Side};

use super::escape;
use crate::format::{self, Align, widest};
use crate::trace::{Refused, Step, Trace};

/// The maximum number of states that are listed for a frontier.
const MAX_LISTED: usize = 20;

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |text: &str| widest([escape::terminal(text)]).min(60);
        let action_width = self
            .steps
            .iter()
            .filter_map(|step| step.action.as_deref())
            .map(width)
            .fold(0, usize::max);
        let state_width = self.states.iter().map(|state| width(&state.text)).fold(0, usize::max);
        let has_sides = self.steps.iter().any(|step| step.side == Side::Backward);
        let side_name = |side| match side {
            _ if !has_sides => "",
            Side::Forward => "forward ",
            Side::Backward => "backward ",
        };
        let states_have_spaces = self.states.iter().any(|state| state.text.contains(' '));

        writeln!(f, "{}", escape::terminal(&self.algorithm))?;
        let mut frontiers: [VecDeque<&Step>; 2] = Default::default();
        let mut expansions = 0;
        for (index, step) in self.steps.iter().enumerate() {
            let frontier = &mut frontiers[step.side as usize];
            step.removed.and_then(|position| frontier.remove(position));
            step.inserted.inspect(|&position| frontier.insert(position, step));

            let (state, side) = (escape::terminal(self.text_of(step.state)), side_name(step.side));
            let action = escape::terminal(step.action.as_deref().unwrap_or_default());
            let mut successor = |outcome| {
                let [action, state] = [(&action, action_width), (&state, state_width)]
                    .map(|(text, width)| Align::Left.pad(text, width));
                // A backward search finds predecessors, so the move is made in the state that it finds.
                let [first, second] =
                    if step.side == Side::Forward { [action, state] } else { [state, action] };
                writeln!(f, "  {first}  {second}  {outcome}{}", self.cost_suffix(step))
            };
            match step.kind {
                EventKind::Generate => successor("new"),
                EventKind::Improve => successor("cheaper than before"),
                EventKind::Duplicate => successor("already seen"),
                EventKind::Prune => successor("beyond the bound"),
                EventKind::Start => writeln!(f, "start {side}at {state}{}", self.cost_suffix(step)),
                EventKind::Expand => {
                    expansions += 1;
                    writeln!(
                        f,
                        "\nstep {expansions}, {side}level {}: expand {state}{}",
                        step.depth,
                        self.cost_suffix(step)
                    )
                }
                EventKind::Backtrack => writeln!(f, "  step back from {state}"),
                EventKind::Deepen => {
                    writeln!(f, "\nraise the bound to {} and start again", step.cost)
                }
                EventKind::Meet => {
                    writeln!(f, "\nthe sides meet at {state}, on a path of cost {}", step.cost)
                }
                EventKind::Goal => match &step.answer {
                    Some(answer) => {
                        writeln!(f, "\n{state} is a goal: {}", escape::terminal(answer))
                    }
                    None => writeln!(f, "\n{state} is a goal, at cost {}", step.cost),
                },
                kind => writeln!(f, "  {kind} {state}"),
            }?;
            for Refused { action, state, reason } in &step.refused {
                let state = state.map_or("", |state| self.text_of(state));
                let [action, state] = [(&**action, action_width), (state, state_width)]
                    .map(|(text, width)| Align::Left.pad(&escape::terminal(text), width));
                writeln!(f, "  {action}  {state}  refused: {}", escape::terminal(reason))?;
            }

            let ends_step = |next: &Step| {
                matches!(next.kind, EventKind::Expand | EventKind::Goal | EventKind::Meet)
            };
            if self.steps.get(index + 1).is_none_or(ends_step)
                && !matches!(step.kind, EventKind::Goal | EventKind::Meet)
            {
                let mut states: Vec<_> = frontier
                    .iter()
                    .take(MAX_LISTED)
                    .map(|entry| escape::terminal(self.text_of(entry.state)))
                    .collect();
                states.extend((frontier.len() > MAX_LISTED).then(|| {
                    format!("and {} more", format::count((frontier.len() - MAX_LISTED) as u64))
                }));
                let listed = if states.is_empty() {
                    "empty".into()
                } else {
                    states.join(if states_have_spaces { " | " } else { " " })
                };
                writeln!(f, "  {side}{}: {listed}", self.frontier_name())?;
            }
        }

        if self.is_truncated {
            writeln!(
                f,
                "\nThe recording was cut after {} events; the search went on.",
                format::count(self.steps.len() as u64)
            )?;
        }
        if !self.path.is_empty() {
            let path: Vec<_> =
                self.path.iter().map(|entry| escape::terminal(self.text_of(entry.state))).collect();
            writeln!(f, "path: {}", path.join(" > "))?;
        }
        write!(
            f,
            "{} {} expanded, {} generated.",
            escape::terminal(&self.summary),
            format::count(self.stats.expanded),
            format::count(self.stats.generated)
        )
    }
}

impl Trace {
    /// Returns the costs of a step in brackets. Returns an empty string if the costs add nothing to the depth.
    fn cost_suffix(&self, step: &Step) -> String {
        match (&step.estimate, &step.priority) {
            (Some(estimate), Some(priority)) => {
                format!(" (g={} h={estimate} f={priority})", step.cost)
            }
            _ if matches!(self.order(), Order::Priority(_)) => format!(" (g={})", step.cost),
            _ => String::new(),
        }
    }
}
