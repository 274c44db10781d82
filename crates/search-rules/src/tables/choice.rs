//! Chooses the patterns: which features of a state each table sees.
//!
//! A pattern begins with a feature that the goals speak of, and grows by the one that the rules tie most closely to
//! it, as in Haslum and others (2007), until its table would be too large.

use crate::analysis::{Feature, Group, Invariants, Ranking};
use crate::error::ranges;
use crate::machine::Machine;
use crate::rule::{Rule, Term, Value, Variable};

/// The most tables that are added, and the most of which the greatest is taken.
const MAX_ADDED: usize = 64;
const MAX_RIVALS: usize = 8;
/// A pattern that is this many times too small may take a feature that makes it somewhat too large.
const FAR_TOO_SMALL: u64 = 100;
const OVERSHOOT: u64 = 8;

pub(super) struct Choice {
    pub patterns: Vec<Vec<Feature>>,
    /// No rule changes two features, and no two patterns share one. So a move counts in one table at most, and the
    /// tables add up (Yang and others 2008).
    pub is_additive: bool,
}

/// A feature that may join a pattern.
struct Candidate {
    feature: Feature,
    /// Where it is in the first goal.
    home: Vec<usize>,
    /// Whether the goals speak of it.
    is_wanted: bool,
    is_used: bool,
}

impl Choice {
    /// For tables of about `entries` each.
    pub fn new(machine: &Machine, entries: u64) -> Self {
        let (invariants, mut features) = (&machine.invariants, Feature::all(&machine.invariants));
        let blanks = blanks(machine);
        let is_additive = machine.rules.iter().all(|rule| {
            let is_blank = |position: usize| {
                invariants.group_of[position]
                    .is_some_and(|group| blanks[group] == Some(rule.after[position]))
            };
            rule.changes().filter(|&position| !is_blank(position)).count() <= 1
        });
        features.retain(|feature| !matches!(*feature, Feature::Places { group, value } if is_additive && blanks[group] == Some(Value(value))));
        let mut candidates =
            Vec::from_iter(features.into_iter().map(|feature| Candidate::new(feature, machine)));
        let (ties, mut patterns) = (Ties::new(&machine.rules, invariants.values.len()), Vec::new());
        while patterns.len() < if is_additive { MAX_ADDED } else { MAX_RIVALS }
            && let Some(seed) =
                candidates.iter().rposition(|candidate| candidate.is_wanted && !candidate.is_used)
        {
            patterns.push(grow(
                seed,
                &mut candidates,
                &ties,
                is_additive,
                |pattern| Ranking::new(invariants, pattern).count,
                entries,
            ));
        }
        patterns.retain(|pattern| !pattern.is_empty());
        Self { patterns, is_additive }
    }
}

fn grow(
    seed: usize,
    candidates: &mut [Candidate],
    ties: &Ties,
    is_additive: bool,
    size: impl Fn(&[Feature]) -> u64,
    entries: u64,
) -> Vec<Feature> {
    let (mut pattern, mut so_far, mut next) = (Vec::new(), 1, Some(seed));
    // How closely each candidate is tied to the pattern, until it has been tried.
    let mut pull = Vec::from_iter(
        candidates.iter().map(|candidate| (!is_additive || !candidate.is_used).then_some(0)),
    );
    candidates[seed].is_used = true;
    while let Some(tried) = next {
        pull[tried] = None;
        pattern.push(candidates[tried].feature);
        let larger = size(&pattern);
        if larger <= entries || so_far < entries / FAR_TOO_SMALL && larger <= entries * OVERSHOOT {
            (so_far, candidates[tried].is_used) = (larger, true);
            for (pull, other) in pull.iter_mut().zip(&*candidates) {
                *pull = pull.map(|pull| pull + ties.between(&candidates[tried].home, &other.home));
            }
        } else {
            pattern.pop();
        }
        // What no other table sees counts double. A feature with no tie is of use only for a goal's sake.
        let merit = |at: usize| {
            Some((
                pull[at]? * if candidates[at].is_used { 1 } else { 2 },
                candidates[at].is_wanted && !candidates[at].is_used,
            ))
        };
        next =
            (0..pull.len()).filter(|&at| merit(at) > Some((0, false))).max_by_key(|&at| merit(at));
    }
    pattern.sort();
    pattern
}

