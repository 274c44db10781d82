//! Generates starts by walking backward from a goal at random. The walk uses the rules directly, because there is no
//! start yet from which to compile a machine.

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::bits::Values;
use crate::notation::Description;
use crate::rule::{Rule, Term, Value, Variable};

/// The walk prefers states that were not among its options in this many earlier steps. This keeps it from circling near
/// the goal.
const MEMORY: usize = 8;

/// The number of random predecessors to try for a rule that overwrites untested positions. Many are needed, because
/// most guesses at the overwritten values are dead ends.
const GUESSES: usize = 100;

/// Chooses values for the positions that a goal or a backward rule leaves open.
pub(crate) struct Scrambler<'a> {
    description: &'a Description,
    /// For each position, the values that the rules mention there. It holds the whole domain if the rules mention no
    /// value there, or write a variable there.
    likely: Vec<Vec<u8>>,
}

impl<'a> Scrambler<'a> {
    pub fn new(description: &'a Description) -> Self {
        let likely = |position: usize| {
            let terms = description
                .rules
                .iter()
                .flat_map(|rule| [rule.before[position], rule.after[position]]);
            let is_copied = description.rules.iter().any(|rule| {
                rule.after[position] != rule.before[position]
                    && matches!(rule.after[position], Variable(_))
            });
            let named = Values::from_iter(terms.filter_map(Term::value));
            let all = (0..description.domains[position].values.len()).map(|value| value as u8);
            all.filter(|&value| is_copied || named.len() == 0 || named.contains(value)).collect()
        };
        Self { description, likely: (0..description.domains.len()).map(likely).collect() }
    }

    /// Returns `pattern` with each variable replaced by its value in `row`. For an unbound variable, `pick(n)` chooses
    /// one of `n` likely values.
    pub fn filled(
        &self,
        pattern: &[Term],
        row: &[u8],
        mut pick: impl FnMut(usize) -> usize,
    ) -> Vec<u8> {
        let mut known = Vec::from_iter(row.iter().copied().map(Some));
        known.resize(2 * pattern.len(), None);
        let value = |(&term, likely): (&Term, &Vec<u8>)| match term {
            Value(value) => value,
            Variable(name) => {
                *known[usize::from(name)].get_or_insert_with(|| likely[pick(likely.len())])
            }
        };
        pattern.iter().zip(&self.likely).map(value).collect()
    }

    /// Returns a state from which `steps` moves lead to a goal, or fewer moves if the walk reaches a dead end. The walk
    /// assumes that the promises are true.
    pub fn scramble(&self, steps: u32, random: &mut Rng) -> Vec<u8> {
        let Description { rules, promises, goals, .. } = self.description;
        let mut pick = |count: usize| random.u32(..count as u32) as usize;
        let mut row = self.filled(&goals[pick(goals.len())], &[], &mut pick);
        let reversed = Vec::from_iter(
            rules.iter().map(|rule| rule.promising(&promises[rule.source as usize]).reversed()),
        );
        let mut passed = VecDeque::<FxHashSet<Vec<u8>>>::new();
        for _ in 0..steps {
            let guesses = |rule: &Rule| if rule.has_unbound_variable() { GUESSES } else { 1 };
            let undoing = reversed
                .iter()
                .filter(|rule| matches(&rule.before, &row))
                .flat_map(|rule| std::iter::repeat_n(rule, guesses(rule)));
            let mut before =
                Vec::from_iter(undoing.map(|rule| self.filled(&rule.after, &row, &mut pick)));
            before.sort_unstable();
            before.dedup();
            (1..before.len()).for_each(|last| before.swap(last, pick(last + 1)));
            let is_new =
                |state: &[u8]| state != row && passed.iter().all(|states| !states.contains(state));
            let goes_on = |state: &[u8]| {
                reversed
                    .iter()
                    .any(|rule| matches(&rule.before, state) && !may_give(&rule.after, state, &row))
            };
            let mut new = before.iter().filter(|state| is_new(state));
            let best = new
                .clone()
                .find(|state| goes_on(state))
                .or_else(|| before.iter().find(|state| goes_on(state)));
            let Some(next) = best.or(new.next()).or(before.first()).cloned() else { break };
            passed.truncate(MEMORY - 1);
            passed.push_front(
                before.into_iter().chain([std::mem::replace(&mut row, next)]).collect(),
            );
        }
        row
    }
}

fn matches(pattern: &[Term], row: &[u8]) -> bool {
    pattern.iter().zip(row).all(|(&term, &held)| match term {
        Value(value) => held == value,
        Variable(first) => held == row[usize::from(first)],
    })
}

/// Returns whether `pattern` can equal `to` when its bound variables take their values from `from`.
fn may_give(pattern: &[Term], from: &[u8], to: &[u8]) -> bool {
    pattern.iter().zip(to).all(|(&term, held)| match term {
        Value(value) => *held == value,
        Variable(name) => from.get(usize::from(name)).is_none_or(|value| value == held),
    })
}
