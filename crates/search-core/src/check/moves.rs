//! Checks of the graph itself: its moves, its states' hashes, its predecessors and its goals.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::findings::{Fault, Ledger};
use super::sample::Sample;
use super::{Checker, Neighbours};
use crate::cost::{Cost, EdgeCost};
use crate::space::Problem;

/// Equal states with unequal hashes can be found only by comparing every pair, so only this many
/// are compared that way. Every state is also compared with its grandparent and with a second copy.
const PAIRWISE: usize = 2000;

pub(super) fn check<S: Problem>(
    checker: &Checker<'_, S>,
    sample: &Sample<S::State>,
    ledger: &mut Ledger<'_, S::State>,
) {
    let Checker { space, show, .. } = checker;
    let listed: Option<FxHashSet<_>> = checker.goals.as_ref().map(|goals| goals.iter().collect());
    let mut reached = vec![false; sample.states.len()];
    if let ([_], Some(root)) = (&checker.starts[..], reached.first_mut()) {
        *root = true;
    }
    for (id, state) in sample.states.iter().enumerate() {
        if space.is_goal(state) && listed.as_ref().is_some_and(|listed| !listed.contains(state)) {
            ledger.record(Fault::GoalsDisagree, state, || {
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
            .for_each(|other| check_hashes(checker, state, other, ledger));

        let Some(moves) = listed_moves(checker, state, checker.successors(state), ledger) else {
            continue;
        };
        let again = checker.successors(state).unwrap_or_default();
        if moves != again {
            ledger.record(Fault::VaryingSuccessors, state, || {
                format!("two calls gave {} different moves, or another order", show(state))
            });
        }
        moves
            .iter()
            .zip(&again)
            .for_each(|(first, second)| check_hashes(checker, &first.0, &second.0, ledger));
        for &next in moves.iter().filter_map(|next| sample.ids.get(&next.0)) {
            if space.is_tree() && std::mem::replace(&mut reached[next], true) {
                let next = &sample.states[next];
                ledger.record(Fault::NotATree, next, || {
                    format!("{} is reached in two ways, though `is_tree` is true", show(next))
                });
            }
        }
        let is_one_way = |next: &&(S::State, _)| {
            checker.successors(&next.0).is_ok_and(|back| back.iter().all(|back| back.0 != *state))
        };
        if let Some((next, _)) = moves.iter().filter(|_| space.is_reversible()).find(is_one_way) {
            ledger.record(Fault::NotReversible, state, || {
                format!("no move leads back from {} to {}", show(next), show(state))
            });
        }
        check_mirror(checker, state, &moves, ledger);
    }
    for goal in checker.goals.iter().flatten().filter(|goal| !space.is_goal(goal)) {
        ledger.record(Fault::GoalsDisagree, goal, || {
            format!("{} is listed as a goal but fails the goal test", show(goal))
        });
    }
}

/// The moves, if they were listed and all have valid costs.
fn listed_moves<S: Problem>(
    checker: &Checker<'_, S>,
    state: &S::State,
    moves: Neighbours<S>,
    ledger: &mut Ledger<'_, S::State>,
) -> Option<Vec<(S::State, S::Cost)>> {
    let show = &checker.show;
    let failed = |error: &_| {
        ledger.record(Fault::Failed, state, || {
            format!("the moves of {} could not be listed: {error}", show(state))
        })
    };
    let moves = moves.inspect_err(failed).ok()?;
    let Some((other, cost)) = moves.iter().find(|next| !next.1.total().is_valid()) else {
        return Some(moves);
    };
    ledger.record(Fault::InvalidCost, state, || {
        format!("the move between {} and {} costs {cost:?}", show(state), show(other))
    });
    None
}

fn check_hashes<S: Problem>(
    checker: &Checker<'_, S>,
    a: &S::State,
    b: &S::State,
    ledger: &mut Ledger<'_, S::State>,
) {
    if a == b && FxBuildHasher.hash_one(a) != FxBuildHasher.hash_one(b) {
        let show = &checker.show;
        ledger.record(Fault::HashDisagreesWithEq, a, || {
            format!("{} equals {}, but their hashes differ", show(a), show(b))
        });
    }
}

fn check_mirror<S: Problem>(
    checker: &Checker<'_, S>,
    state: &S::State,
    moves: &[(S::State, S::Cost)],
    ledger: &mut Ledger<'_, S::State>,
) {
    let Checker { space, show, predecessors: Some(predecessors), .. } = checker else { return };
    // A failure is reported when its own state is checked.
    let lacks = |others: Neighbours<S>, cost: S::Cost| {
        others.is_ok_and(|others| {
            !others.iter().any(|other| other.0 == *state && other.1.total().is_close(cost.total()))
        })
    };
    if let Some((next, cost)) =
        moves.iter().find(|(next, cost)| lacks(predecessors(space, next), *cost))
    {
        ledger.record(Fault::PredecessorsDisagree, state, || {
            format!(
                "{} has a move to {} of cost {:?}, which the predecessors leave out",
                show(state),
                show(next),
                cost.total()
            )
        });
    }
    let incoming =
        listed_moves(checker, state, predecessors(space, state), ledger).unwrap_or_default();
    if let Some((previous, cost)) =
        incoming.iter().find(|(previous, cost)| lacks(checker.successors(previous), *cost))
    {
        ledger.record(Fault::PredecessorsDisagree, state, || {
            format!(
                "{} is given as a predecessor of {}, but has no move to it of cost {:?}",
                show(previous),
                show(state),
                cost.total()
            )
        });
    }
}
