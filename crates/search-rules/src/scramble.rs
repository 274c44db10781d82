//! Random walks away from a goal, straight from the rules.

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::bits::Values;
use crate::notation::Description;
use crate::rule::{Rule, Term, Value, Variable};

/// While it can, a walk avoids the states that it could have gone to in this many steps before, so that it gets somewhere.
const MEMORY: usize = 8;

/// A rule that is run backward must guess what it overwrote, and most guesses are dead ends. It makes this many.
const GUESSES: usize = 100;

/// Fills in what the text leaves open.
pub(crate) struct Scrambler<'a> {
    description: &'a Description,
    /// For each position, the values that the rules name there, or else all.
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

    /// `pattern` with the values of `row` for its variables. For one that is unbound, `pick` says which of so many values it gets.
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

    /// A state from which `steps` moves lead to a goal, or fewer if the walk meets a dead end. It trusts the promises.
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

/// Whether `pattern`, with the values of `from` for its variables, may be `to`.
fn may_give(pattern: &[Term], from: &[u8], to: &[u8]) -> bool {
    pattern.iter().zip(to).all(|(&term, held)| match term {
        Value(value) => *held == value,
        Variable(name) => from.get(usize::from(name)).is_none_or(|value| value == held),
    })
}
