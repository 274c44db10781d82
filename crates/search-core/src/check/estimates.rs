//! Checks a problem's heuristics, and its claims that states are unsolvable.
//!
//! A path within the sample is a real path, so an estimate above its cost is a real overestimate
//! even when the sample is not the whole space.

use super::Checker;
use super::findings::{Fault, FaultLog};
use super::sample::Sample;
use crate::adapt::Space;
use crate::cost::{Cost, EdgeCost};
use crate::limits::Limits;
use crate::runtime::{Meter, Step};
use crate::search::Search;
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;

pub(super) fn check<S: StateSpace>(
    checker: &Checker<'_, S>,
    sample: &Sample<S::State>,
    log: &mut FaultLog<'_, S::State>,
    meter: &mut Meter,
) -> Step {
    let Checker { space, show, .. } = checker;
    let exceeds = |a: CostOf<S>, b| a > b && !a.is_close(b);
    for (state, remaining) in sample.states.iter().zip(costs_to_goal(checker, sample, meter)?) {
        meter.expand()?;
        if let Some(cost) = remaining.filter(|_| checker.is_unsolvable(state)) {
            log.record(Fault::FalselyUnsolvable, state, || {
                format!("{} is called unsolvable, but reaches a goal at cost {cost:?}", show(state))
            });
        }
        let moves = checker.successors(state).unwrap_or_default();
        for (name, heuristic) in &checker.heuristics {
            let estimate = heuristic.estimate(space, state);
            let mut record = |fault, detail: &dyn Fn() -> String| {
                log.record(fault, state, || {
                    format!("{name} gives {estimate:?} for {}{}", show(state), detail())
                });
            };
            if !estimate.is_valid() {
                record(Fault::InvalidEstimate, &String::new);
                continue;
            } else if checker.is_goal(state) && estimate != Cost::ZERO {
                record(Fault::NonzeroAtGoal, &|| ", which is a goal".into());
            } else if let Some(cost) = remaining.filter(|&cost| exceeds(estimate, cost)) {
                record(Fault::Overestimate, &|| format!(", which reaches a goal at cost {cost:?}"));
            }
            for (next, step) in &moves {
                let (step, afresh) = (step.total(), heuristic.estimate(space, next));
                if heuristic.is_consistent(space)
                    && afresh.checked_add(step).is_some_and(|sum| exceeds(estimate, sum))
                {
                    record(Fault::Inconsistent, &|| {
                        format!(" but {afresh:?} for {}, a move of cost {step:?} away", show(next))
                    });
                }
                let updated = heuristic.estimate_successor(space, state, estimate, next);
                if afresh.is_valid() && !updated.is_close(afresh) {
                    record(Fault::Drift, &|| {
                        format!(
                            ", and updates that to {updated:?} for {}, but gives {afresh:?} afresh",
                            show(next)
                        )
                    });
                }
            }
        }
    }
    Ok(())
}

/// Returns the least cost from each state to a goal, using only moves within the sample.
fn costs_to_goal<S: StateSpace>(
    checker: &Checker<'_, S>,
    sample: &Sample<S::State>,
    meter: &mut Meter,
) -> Step<Vec<Option<CostOf<S>>>> {
    // The moves into a state form a linked list. Each entry has its source, its cost and the index of the previous
    // entry.
    let (mut moves, mut last, mut costs) = (Vec::new(), Vec::new(), Vec::new());
    meter.refill(&mut last, sample.states.len(), || usize::MAX)?;
    meter.refill(&mut costs, sample.states.len(), || None)?;
    for (id, state) in sample.states.iter().enumerate() {
        meter.expand()?;
        for (next, cost) in checker.successors(state).unwrap_or_default() {
            if let Some(&next) = sample.ids.get(&next).filter(|_| cost.total().is_valid()) {
                let before = std::mem::replace(&mut last[next], moves.len());
                meter.push(&mut moves, (id, cost.total(), before))?;
            }
        }
    }
    let goals = (0..last.len()).filter(|&id| checker.is_goal(&sample.states[id]));
    search_back(&moves, &last, goals.collect(), &mut costs, meter).map(|()| costs)
}

/// Runs Dijkstra's algorithm on the linked lists of moves. It does not mention the state type, so it is compiled only
/// once for each cost type.
fn search_back<C: Cost>(
    moves: &[(usize, C, usize)],
    last: &[usize],
    goals: Vec<usize>,
    costs: &mut [Option<C>],
    meter: &mut Meter,
) -> Step {
    let incoming = |&id: &usize| {
        let chain = std::iter::successors(moves.get(last[id]), |entry| moves.get(entry.2));
        chain.map(|&(from, cost, _)| (from, cost))
    };
    let backward = Space::weighted(incoming);
    let limits = Limits { memory: Some(meter.headroom()), depth: None, ..meter.remaining_limits() };
    for reached in Search::from_starts(&backward, goals).limits(limits).reachable() {
        match reached {
            Ok((id, cost)) => costs[id] = Some(cost),
            // A cost that overflows proves nothing about a heuristic, so the states beyond it are left out.
            Err(StopReason::Overflow) => break,
            Err(reason) => return Err(meter.stop(reason)),
        }
    }
    Ok(())
}