impl Candidate {
    fn new(feature: Feature, machine: &Machine) -> Self {
        let (goals, invariants) = (&machine.goals, &machine.invariants);
        let (home, is_wanted) = match feature {
            Feature::Content { position } => {
                let is_tested = |goal: &Vec<Term>| {
                    matches!(goal[position], Value(_))
                        || goal.iter().filter(|&&term| term == goal[position]).count() > 1
                };
                (vec![position], goals.iter().any(is_tested))
            }
            Feature::Places { group, value } => {
                let positions = &invariants.groups[group].positions;
                let home = |goal: &Vec<Term>| {
                    Vec::from_iter(
                        positions
                            .iter()
                            .copied()
                            .filter(|&position| goal[position] == Value(value)),
                    )
                };
                let home = goals.iter().map(home).find(|home| !home.is_empty());
                let is_wanted = home.is_some();
                (home.unwrap_or_else(|| positions[..1].to_vec()), is_wanted)
            }
        };
        Self { feature, home, is_wanted, is_used: false }
    }
}

/// For each group, the value that the rules write most often, as they do the blank of a sliding puzzle.
fn blanks(machine: &Machine) -> Vec<Option<Term>> {
    let Invariants { groups, group_of, .. } = &machine.invariants;
    let mut written = vec![[0; 256]; groups.len()];
    for rule in &machine.rules {
        for position in rule.changes() {
            if let (Some(group), Value(value)) = (group_of[position], rule.after[position]) {
                written[group][usize::from(value)] += 1;
            }
        }
    }
    let blank = |(group, written): (&Group, [u32; 256])| {
        let values = (0..group.counts.len()).filter(|&value| written[value] > 0);
        values
            .max_by_key(|&value| (written[value], group.counts[value]))
            .map(|value| Value(value as u8))
    };
    groups.iter().zip(written).map(blank).collect()
}

/// For two positions, how many rules change one and test or change the other.
struct Ties(Vec<Vec<u64>>);

impl Ties {
    fn new(rules: &[Rule], positions: usize) -> Self {
        let mut ties = vec![vec![0; positions]; positions];
        for rule in rules {
            let mut is_read = Vec::from_iter(
                rule.before
                    .iter()
                    .zip(&rule.after)
                    .map(|(before, after)| before != after || matches!(before, Value(_))),
            );
            for (position, &term) in rule.before.iter().chain(&rule.after).enumerate() {
                match term {
                    Variable(first) if usize::from(first) != position % positions => {
                        (is_read[position % positions], is_read[usize::from(first)]) = (true, true)
                    }
                    _ => {}
                }
            }
            for changed in rule.changes() {
                ties[changed]
                    .iter_mut()
                    .zip(&is_read)
                    .for_each(|(tie, &is_read)| *tie += u64::from(is_read));
            }
        }
        Self(ties)
    }

    fn between(&self, some: &[usize], others: &[usize]) -> u64 {
        some.iter()
            .flat_map(|&one| {
                others.iter().map(move |&other| self.0[one][other] + self.0[other][one])
            })
            .sum()
    }
}

/// A pattern in words: the positions that it sees whole, and the values that it follows.
pub(super) fn describe(pattern: &[Feature], machine: &Machine) -> String {
    let (invariants, ranking) = (&machine.invariants, Ranking::new(&machine.invariants, pattern));
    let is_whole = |&position: &usize| {
        invariants.values[position].len() > 1
            && ranking.images(position, invariants.values[position]) == invariants.values[position]
    };
    let whole = Vec::from_iter((0..invariants.values.len()).filter(is_whole));
    let mut parts = Vec::from_iter((!whole.is_empty()).then(|| {
        format!("position{} {}", if whole.len() == 1 { "" } else { "s" }, ranges(&whole))
    }));
    for (index, group) in
        invariants.groups.iter().enumerate().filter(|(_, group)| !is_whole(&group.positions[0]))
    {
        let names = &machine.description.domains[group.positions[0]].values;
        let kept = (0..names.len()).filter(|&value| {
            pattern.contains(&Feature::Places { group: index, value: value as u8 })
        });
        let kept = Vec::from_iter(kept.map(|value| &*names[value])).join(" ");
        if !kept.is_empty() {
            let place = if invariants.groups.len() > 1 {
                format!(" in the group of position {}", group.positions[0] + 1)
            } else {
                String::new()
            };
            parts.push(format!("values {kept}{place}"));
        }
    }
    parts.join(" and ")
}
