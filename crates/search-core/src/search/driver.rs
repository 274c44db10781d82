//! Runs any engine, and turns how it ended into a report.

use std::ops::Deref;
use std::time::{Duration, Instant};

use super::{Search, StateIn};
use crate::cost::least;
use crate::engine::Run;
use crate::observer::Observer;
use crate::path::{PathOf, canonical, replay_from};
use crate::report::{Guarantee, Outcome, Report, ReportOf};
use crate::runtime::{Context, Step};
use crate::space::{CostOf, Problem, StateSpace, Successors};
use crate::stop::StopReason;

pub(super) struct Driver<P: Deref<Target: StateSpace>, R, O> {
    space: P,
    starts: Vec<StateIn<P>>,
    is_seeded: bool,
    pub(super) context: Context<P::Target, O>,
    pub(super) run: R,
}

impl<S: Problem, P: Deref<Target = S>, R: Run<S>, O: Observer<S>> Driver<P, R, O> {
    pub(super) fn new(search: Search<P, O>, run: R) -> Self {
        let (space, starts, context) = search.into_parts();
        Self { space, starts, is_seeded: false, context, run }
    }

    /// Searches to the end.
    pub(super) fn finish(&mut self) -> ReportOf<S> {
        let ended = self.search().map_err(|halt| self.context.meter.reason(halt));
        self.report(ended)
    }

    /// Searches to the end, or to the pause that the meter was given.
    pub(super) fn advance(&mut self) -> Option<ReportOf<S>> {
        match self.search() {
            Err(_) if !self.context.meter.is_stopped() => None,
            ended => Some(self.report(ended.map_err(|halt| self.context.meter.reason(halt)))),
        }
    }

    fn search(&mut self) -> Step<Option<Vec<S::State>>> {
        let space = &*self.space;
        if !std::mem::replace(&mut self.is_seeded, true) {
            let solvable = self.starts.iter().filter(|start| !space.is_unsolvable(start));
            let starts = solvable.map(|start| canonical(space, start));
            self.run.seed(space, starts, self.starts.len() == 1, &mut self.context)?;
        }
        self.run.advance(space, &mut self.context)
    }

    fn report(&self, ended: Result<Option<Vec<S::State>>, StopReason>) -> ReportOf<S> {
        let Self { context, run, .. } = self;
        let mut lower_bound = run.lower_bound();
        let outcome = match ended {
            // Reopening a state can lengthen the paths that already go through it.
            Ok(Some(trail))
                if context
                    .meter
                    .limits()
                    .depth
                    .is_some_and(|limit| trail.len() - 1 > limit as usize) =>
            {
                Outcome::Stopped(StopReason::DepthLimit)
            }
            Ok(Some(trail)) => self.replay(trail).map_or_else(Outcome::Stopped, Outcome::Found),
            Ok(None) => {
                // Any solution lies beyond a cut, and an optimal engine came to each the best way.
                if run.guarantee().is_optimal() {
                    lower_bound = context.cut_floor.unwrap_or(lower_bound);
                }
                context.cut.clone().map_or(Outcome::Unreachable, Outcome::Stopped)
            }
            Err(reason) => Outcome::Stopped(reason),
        };
        let mut report = Report::new(outcome, run.guarantee(), context.meter.stats());
        match &report.outcome {
            Outcome::Found(path) if self.capped(path.cost()) < path.cost() => {
                report.guarantee = Guarantee::None
            }
            Outcome::Stopped(_) => {
                (report.partial, report.lower_bound) =
                    (self.partial(), Some(self.capped(lower_bound)))
            }
            _ => {}
        }
        report
    }

    /// A bound on the solutions that the engine saw, lowered to hold for those that were cut off.
    pub(super) fn capped(&self, bound: CostOf<S>) -> CostOf<S> {
        self.context.cut_floor.map_or(bound, |floor| least(floor, bound))
    }

    pub(super) fn partial(&self) -> Option<PathOf<S>> {
        const GRACE: Duration = Duration::from_millis(20);
        let mut trail = self.run.best_trail()?;
        // Playing a deep path can take as long as finding it did, and the caller is waiting.
        if self.context.meter.is_late() && !self.space.is_goal(trail.last()?) {
            let (began, mut moves) = (Instant::now(), Successors::new());
            let is_in_time = |state: &&S::State| {
                moves.of(&*self.space, state).is_ok() && began.elapsed() < GRACE / 2
            };
            trail.truncate(1 + trail.iter().take_while(is_in_time).count());
        }
        self.replay(trail).ok()
    }

    fn replay(&self, trail: Vec<S::State>) -> Result<PathOf<S>, StopReason> {
        replay_from(&*self.space, &self.starts, trail, &[])
    }
}
