//! Finds the sequences of rules that no cheapest path needs (Burch and Holte 2012).
//!
//! Sequences are taken shortest first, and then in the order of the rules. One is *redundant* if an earlier one
//! costs no more, applies wherever it does, and gives the same state there. Of the cheapest paths to a state, the
//! earliest has no redundant part, so it is never pruned. It has no cycle either, so pruning is safe beside a check
//! of the current path. It is not safe beside a visited set (Holte 2013).

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::Invariants;
use crate::rule::{Rule, Term, Value, Variable};

/// The most terms to work out for all pairs of rules, and for the sequences of each greater length.
const PAIR_TERMS: usize = 8_000_000;
const LONGER_TERMS: usize = 2_000_000;
const MAX_LENGTH: usize = 8;
/// How many earlier sequences with the same effect are compared with a new one.
const MAX_RIVALS: usize = 32;

/// An automaton whose states, the *histories*, are the last few rules of a path. History 0 is the empty path's.
pub(crate) struct Pruning {
    rules: usize,
    /// For each history, the set of rules that may follow.
    allowed: Vec<u64>,
    /// For each history and rule, the next history.
    next: Vec<u32>,
}

impl Pruning {
    /// It tries no more than `patience` sequences of any length over two.
    pub fn new(invariants: &Invariants, rules: &[Rule], patience: usize) -> Self {
        let (positions, words) = (invariants.values.len(), rules.len().div_ceil(64));
        let mut automaton = Self { rules: rules.len(), allowed: Vec::new(), next: Vec::new() };
        // The sequences that are not redundant, each with the history that is all but its first rule.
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
        // The longest sequences are no histories: each gives way to its suffix.
        automaton
            .next
            .iter_mut()
            .filter(|next| level.contains(&(**next as usize)))
            .for_each(|next| *next = kept[*next as usize].1 as u32);
        automaton
    }

    /// The set of rules that may follow `history`.
    #[inline(always)]
    pub fn allowed(&self, history: usize) -> &[u64] {
        let words = self.rules.div_ceil(64);
        &self.allowed[history * words..][..words]
    }

    #[inline(always)]
    pub fn after(&self, history: usize, rule: usize) -> usize {
        self.next[history * self.rules + rule] as usize
    }
}

/// What `sequence` and then `rule` come to, unless no state allows both.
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
            // A value is less than any variable, and a variable keeps the name of its first position.
            (held, wanted) => both.replace(held.max(wanted), held.min(wanted)),
        }
    }
    both.after = rule.after.iter().map(|&term| meaning(term, &both.after)).collect();
    both.cost += rule.cost;
    Some(both)
}

/// A hash of what `sequence` changes.
fn effect(sequence: &Rule) -> u64 {
    let mut hasher = FxHasher::default();
    sequence.changes().for_each(|position| (position, sequence.after[position]).hash(&mut hasher));
    hasher.finish()
}

/// Whether `rival` can always stand in for `sequence`.
fn covers(rival: &Rule, sequence: &Rule) -> bool {
    let there = |&term: &Term| {
        if let Variable(position) = term { sequence.before[usize::from(position)] } else { term }
    };
    rival.cost <= sequence.cost
        && rival.before.iter().map(there).eq(sequence.before.iter().copied())
        && rival.after.iter().map(there).eq(sequence.after.iter().copied())
}
