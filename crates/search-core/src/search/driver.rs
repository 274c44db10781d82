//! Runs any engine, and turns how it ended into a report.

use std::ops::Deref;

use super::{Search, StateIn};
use crate::cost::least;
use crate::engine::Run;
use crate::observer::Observer;
use crate::path::{canonical, replay_from};
use crate::report::{Guarantee, Outcome, Report, ReportOf};
use crate::runtime::{Context, Step};
use crate::space::{Problem, StateSpace};
use crate::stop::StopReason;

pub(super) struct Driver<P: Deref<Target: StateSpace>, R, O> {
    space: P,
    starts: Vec<StateIn<P>>,
    context: Context<P::Target, O>,
    run: R,
}

impl<S: Problem, P: Deref<Target = S>, R: Run<S>, O: Observer<S>> Driver<P, R, O> {
    pub(super) fn new(search: Search<P, O>, run: R) -> Self {
        let Search { space, starts, limits, max_cost, observer } = search;
        Self { space, starts, context: Context::new(limits, max_cost, observer), run }
    }

    fn search(&mut self) -> Step<Option<Vec<S::State>>> {
        let space = &*self.space;
        let solvable = self.starts.iter().filter(|start| !space.is_unsolvable(start));
        let starts = solvable.map(|start| canonical(space, start));
        self.run.seed(space, starts, self.starts.len() == 1, &mut self.context)?;
        self.run.advance(space, &mut self.context)
    }

    pub(super) fn finish(mut self) -> ReportOf<S> {
        let ended = self.search();
        let Self { space, starts, context, run } = &self;
        let replay = |trail| replay_from(&**space, starts, trail);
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
            Ok(Some(trail)) => replay(trail).map_or_else(Outcome::Stopped, Outcome::Found),
            Ok(None) => {
                // Any solution lies beyond a cut, and an optimal engine came to each the best way.
                if run.guarantee().is_optimal() {
                    lower_bound = context.cut_floor.unwrap_or(lower_bound);
                }
                context.cut.clone().map_or(Outcome::Unreachable, Outcome::Stopped)
            }
            Err(halt) => Outcome::Stopped(context.meter.reason(halt)),
        };
        let mut report = Report::new(outcome, run.guarantee(), context.meter.stats());
        match &report.outcome {
            Outcome::Found(path) if context.cut_floor.is_some_and(|floor| floor < path.cost()) => {
                report.guarantee = Guarantee::None;
            }
            Outcome::Stopped(_) => {
                report.partial = run.best_trail().and_then(|trail| replay(trail).ok());
                report.lower_bound =
                    Some(context.cut_floor.map_or(lower_bound, |floor| least(floor, lower_bound)));
            }
            _ => {}
        }
        report
    }
}
