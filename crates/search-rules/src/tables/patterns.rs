//! Chooses the *patterns*: the set of features that each table keeps.
//!
//! A table gives good estimates when its features interfere with each other, as neighbouring tiles do. So a pattern
//! begins with a feature that a goal tests. It then repeatedly adds the feature that the rules connect most strongly to
//! the pattern, until the table would be too large. Haslum and others (2007) grow patterns in a similar way.
//!
//! A *blank* is the value of a group that other values trade places with, like the gap in a sliding puzzle. Moving a
//! blank is free, so several tables can keep the same blank and still be added together.

use super::slides::Slides;
use crate::analysis::{Feature, Invariants, Ranking};
use crate::error::ranges;
use crate::machine::Machine;
use crate::rule::{Rule, Term, Value, Variable};

pub(super) const MAX_TABLES: usize = 8;
/// If a group has more blanks than this, a move seldom has to wait for a blank, so the tables ignore the blanks.
const FEW_BLANKS: u8 = 2;

/// The chosen patterns, and how their tables may be combined.
pub(super) struct Choice {
    pub patterns: Vec<Vec<Feature>>,
    /// For each rule, the only position that receives something other than a blank. It is `None` if some rule has
    /// several such positions. When it is `Some`, each move is paid for in only one table, so the tables can be added
    /// (Yang and others 2008).
    pub movers: Option<Vec<usize>>,
    /// The blanks, which several tables may keep.
    pub blanks: Vec<Feature>,
    /// The graph on which the pieces slide, if the tables are built from it. The patterns then leave out the blank.
    pub slides: Option<Slides>,
}

/// A feature that may join a pattern.
struct Candidate {
    feature: Feature,
    /// The positions of the feature in the first goal that tests it.
    home: Vec<usize>,
    /// Whether some goal tests the feature.
    is_wanted: bool,
    is_used: bool,
}

impl Choice {
    /// Chooses patterns whose tables have at most `entries` entries each.
    pub fn new(machine: &Machine, entries: u64) -> Self {
        let (invariants, blanks) = (&machine.invariants, blanks(machine));
        let mover = |rule: &Rule| {
            let is_blank = |&position: &usize| {
                blanks.iter().any(|blank| {
                    Some(*blank) == Feature::of(invariants, position, rule.after[position])
                })
            };
            let mut moved = rule.changes().filter(|position| !is_blank(position));
            Some(moved.next().unwrap_or(0)).filter(|_| moved.next().is_none())
        };
        let movers = Option::<Vec<_>>::from_iter(machine.rules.iter().map(mover));
        let blanks = if movers.is_some() { blanks } else { Vec::new() };
        let is_exact = Ranking::new(invariants, &Feature::all(invariants)).count <= entries;
        let slides = Slides::new(machine, &blanks).filter(|_| !is_exact);
        let with_blanks = |pattern: &[Feature]| {
            let is_needed = |blank: &&Feature| {
                let Feature::Places { group, value } = **blank else { return false };
                let is_beside = |feature: &Feature| matches!(*feature, Feature::Places { group: other, .. } if other == group);
                invariants.groups[group].counts[usize::from(value)] <= FEW_BLANKS
                    && pattern.iter().any(is_beside)
                    && slides.is_none()
            };
            Vec::from_iter(blanks.iter().filter(is_needed).chain(pattern).copied())
        };
        let features =
            Feature::all(invariants).into_iter().filter(|feature| !blanks.contains(feature));
        let mut candidates =
            Vec::from_iter(features.map(|feature| Candidate::new(feature, machine)));
        let (ties, mut patterns) = (Ties::new(&machine.rules, invariants.values.len()), Vec::new());
        while patterns.len() < MAX_TABLES
            && let Some(seed) =
                candidates.iter().rposition(|candidate| candidate.is_wanted && !candidate.is_used)
        {
            let size = |pattern: &[Feature]| match &slides {
                Some(slides) => {
                    slides.size(pattern.len()).max(Ranking::new(invariants, pattern).count)
                }
                None => Ranking::new(invariants, &with_blanks(pattern)).count,
            };
            let pattern = grow(seed, &mut candidates, &ties, movers.is_some(), size, entries);
            patterns.extend((!pattern.is_empty()).then(|| with_blanks(&pattern)));
        }
        Self { patterns, movers, blanks, slides }
    }

    /// Returns whether the table of `pattern` counts the cost of moving `feature`.
    pub fn pays(&self, pattern: &[Feature], feature: Feature) -> bool {
        pattern.contains(&feature) && !self.blanks.contains(&feature)
    }
}

/// Grows a pattern greedily from the candidate `seed`, as long as `size` stays within `entries`.
fn grow(
    seed: usize,
    candidates: &mut [Candidate],
    ties: &Ties,
    is_additive: bool,
    size: impl Fn(&[Feature]) -> u64,
    entries: u64,
) -> Vec<Feature> {
    let (mut pattern, mut next) = (Vec::new(), Some(seed));
    // How strongly each candidate is connected to the pattern, or `None` if the candidate can no longer be added.
    let mut pull = Vec::from_iter(
        candidates.iter().map(|candidate| (!is_additive || !candidate.is_used).then_some(0)),
    );
    candidates[seed].is_used = true;
    while let Some(tried) = next {
        pull[tried] = None;
        pattern.push(candidates[tried].feature);
        if size(&pattern) <= entries {
            candidates[tried].is_used = true;
            // Earlier features have a slightly greater weight, which keeps the pattern compact.
            let weight = 100_u64.saturating_sub(pattern.len() as u64);
            for (pull, other) in pull.iter_mut().zip(&*candidates) {
                *pull = pull
                    .map(|pull| pull + weight * ties.between(&candidates[tried].home, &other.home));
            }
        } else {
            pattern.pop();
        }
        // A feature that no other table keeps counts double. A feature with no connection is added only if a goal tests
        // it.
        let merit = |at: usize| {
            let Candidate { is_wanted, is_used, .. } = candidates[at];
            Some((pull[at]? * if is_used { 1 } else { 2 }, is_wanted && !is_used))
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

/// Returns the blank of each group, which is taken to be the value that the rules write most often.
fn blanks(machine: &Machine) -> Vec<Feature> {
    let Invariants { groups, group_of, .. } = &machine.invariants;
    let mut written = vec![[0; 256]; groups.len()];
    for rule in &machine.rules {
        for position in rule.changes() {
            if let (Some(group), Value(value)) = (group_of[position], rule.after[position]) {
                written[group][usize::from(value)] += 1;
            }
        }
    }
    let blank = |(group, written): (usize, [u32; 256])| {
        let counts = &groups[group].counts;
        let value = (0..counts.len())
            .filter(|&value| written[value] > 0)
            .max_by_key(|&value| (written[value], counts[value]))?;
        Some(Feature::Places { group, value: value as u8 })
    };
    written.into_iter().enumerate().filter_map(blank).collect()
}

/// For each pair of positions, the number of rules that change the first and test or change the second.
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
                    Variable(first)
                        if usize::from(first) < positions
                            && usize::from(first) != position % positions =>
                    {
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

/// Describes a pattern in words: the positions that it keeps completely, and the values that it follows. The
/// description is part of the name of a saved table, so it must not change.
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
                format!(" (group {})", index + 1)
            } else {
                String::new()
            };
            parts.push(format!("values {kept}{place}"));
        }
    }
    parts.join(" and ")
}
