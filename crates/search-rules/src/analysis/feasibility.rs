//! The goals under the invariants: which states they are, and whether a start can reach one.

use std::sync::Arc;

use super::Invariants;
use super::parity::Span;
use crate::error::ranges;
use crate::notation::Description;
use crate::rule::{Rule, Term, variables};

/// With more goals that leave positions open, parity is not tried on the rest.
const MAX_OPEN_GOALS: usize = 32;

/// `pattern` with each variable at its first option, which may break the counts of a group.
pub(super) fn first_match(invariants: &Invariants, pattern: &[Term]) -> Vec<u8> {
    let mut row = Vec::from_iter(pattern.iter().map(|term| term.value().unwrap_or(0)));
    for (_, holders) in variables(pattern) {
        let first = invariants.options(pattern, &holders).iter().next().unwrap_or(0);
        holders.iter().for_each(|&position| row[position] = first);
    }
    row
}

/// Proves that no goal can be reached, where an invariant shows it.
pub(crate) struct Feasibility {
    /// For each goal that keeps the invariants: one of its states, and all that may lie between that and a start.
    goals: Vec<(Vec<u8>, Option<Arc<Span>>)>,
}

impl Feasibility {
    pub fn new(invariants: &Invariants, rules: &[Rule], goals: &[Vec<Term>]) -> Self {
        let (moves, mut open_goals) = (Span::of_moves(invariants, rules).map(Arc::new), 0);
        let with_span = |goal: &Vec<Term>| {
            let is_open = !variables(goal).is_empty();
            open_goals += usize::from(is_open);
            let opened = |moves: &Arc<Span>| Arc::new(Span::clone(moves).opened(invariants, goal));
            let span = if is_open {
                moves.as_ref().filter(|_| open_goals <= MAX_OPEN_GOALS).map(opened)
            } else {
                moves.clone()
            };
            (first_match(invariants, goal), span)
        };
        Self { goals: goals.iter().map(with_span).collect() }
    }

    pub fn rules_out(&self, invariants: &Invariants, start: &[u8]) -> bool {
        self.goals.iter().all(|(goal, span)| {
            span.as_ref().is_some_and(|span| !span.connects(invariants, [start, goal]))
        })
    }

    /// Why a start is ruled out.
    pub fn reason(&self, invariants: &Invariants, description: &Description) -> String {
        let goal = &description.goals[0];
        let subject = if description.goals.len() > 1 { "the first goal" } else { "the goal" };
        let Some((position, value)) = invariants.breach(goal).filter(|_| self.goals.is_empty())
        else {
            return match self.goals[..] {
                [] => format!("{subject} needs equal values at positions that never have them"),
                _ => "every rule keeps a parity in which the start differs from every goal".into(),
            };
        };
        let name = &description.domains[position].values[usize::from(value)];
        match invariants.group_at(position) {
            Some(group) => {
                let has = group.counts[usize::from(value)];
                let (needs, positions) =
                    (isize::from(has) - group.spare(goal, value), ranges(&group.positions));
                format!(
                    "positions {positions} only exchange their values; the start has {name} at {has} of them, and {subject} at {needs}"
                )
            }
            None => format!(
                "{subject} has {name} at position {}, and no rule that can apply puts it there",
                position + 1
            ),
        }
    }
}
