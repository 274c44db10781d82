//! What a trace holds beside the events: the refused moves, the solution, the scene and the summary.

use std::ops::Deref;

use search_core::prelude::*;
use search_core::{EdgeCost, EventKind, PathOf, ReportOf, Side, Successors};

use super::{Map, Recorder};
use crate::backdrop::Backdrop;
use crate::status::Status;
use crate::symmetry;
use crate::tape::{COPIES, EVENT_BYTES, Tape};
use crate::trace::{Leg, Refused, Scene, Trace};

impl<S: StateSpace> Recorder<'_, S> {
    pub(super) fn conclude(
        &self,
        algorithm: &str,
        mut tape: Tape<S>,
        search: &Search<impl Deref<Target = S>>,
        report: &ReportOf<S>,
    ) -> Trace {
        let space = search.space();
        let real = symmetry::real_states(search, &tape.states, &mut tape.steps, &self.show_action);
        for (shown, real) in tape.shown.iter_mut().zip(&real) {
            let cells = if shown.picture.is_some() { 0 } else { usize::MAX };
            real.iter().for_each(|real| *shown = self.show(real, cells));
        }
        self.add_refusals(&mut tape, space, &real);
        // The few states that are drawn larger have pictures, however many the events took.
        tape.cells = 0;
        let mut number = |state| self.number(&mut tape, space, state);
        let starts = search.starts().iter().take(self.max_events.max(1)).map(&mut number).collect();
        let goals =
            self.goals.iter().chain(report.path().map(|path| path.end())).map(number).collect();
        let graph = self.graph.as_ref().map(|states| self.whole_graph(&mut tape, space, states));
        let path = report.path().map_or(Vec::new(), |path| self.legs(&mut tape, space, path));

        let (status, summary, answer) = self.summary(&tape, search.starts().is_empty(), report);
        let Tape { shown, steps, events, wave, profile, .. } = tape;
        let is_truncated = events > steps.len() as u64;
        let map = self.map.as_ref().map(|Map { size, tone, .. }| {
            let (wave, reached) = wave.finish();
            let places =
                Vec::from_iter(shown.iter().filter_map(|shown| shown.place).chain(reached));
            Scene::Map(Backdrop::new(*size, tone, &places), is_truncated.then_some(wave))
        });
        Trace {
            algorithm: algorithm.into(),
            profile,
            states: shown,
            scene: map.or(graph).unwrap_or(Scene::Tree),
            steps,
            events,
            starts,
            goals,
            path,
            answer,
            status,
            summary,
            stats: report.stats,
            is_truncated,
        }
    }

    /// The number of a state or of its twin under a symmetry, which it is given if it has none.
    fn number(&self, tape: &mut Tape<S>, space: &S, state: &S::State) -> usize {
        let mut stored = state.clone();
        space.canonicalize(&mut stored);
        let known = tape.states.get_index_of(&stored);
        known.unwrap_or_else(|| tape.add(&stored, self.show(state, tape.cells)))
    }

    /// Going backward, the moves from a state are those into it only if they can be undone.
    fn add_refusals(&self, tape: &mut Tape<S>, space: &S, real: &[Option<S::State>]) {
        for index in 0..tape.steps.len() {
            let step = &tape.steps[index];
            if step.kind != EventKind::Expand
                || step.side == Side::Backward && !space.is_reversible()
            {
                continue;
            }
            for refusal in
                space.refusals(real[step.state].as_ref().unwrap_or(&tape.states[step.state]))
            {
                let state = refusal.state.map(|state| self.number(tape, space, &state));
                let action = (self.show_action)(&refusal.action);
                tape.steps[index].refused.push(Refused { action, state, reason: refusal.reason });
            }
        }
    }

    fn whole_graph(&self, tape: &mut Tape<S>, space: &S, states: &[S::State]) -> Scene {
        let nodes = Vec::from_iter(states.iter().map(|state| self.number(tape, space, state)));
        let (mut edges, mut moves) = (Vec::new(), Successors::new());
        for (&from, state) in nodes.iter().zip(states) {
            for (_, next, cost) in moves.of(space, state).into_iter().flatten() {
                let to = self.number(tape, space, &next);
                edges
                    .extend(nodes.contains(&to).then(|| (from, to, self.show_cost(&cost.total()))));
            }
        }
        Scene::Graph(nodes, edges)
    }

    /// It gives none if they would take more than the recording may. No state can be numbered afterwards.
    fn legs(&self, tape: &mut Tape<S>, space: &S, path: &PathOf<S>) -> Vec<Leg> {
        let (before, mut bytes, mut legs) = ((tape.shown.len(), tape.bytes), 0, Vec::new());
        let actions = [None].into_iter().chain(path.actions().iter().map(Some));
        for (state, action) in path.states().iter().zip(actions) {
            let node = self.number(tape, space, state);
            bytes += EVENT_BYTES / 4 + COPIES * tape.shown[node].text.len();
            if bytes + tape.bytes - before.1 > self.max_bytes / 4 {
                tape.shown.truncate(before.0);
                return Vec::new();
            }
            legs.push(Leg { node, state: node, action: action.map(&self.show_action) });
        }
        for (leg, state) in legs.iter_mut().zip(path.states()) {
            let shown = &tape.shown[leg.node];
            let lacks_picture =
                self.draw.is_some() && shown.picture.is_none() && leg.node < before.0;
            if lacks_picture || shown.text != (self.show_state)(state) {
                leg.state = tape.shown.len();
                tape.shown.push(self.show(state, tape.cells));
            }
        }
        legs
    }

    /// With the answer as a number.
    fn summary(
        &self,
        tape: &Tape<S>,
        is_empty: bool,
        report: &ReportOf<S>,
    ) -> (Status, String, Option<String>) {
        let answer = match &self.answer {
            Some(answer) => (is_empty || report.cost().is_some()).then(|| answer(&report.cost())),
            None => report
                .cost()
                .map(|cost| ((self.cost_number)(&cost), format!("cost {}", self.show_cost(&cost)))),
        };
        let (status, mut summary) = match (&report.outcome, &answer) {
            (Outcome::Stopped(reason), _) => (Status::Stopped, format!("Stopped: {reason}.")),
            (_, Some((_, words))) if is_empty => {
                (Status::Solved, format!("There is nothing to search, so the answer is {words}."))
            }
            (_, Some((_, words))) => {
                (Status::Solved, format!("Found a path of {words} ({}).", report.guarantee))
            }
            _ if is_empty => {
                (Status::Unsolvable, "There is no start, and so nothing to search.".into())
            }
            _ if tape.events == 0 && report.stats.expanded == 0 => {
                (Status::Unsolvable, "No path exists, and it takes no search to prove it.".into())
            }
            _ => (Status::Unsolvable, "No path exists: nothing is left to try.".into()),
        };
        if tape.profile.is_none() && report.stats.expanded > 0 {
            summary += " The algorithm is not written on the kernel, so it reported no events.";
        }
        (status, summary, answer.map(|answer| answer.0))
    }
}
