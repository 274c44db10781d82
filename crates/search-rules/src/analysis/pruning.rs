//! Move pruning: finds sequences of rules that a search can skip (Burch and Holte 2012).
//!
//! A depth-first search has no visited set, so it reaches the same state by many paths. For example, a move and its
//! inverse lead nowhere, and two independent moves give the same state in either order. Such cases can be found once,
//! from the rules alone.
//!
//! Sequences are ordered by length, and then by the order of their rules. A sequence is *redundant* if an earlier
//! sequence costs no more, applies wherever it applies, and gives the same state. Among the cheapest paths to a state,
//! the earliest contains no redundant sequence, so it is never pruned. That path has no cycle either, so pruning can be
//! combined with a check for cycles on the current path. It cannot be combined with a visited set (Holte 2013).
//!
//! A rule with unbound variables has several outcomes, and is left out of the analysis. The caller must always try such
//! a rule, and the history after it is empty.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::Invariants;
use crate::rule::{Rule, Term, Value, Variable};

/// The most terms to compute for all pairs of rules.
const PAIR_TERMS: usize = 8_000_000;
/// The most terms to compute for the sequences of each length above two.
const LONGER_TERMS: usize = 2_000_000;
const MAX_LENGTH: usize = 8;
/// The most earlier sequences with the same effect that are compared with a new sequence.
const MAX_RIVALS: usize = 32;

/// An automaton that says which rules may come next. Each of its states is a *history*, which stands for the last few
/// rules of a path. History 0 belongs to the empty path.
pub(crate) struct Pruning {
    rules: usize,
    /// For each history, the set of rules that may follow.
    allowed: Vec<u64>,
    /// For each history and rule, the next history.
    next: Vec<u32>,
}

impl Pruning {
    /// Builds the automaton. It examines at most `patience` sequences of each length above two.
    pub fn new(invariants: &Invariants, rules: &[Rule], patience: usize) -> Self {
        let (positions, words) = (invariants.values.len(), rules.len().div_ceil(64));
        let mut automaton = Self { rules: rules.len(), allowed: Vec::new(), next: Vec::new() };
        // The sequences that are not redundant. Each is stored with its suffix: the history that remains when its first
        // rule is removed.
        let mut kept = vec![(Rule::identity(positions), 0)];
        let mut by_effect = FxHashMap::from_iter([(effect(&kept[0].0), vec![0])]);
        let mut level = 0..1;
        let single_outcome_rules = Vec::from_iter(
            rules.iter().enumerate().filter(|(_, rule)| !rule.has_unbound_variable()),
        );
        for length in 1.. {
            for history in level.clone() {
                automaton.allowed.resize((history + 1) * words, 0);
                automaton.next.resize((history + 1) * rules.len(), 0);
                let (so_far, suffix) = kept[history].clone();
                for &(index, rule) in &single_outcome_rules {
                    if history > 0 && automaton.allowed(suffix)[index / 64] >> (index % 64) & 1 == 0
                    {
                        continue;
                    }
                    let Some(sequence) = extended(&so_far, rule, invariants) else { continue };
                    let rivals = by_effect.entry(effect(&sequence)).or_default();
                    if history == 0
                        || !rivals
                            .iter()
                            .take(MAX_RIVALS)
                            .any(|&rival| covers(&kept[rival].0, &sequence))
                    {
                        rivals.push(kept.len());
                        automaton.allowed[history * words + index / 64] |= 1 << (index % 64);
                        automaton.next[history * rules.len() + index] = kept.len() as u32;
                        kept.push((
                            sequence,
                            if history == 0 { 0 } else { automaton.after(suffix, index) },
                        ));
                    }
                }
            }
            level = level.end..kept.len();
            let most = if length == 1 {
                PAIR_TERMS / positions
            } else {
                patience.min(LONGER_TERMS / positions)
            };
            if length == MAX_LENGTH || level.len() * rules.len() > most {
                break;
            }
        }
        // The longest sequences were not extended, so they cannot serve as histories. Each is replaced by its suffix.
        automaton
            .next
            .iter_mut()
            .filter(|next| level.contains(&(**next as usize)))
            .for_each(|next| *next = kept[*next as usize].1 as u32);
        automaton
    }

    /// Returns the set of rules that may follow `history`.
    #[inline(always)]
    pub fn allowed(&self, history: usize) -> &[u64] {
        let words = self.rules.div_ceil(64);
        &self.allowed[history * words..][..words]
    }

    /// Returns the history that results from applying `rule` after `history`.
    #[inline(always)]
    pub fn after(&self, history: usize, rule: usize) -> usize {
        self.next[history * self.rules + rule] as usize
    }
}

/// Returns the combined effect of `sequence` followed by `rule`, or `None` if `rule` can never follow `sequence`.
fn extended(sequence: &Rule, rule: &Rule, invariants: &Invariants) -> Option<Rule> {
    let can_pass = |(position, &test): (usize, &Term)| match (sequence.after[position], test) {
        (Value(held), Value(wanted)) => held == wanted,
        (_, Value(wanted)) => invariants.has_room(&sequence.after, position, wanted),
        _ => true,
    };
    let mut both = rule.before.iter().enumerate().all(can_pass).then(|| sequence.clone())?;
    let meaning = |term: Term, state: &[Term]| {
        if let Variable(position) = term { state[usize::from(position)] } else { term }
    };
    for (position, &test) in rule.before.iter().enumerate() {
        match (both.after[position], meaning(test, &both.after)) {
            (held, wanted) if held == wanted => {}
            (Value(_), Value(_)) => return None,
            // Unify the two terms. Keeping the lesser term prefers a value to a variable, and keeps a variable numbered
            // by its first position.
            (held, wanted) => both.replace(held.max(wanted), held.min(wanted)),
        }
    }
    both.after = rule.after.iter().map(|&term| meaning(term, &both.after)).collect();
    both.cost += rule.cost;
    Some(both)
}

/// Returns a hash of the changes that `sequence` makes.
fn effect(sequence: &Rule) -> u64 {
    let mut hasher = FxHasher::default();
    sequence.changes().for_each(|position| (position, sequence.after[position]).hash(&mut hasher));
    hasher.finish()
}

/// Returns whether `earlier` can replace `sequence` in every state, at no greater cost.
fn covers(rival: &Rule, sequence: &Rule) -> bool {
    let there = |&term: &Term| {
        if let Variable(position) = term { sequence.before[usize::from(position)] } else { term }
    };
    rival.cost <= sequence.cost
        && rival.before.iter().map(there).eq(sequence.before.iter().copied())
        && rival.after.iter().map(there).eq(sequence.after.iter().copied())
}
