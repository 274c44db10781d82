//! Runs an engine, and converts its result into a report.

use std::time::Duration;

use crate::cost::{greatest, least};
use crate::declarations::ending_in_goal;
use crate::engine::Engine;
use crate::event::Side;
use crate::frontier::Frontier;
use crate::kernel::{Context, Effort, Found, Kernel, Mode, NodeOf};
use crate::path::{PathOf, canonical, replay_from};
use crate::report::{Guarantee, Outcome, Report, ReportOf};
use crate::runtime::Step;
use crate::runtime::clock::Instant;
use crate::space::{CostOf, Problem, Successors};
use crate::stop::{Contract, StopReason};

/// Runs the engine until the search ends or halts. This is the only driver code that is compiled
/// separately for each engine.
#[inline(never)]
pub(super) fn resume<S: Problem, E: Engine<S>>(
    engine: &E,
    frontier: &mut E::Frontier,
    search: &mut Kernel<S, impl Mode<S>>,
) -> (Found<S>, EngineSummary<S>) {
    let found = engine.search(frontier, search);
    if let Some(node) = search.context.denied.take() {
        frontier.put_back(node);
    }
    let summary = EngineSummary::of(engine, frontier, found.is_ok());
    (found, summary)
}

/// What the report needs to know from the engine and its frontier. This type does not depend on the
/// engine, so the code that builds the report is compiled once per problem.
pub(super) struct EngineSummary<S: Problem> {
    guarantee: Guarantee,
    lower_bound: CostOf<S>,
    most_promising: Option<NodeOf<S>>,
}

impl<S: Problem> EngineSummary<S> {
    #[inline]
    pub(super) fn of<E: Engine<S>>(engine: &E, frontier: &E::Frontier, ended: bool) -> Self {
        let most_promising = if ended { None } else { frontier.most_promising() };
        Self {
            guarantee: engine.guarantee(),
            lower_bound: engine.lower_bound(frontier),
            most_promising,
        }
    }

    pub(super) fn report(&self, space: &S, context: &mut Context<S>, ended: Step) -> ReportOf<S> {
        let mut lower_bound = self.lower_bound(context);
        let Context { best, cutoffs, meter, starts, .. } = context;
        let outcome = match ended.map(|()| best.as_mut()) {
            // Reopening a state can lengthen the paths that already go through it.
            Ok(Some(best))
                if cutoffs
                    .max_depth
                    .is_some_and(|limit| best.states.len() - 1 > limit as usize) =>
            {
                Outcome::Stopped(StopReason::DepthLimit)
            }
            Ok(Some(best)) => replay_from(space, starts, std::mem::take(&mut best.states), &[])
                .and_then(|path| ending_in_goal(space, path))
                .map_or_else(Outcome::Stopped, Outcome::Found),
            Ok(None) => {
                // Any solution continues a path that was cut off. An optimal engine reached each
                // such point by a cheapest path, so the lowest cut-off cost is a lower bound.
                if self.guarantee.is_optimal() {
                    lower_bound = cutoffs.floor.unwrap_or(lower_bound);
                }
                cutoffs.reason.clone().map_or(Outcome::Unreachable, Outcome::Stopped)
            }
            Err(halt) => Outcome::Stopped(meter.reason(halt)),
        };
        let outcome = audit(space, context, &outcome).map_or_else(Outcome::Stopped, |()| outcome);
        let Context { best, cutoffs, meter, .. } = context;
        let mut report = Report::new(outcome, self.guarantee, meter.stats());
        match &report.outcome {
            Outcome::Found(path) if cutoffs.cap_lower_bound(path.cost()) < path.cost() => {
                report.guarantee = Guarantee::None
            }
            // A partial path or a lower bound is meaningless if it depends on a false declaration.
            Outcome::Stopped(StopReason::FalseDeclaration(..)) => {}
            Outcome::Stopped(reason) => {
                best.take_if(|_| *reason == StopReason::DepthLimit);
                (report.partial, report.lower_bound) =
                    (self.partial(space, context), Some(lower_bound));
            }
            _ => {}
        }
        report
    }

    pub(super) fn lower_bound(&self, context: &Context<S>) -> CostOf<S> {
        // The engine's own bound is valid only after the engine has taken every start.
        let recorded = context.lower_bound();
        let bound = if context.is_seeded { greatest(recorded, self.lower_bound) } else { recorded };
        context
            .cutoffs
            .cap_lower_bound(context.best.as_ref().map_or(bound, |best| least(best.cost, bound)))
    }

    /// Returns the most promising path of an unfinished search.
    pub(super) fn partial(&self, space: &S, context: &Context<S>) -> Option<PathOf<S>> {
        /// The maximum length of a partial path. A stopped search may not have the time or the
        /// memory to build a longer one.
        const MAX_PARTIAL_LENGTH: usize = 10_000;
        /// The time allowed for replaying a partial path after a time limit or a cancellation.
        const MAX_REPLAY_TIME: Duration = Duration::from_millis(10);
        let best =
            context.best.as_ref().map(|best| &best.states).filter(|states| !states.is_empty());
        let mut states = best.or(context.partial.as_ref()).cloned().or_else(|| {
            let registry = &context.tables.registries[Side::Forward];
            let end = self
                .most_promising
                .map(|node| node.id)
                .or(context.closest.map(|closest| closest.0));
            let end = end.or(registry.len().checked_sub(1))?;
            let excess = registry.nodes.ancestors(end).count().saturating_sub(MAX_PARTIAL_LENGTH);
            Some(registry.path_to::<S>(registry.nodes.ancestors(end).nth(excess)?))
        })?;
        // Replaying a long path can take as long as finding it did. The time has run out, so keep
        // only the part that can be replayed quickly.
        if context.meter.is_late() && !space.is_goal(states.last()?) {
            let (began, mut moves) = (Instant::now(), Successors::new());
            let is_in_time = |state: &&S::State| {
                moves.of(space, state).is_ok() && began.elapsed() < MAX_REPLAY_TIME
            };
            states.truncate(1 + states.iter().take_while(is_in_time).count());
        }
        replay_from(space, &context.starts, states, &[]).ok()
    }
}

/// Tests the declarations that `outcome` depends on.
#[inline]
fn audit<S: Problem>(
    space: &S,
    context: &Context<S>,
    outcome: &Outcome<S::State, S::Action, CostOf<S>>,
) -> Result<(), StopReason> {
    match outcome {
        Outcome::Found(path) => {
            context.audit_predecessors(space, Effort::Sample)?;
            let uses_symmetry =
                || path.states().iter().any(|state| canonical(space, state) != *state);
            if cfg!(debug_assertions) || uses_symmetry() {
                context.audit_symmetry(space, Effort::Sample, false)?;
            }
            Ok(())
        }
        Outcome::Unreachable => {
            context.audit_predecessors(space, Effort::Proof)?;
            context.audit_symmetry(space, Effort::Sample, !context.is_bidirectional())
        }
        // A false declaration is the usual cause, and naming it is more useful than reporting the symptom.
        Outcome::Stopped(StopReason::BrokenContract(Contract::PathDoesNotReplay)) => {
            context.audit_predecessors(space, Effort::Full)?;
            context.audit_symmetry(space, Effort::Full, false)
        }
        Outcome::Stopped(_) => Ok(()),
    }
}
