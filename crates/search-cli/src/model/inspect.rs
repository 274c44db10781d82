//! The work of `list`, `trace` and the playground on one instance.

use search_core::{Outcome, StopReason, Successors};
use search_trace::{Status, Trace};

use super::any::{AnyAction, AnyCost, AnyState};
use super::capabilities::Setup;
use super::erased::ErasedModel;
use super::mistakes;
use super::watcher::{Recording, Watcher};
use crate::error::{Error, Failure};
use crate::instance::{Choice, Listing, Move, Playable, Request, Source, Stage, TraceRequest};
use crate::limits::watchdog::Phase;

type Step<C> = (AnyAction, AnyState, C);

impl<C: AnyCost> Playable for ErasedModel<C> {
    fn title(&self) -> String {
        self.title.clone().or_else(|| self.start_text()).unwrap_or_default()
    }

    fn algorithms(&self) -> Vec<String> {
        self.usable_algorithms()
    }

    fn choices(&self) -> Vec<Choice> {
        let engines = self.catalogue();
        let usable = engines.entrants().iter().filter(|entrant| entrant.missing().is_none());
        let choices = usable.map(|entrant| Choice {
            name: entrant.label().algorithm.clone(),
            is_informed: entrant.profile().is_some_and(|profile| profile.is_informed),
            is_mistake: mistakes::is_mistake(&entrant.label().algorithm),
            setting: entrant
                .profile()
                .and_then(|profile| profile.setting)
                .map(|setting| format!("{setting:?}").to_lowercase()),
        });
        choices.collect()
    }

    fn heuristics(&self) -> Vec<&'static str> {
        self.heuristic_names()
    }

    fn explanation(&self) -> Option<String> {
        self.explanation.as_ref()?(&self.space)
    }

    fn set_source(&mut self, source: Source) {
        self.source = source;
    }

    fn check_start(&self) -> Result<(), Error> {
        Ok(self.starts.iter().try_for_each(|start| self.space.check_bounds(start))?)
    }

    fn start_text(&self) -> Option<String> {
        self.starts.first().map(|start| self.text(start))
    }

    fn moves(&self) -> Result<Vec<Move>, Failure> {
        let Self { space, style, .. } = self;
        let steps = self.steps()?.into_iter().map(|(action, state, cost)| Move {
            action: style.action(space, &action),
            state: style.brief(space, &state),
            cost: style.number(space, cost.total()).as_f64(),
            cost_text: style.number(space, cost.total()).rounded(6).to_string(),
        });
        Ok(steps.collect())
    }

    fn make_move(&mut self, index: usize) -> Result<(), Failure> {
        let step = self.steps()?.into_iter().nth(index);
        let damage =
            "This link is damaged: one of its moves does not exist. Press By hand to start again.";
        self.starts = vec![step.ok_or_else(|| Failure::BadInput(damage.into()))?.1];
        Ok(())
    }

    fn listing(&self, max_states: usize) -> Result<Listing<'_>, Failure> {
        self.list(max_states)
    }

    fn first_stage(&self, request: &Request) -> Result<Stage, Failure> {
        Ok(self.plan(request)?.swap_remove(0))
    }

    fn record(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<(Trace, Option<StopReason>), Failure> {
        let _phase = Phase::begin(&request.limits);
        let recorder = self.style.recorder(&self.space, how.is_brief, how.with_pictures);
        let shows_goals =
            how.with_pictures && self.style.shows_goals() && self.space.goes_backward();
        let recorder = recorder.toward(if shows_goals { self.goals() } else { Vec::new() });
        let heuristic = self.stage(algorithm, request)?.heuristic;
        let (named, is_informed) = (self.find_heuristic(heuristic, request)?, heuristic.is_some());
        let limits = self.after_tables(named.filter(|_| is_informed), request)?;
        let setup = Setup { is_dense: false, is_parallel: false, ..self.setup(false, request)? };
        let mut stop_reason = None;
        let trace = recorder.max_events(how.max_events).max_bytes(how.max_bytes).try_record(
            algorithm,
            self.search(&limits),
            |search| {
                let show_action = |action: &_| (self.style.action)(&self.space, action);
                let (search, recorder) = search.take_observer();
                let mut recording = Recording { recorder, show_action: &show_action };
                let search =
                    search.observe(Watcher { recorder: Some(&mut recording), improvements: None });
                let engines = self.lineup_with_mistakes(named, setup);
                let report = self.entrant(&engines, algorithm, request)?.run(search);
                let report =
                    report.map_err(|missing| self.unusable(algorithm, Some(missing), request))?;
                if let Outcome::Stopped(reason) = &report.outcome {
                    stop_reason = Some(reason.clone());
                }
                Ok::<_, Failure>(report)
            },
        )?;
        let remark = match trace.status() {
            Status::Unsolvable => self.explanation(),
            Status::Solved if !self.starts.is_empty() => self.style.explain_answer(),
            _ => None,
        };
        let trace = remark.iter().fold(trace, |trace, text| trace.with_remark(text));
        let trace = self.style.note.iter().fold(trace, |trace, text| trace.with_note(text));
        Ok((trace, stop_reason))
    }
}

impl<C: AnyCost> ErasedModel<C> {
    /// Returns the moves from the first start.
    fn steps(&self) -> Result<Vec<Step<C>>, Failure> {
        let Some(start) = self.starts.first() else { return Ok(Vec::new()) };
        let steps = Successors::new().of(&self.space, start).map(Vec::from_iter);
        steps.map_err(|error| Failure::Failed(error.to_string()))
    }
}
