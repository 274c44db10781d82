//! Turns an event log into a trace by adding the refused moves, the solution, the scene and the summary.

use std::ops::Deref;

use search_core::prelude::*;
use search_core::{Cost, EdgeCost, EventKind, PathOf, ReportOf, Side, Successors};

use super::event_log::{EVENT_BYTES, EventLog, TEXT_COPIES};
use super::{Map, Recorder, symmetry};
use crate::background::Background;
use crate::status::Status;
use crate::trace::{PathEntry, Refused, Scene, Trace};

impl<S: StateSpace> Recorder<'_, S> {
    pub(super) fn finish(
        &self,
        algorithm: &str,
        mut log: EventLog<S>,
        search: &Search<impl Deref<Target = S>>,
        report: &ReportOf<S>,
    ) -> Trace {
        let space = search.space();
        let real = symmetry::real_states(search, &log.states, &mut log.steps, &self.show_action);
        for (view, real) in log.views.iter_mut().zip(&real) {
            let cells = if view.picture.is_some() { 0 } else { usize::MAX };
            real.iter().for_each(|real| *view = self.show(real, cells));
        }
        self.add_refusals(&mut log, space, &real);
        // The starts, goals and path get a fresh budget for pictures, even if the events used up theirs.
        log.cells = 0;
        // If a search is stopped after it has reached a goal, its partial path is the best solution so far.
        let is_solution =
            |path: &&PathOf<S>| log.goal_cost.is_some_and(|cost| cost.is_close(path.cost()));
        let solution = report.path().or(report.partial.as_ref().filter(is_solution));
        let mut index_of = |state| self.index_of(&mut log, space, state);
        let starts =
            search.starts().iter().take(self.max_events.max(1)).map(&mut index_of).collect();
        let goals =
            self.goals.iter().chain(solution.map(|path| path.end())).map(index_of).collect();
        let graph = self.graph.as_ref().map(|states| self.whole_graph(&mut log, space, states));
        let path = solution.map_or(Vec::new(), |path| self.path_entries(&mut log, space, path));

        let (status, mut summary, answer) = self.summary(&log, search.starts().is_empty(), report);
        if let Some(best) = solution.filter(|_| status == Status::Stopped) {
            let words = self.answer_for(best.cost()).1;
            summary += &format!(" The best path so far has {words}, and it is not proven optimal.");
        }
        let (answer, answer_text) = answer.unzip();
        let EventLog { views, steps, events, wavefront, profile, .. } = log;
        let is_truncated = events > steps.len() as u64;
        let map = self.map.as_ref().map(|Map { size, tone, .. }| {
            let (wavefront, reached) = wavefront.finish();
            let places = Vec::from_iter(views.iter().filter_map(|view| view.place).chain(reached));
            let background = Background::new(*size, tone, self.map_costs.as_deref(), &places);
            Scene::Map(background, is_truncated.then_some(wavefront))
        });
        Trace {
            algorithm: algorithm.into(),
            profile,
            states: views,
            scene: map.or(graph).unwrap_or(Scene::Tree),
            steps,
            events,
            starts,
            goals,
            path,
            answer,
            answer_text,
            status,
            summary,
            note: None,
            stats: report.stats,
            is_truncated,
        }
    }

    /// Returns the index of the state's canonical representative. Adds the representative to the log if it is new.
    fn index_of(&self, log: &mut EventLog<S>, space: &S, state: &S::State) -> usize {
        let mut stored = state.clone();
        space.canonicalize(&mut stored);
        let known = log.states.get_index_of(&stored);
        known.unwrap_or_else(|| log.add(&stored, self.show(state, log.cells)))
    }

    /// Adds the refused moves to each expansion. A backward expansion gets them only if moves are reversible, because
    /// only then are the moves out of a state the same as the moves into it.
    fn add_refusals(&self, log: &mut EventLog<S>, space: &S, real: &[Option<S::State>]) {
        for index in 0..log.steps.len() {
            let step = &log.steps[index];
            if step.kind != EventKind::Expand
                || step.side == Side::Backward && !space.is_reversible()
            {
                continue;
            }
            for refusal in
                space.refusals(real[step.state].as_ref().unwrap_or(&log.states[step.state]))
            {
                let state = refusal.state.map(|state| self.index_of(log, space, &state));
                let action = (self.show_action)(&refusal.action);
                log.steps[index].refused.push(Refused { action, state, reason: refusal.reason });
            }
        }
    }

    fn whole_graph(&self, log: &mut EventLog<S>, space: &S, states: &[S::State]) -> Scene {
        let nodes = Vec::from_iter(states.iter().map(|state| self.index_of(log, space, state)));
        let (mut edges, mut moves) = (Vec::new(), Successors::new());
        for (&from, state) in nodes.iter().zip(states) {
            for (_, next, cost) in moves.of(space, state).into_iter().flatten() {
                let to = self.index_of(log, space, &next);
                edges
                    .extend(nodes.contains(&to).then(|| (from, to, self.show_cost(&cost.total()))));
            }
        }
        Scene::Graph(nodes, edges)
    }

    /// Returns the entries of the path, or an empty list if they would exceed the memory limit.
    ///
    /// This may add views that have no stored state, so `index_of` must not be called afterwards.
    fn path_entries(&self, log: &mut EventLog<S>, space: &S, path: &PathOf<S>) -> Vec<PathEntry> {
        let (before, mut bytes, mut path_entries) = ((log.views.len(), log.bytes), 0, Vec::new());
        let actions = [None].into_iter().chain(path.actions().iter().map(Some));
        for (state, action) in path.states().iter().zip(actions) {
            let node = self.index_of(log, space, state);
            bytes += EVENT_BYTES / 4 + TEXT_COPIES * log.views[node].text.len();
            if bytes + log.bytes - before.1 > self.max_bytes / 4 {
                log.views.truncate(before.0);
                return Vec::new();
            }
            path_entries.push(PathEntry {
                node,
                state: node,
                action: action.map(&self.show_action),
            });
        }
        for (entry, state) in path_entries.iter_mut().zip(path.states()) {
            let view = &log.views[entry.node];
            let lacks_picture =
                self.draw.is_some() && view.picture.is_none() && entry.node < before.0;
            if lacks_picture || view.text != (self.show_state)(state) {
                entry.state = log.views.len();
                log.views.push(self.show(state, log.cells));
            }
        }
        path_entries
    }

    /// Returns the puzzle's answer for a path of this cost, in digits and in words.
    fn answer_for(&self, cost: CostOf<S>) -> (String, String) {
        match &self.answer {
            Some(answer) => answer(&Some(cost)),
            None => ((self.cost_number)(&cost), format!("cost {}", self.show_cost(&cost))),
        }
    }

    /// Returns the status, the summary sentence and the answer in digits and in words.
    fn summary(
        &self,
        log: &EventLog<S>,
        has_no_start: bool,
        report: &ReportOf<S>,
    ) -> (Status, String, Option<(String, String)>) {
        let answer = match report.cost() {
            Some(cost) => Some(self.answer_for(cost)),
            None => self.answer.as_ref().filter(|_| has_no_start).map(|answer| answer(&None)),
        };
        let (status, mut summary) = match (&report.outcome, &answer) {
            (Outcome::Stopped(reason), _) => (Status::Stopped, format!("Stopped: {reason}.")),
            (_, Some((_, words))) if has_no_start => {
                (Status::Solved, format!("There is nothing to search, so the answer is {words}."))
            }
            (_, Some((_, words))) => {
                (Status::Solved, format!("Found a path of {words} ({}).", report.guarantee))
            }
            _ if has_no_start => {
                (Status::Unsolvable, "There is no start, and so nothing to search.".into())
            }
            _ if log.events == 0 && report.stats.expanded == 0 => {
                (Status::Unsolvable, "No path exists, and it takes no search to prove it.".into())
            }
            _ => (Status::Unsolvable, "No path exists: nothing is left to try.".into()),
        };
        if log.profile.is_none() && report.stats.expanded > 0 {
            summary += " The algorithm is not written on the kernel, so it reported no events.";
        }
        (status, summary, answer)
    }
}
