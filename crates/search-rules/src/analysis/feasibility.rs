//! Proves, without searching, that a start cannot reach any goal.
//!
//! There are two kinds of proof. A goal may contradict the invariants, for example by asking for a tile that the start
//! does not have, or for a twist of the pieces that no move gives. Or the goal may differ from the start in a parity that no rule changes, as when two tiles of the
//! 15-puzzle are swapped. If neither proof applies, the puzzle may still have no solution, and only a search can tell.

use std::sync::Arc;

use super::parity::Span;
use super::{Invariants, Pieces};
use crate::error::ranges;
use crate::notation::Description;
use crate::rule::{Rule, Term, variables};

/// The parity test is tried on at most this many goals that leave positions open, because each needs its own basis.
const MAX_OPEN_GOALS: usize = 32;

/// Returns `pattern` with each variable replaced by its first possible value. The result may violate the counts of a
/// group.
pub(super) fn first_match(invariants: &Invariants, pattern: &[Term]) -> Vec<u8> {
    let mut row = Vec::from_iter(pattern.iter().map(|term| term.value().unwrap_or(0)));
    for (_, holders) in variables(pattern) {
        let first = invariants.options(pattern, &holders).iter().next().unwrap_or(0);
        holders.iter().for_each(|&position| row[position] = first);
    }
    row
}

/// The data that is needed to test whether a start can be ruled out.
pub(crate) struct Feasibility {
    /// For each goal that obeys the invariants, one state that matches it. With that state comes the span that must
    /// contain its difference from any solvable start, or `None` if the parity test is skipped.
    goals: Vec<(Vec<u8>, Option<Arc<Span>>)>,
    moves: Option<Arc<Span>>,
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
        Self { goals: goals.iter().map(with_span).collect(), moves }
    }

    /// Counts the independent parities that every rule preserves.
    pub fn parities(&self, invariants: &Invariants) -> usize {
        self.moves.as_deref().map_or(0, |span| span.clone().parities(invariants))
    }

    /// Returns `true` if it is proved that `start` cannot reach any goal.
    pub fn rules_out(&self, invariants: &Invariants, start: &[u8]) -> bool {
        self.goals.iter().all(|(goal, span)| {
            span.as_ref().is_some_and(|span| !span.connects(invariants, [start, goal]))
        })
    }

    /// Explains why a start was ruled out.
    pub fn reason(
        &self,
        invariants: &Invariants,
        pieces: &Pieces,
        description: &Description,
    ) -> String {
        let goal = &description.goals[0];
        let subject = if description.goals.len() > 1 { "the first goal" } else { "the goal" };
        let Some((position, value)) = invariants.breach(goal).filter(|_| self.goals.is_empty())
        else {
            return match self.goals[..] {
                [] => pieces.conflict(goal, description).map_or_else(
                    || format!("{subject} needs equal values at positions that never have them"),
                    |conflict| conflict.replace("the goal", subject),
                ),
                _ => "every rule preserves a parity, and the parity of the start differs from that of every goal".into(),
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
