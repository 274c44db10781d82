//! Checks of the graph itself: its moves, its states' hashes, its predecessors and its goals.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::findings::{Fault, FaultLog};
use super::hubs::Hubs;
use super::sample::Sample;
use super::{Checker, Neighbours, successors};
use crate::cost::{Cost, EdgeCost};
use crate::runtime::{Meter, Step};
use crate::space::StateSpace;

/// Equal states with unequal hashes can be found only by comparing every pair, so only this many states are compared in
/// that way. Every state is also compared with its grandparent and with a second copy of itself.
const PAIRWISE: usize = 2000;

pub(super) fn check<S: StateSpace>(
    checker: &Checker<'_, S>,
    sample: &Sample<S::State>,
    log: &mut FaultLog<'_, S::State>,
    meter: &mut Meter,
) -> Step {
    let Checker { space, show, .. } = checker;
    let mut forward = Hubs::new(*space, successors);
    let mut backward = checker.predecessors.map(|predecessors| Hubs::new(*space, predecessors));
    let listed: Option<FxHashSet<_>> = sample.goals.as_ref().map(|goals| goals.iter().collect());
    let mut reached = vec![false; sample.states.len()];
    if let ([_], Some(root)) = (&checker.starts[..], reached.first_mut()) {
        *root = true;
    }
    for (id, state) in sample.states.iter().enumerate() {
        meter.expand()?;
        if checker.is_goal(state) && listed.as_ref().is_some_and(|listed| !listed.contains(state)) {
            log.record(Fault::GoalsDisagree, state, || {
                format!("{} passes the goal test but is not listed", show(state))
            });
        }
        let earlier = if id < PAIRWISE { &sample.states[..id] } else { &[] };
        let grandparent = sample.parents[id]
            .and_then(|parent| sample.parents[parent])
            .map(|id| &sample.states[id]);
        earlier
            .iter()
            .chain(grandparent)
            .for_each(|other| check_hashes(checker, state, other, log));

        let Some(moves) = listed_moves(checker, state, checker.successors(state), log) else {
            continue;
        };
        let again = checker.successors(state).unwrap_or_default();
        if moves != again {
            log.record(Fault::VaryingSuccessors, state, || {
                format!("two calls gave {} different moves, or another order", show(state))
            });
        }
        moves
            .iter()
            .zip(&again)
            .for_each(|(first, second)| check_hashes(checker, &first.0, &second.0, log));
        for &next in moves.iter().filter_map(|next| sample.ids.get(&next.0)) {
            if space.is_tree() && std::mem::replace(&mut reached[next], true) {
                let next = &sample.states[next];
                log.record(Fault::NotATree, next, || {
                    format!("{} is reached in two ways, though `is_tree` is true", show(next))
                });
            }
        }
        for (next, _) in moves.iter().filter(|_| space.is_reversible()) {
            if forward.lacks(next, state, |_| true, meter)? {
                log.record(Fault::NotReversible, state, || {
                    format!("no move leads back from {} to {}", show(next), show(state))
                });
            }
        }
        if let Some(backward) = &mut backward {
            check_mirror(checker, state, &moves, [&mut forward, backward], log, meter)?;
        }
    }
    for goal in sample.goals.iter().flatten().filter(|goal| !checker.is_goal(goal)) {
        log.record(Fault::GoalsDisagree, goal, || {
            format!("{} is listed as a goal but fails the goal test", show(goal))
        });
    }
    Ok(())
}

/// Returns the moves, if they were listed and all have valid costs.
fn listed_moves<S: StateSpace>(
    checker: &Checker<'_, S>,
    state: &S::State,
    moves: Neighbours<S>,
    log: &mut FaultLog<'_, S::State>,
) -> Option<Vec<(S::State, S::Cost)>> {
    let show = &checker.show;
    let failed = |error: &_| {
        log.record(Fault::Failed, state, || {
            format!("the moves of {} could not be listed: {error}", show(state))
        })
    };
    let moves = moves.inspect_err(failed).ok()?;
    let Some((other, cost)) = moves.iter().find(|next| !next.1.total().is_valid()) else {
        return Some(moves);
    };
    log.record(Fault::InvalidCost, state, || {
        format!("the move between {} and {} costs {cost:?}", show(state), show(other))
    });
    None
}

fn check_hashes<S: StateSpace>(
    checker: &Checker<'_, S>,
    a: &S::State,
    b: &S::State,
    log: &mut FaultLog<'_, S::State>,
) {
    if a == b && FxBuildHasher.hash_one(a) != FxBuildHasher.hash_one(b) {
        let show = &checker.show;
        log.record(Fault::HashDisagreesWithEq, a, || {
            format!("{} equals {}, but their hashes differ", show(a), show(b))
        });
    }
}

fn check_mirror<'a, S: StateSpace>(
    checker: &Checker<'_, S>,
    state: &S::State,
    moves: &[(S::State, S::Cost)],
    [forward, backward]: [&mut Hubs<'a, S>; 2],
    log: &mut FaultLog<'_, S::State>,
    meter: &mut Meter,
) -> Step {
    let Checker { space, show, predecessors: Some(predecessors), .. } = checker else {
        return Ok(());
    };
    let is_close = |cost: S::Cost| move |other: S::Cost| other.total().is_close(cost.total());
    for (next, cost) in moves {
        if backward.lacks(next, state, is_close(*cost), meter)? {
            log.record(Fault::PredecessorsDisagree, state, || {
                let (state, next, cost) = (show(state), show(next), cost.total());
                format!("{state} has a move to {next} of cost {cost:?}, which the predecessors leave out")
            });
        }
    }
    let incoming = listed_moves(checker, state, predecessors(space, state), log);
    for (previous, cost) in incoming.unwrap_or_default() {
        if forward.lacks(&previous, state, is_close(cost), meter)? {
            log.record(Fault::PredecessorsDisagree, state, || {
                let (previous, state, cost) = (show(&previous), show(state), cost.total());
                format!("{previous} is given as a predecessor of {state}, but has no move to it of cost {cost:?}")
            });
        }
    }
    Ok(())
}
