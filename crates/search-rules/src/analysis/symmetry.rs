//! Finds the symmetries of the rules and the goals (after Pochter, Zohar and Rosenschein 2011).
//!
//! A *symmetry* permutes the positions and renames the values, in such a way that every rule becomes a rule of the same
//! cost and every goal becomes a goal. A state and its image are then equally far from a goal. Rubik's cube has 48
//! symmetries, and the 15-puzzle has 2.
//!
//! Positions that can pass values to each other form a *class*, and must rename their values in the same way. So the
//! *points* that a symmetry permutes are the positions, followed by the values of each class.

use rustc_hash::{FxHashMap, FxHashSet};

use super::automorphisms::{Permutation, Structure, mix, subgroup};
use super::{Feature, Invariants};
use crate::bits::Values;
use crate::rule::{Rule, Term, Value, Variable, anything, variables};

/// The most symmetries to use. Each one adds to the time that hashing a state takes.
pub(crate) const MAX_SYMMETRIES: usize = 64;
/// No search is made if the number of rules and goals, times the number of positions, is greater than this.
const MAX_TERMS: usize = 500_000;

/// A group of symmetries. They are numbered from 0, which is the identity.
pub(crate) struct Symmetries {
    points: Points,
    permutations: Vec<Permutation>,
    /// For each symmetry, the position that each position takes its value from.
    sources: Vec<Vec<usize>>,
    /// Whether it is known that there are no other symmetries.
    pub is_whole: bool,
}

struct Points {
    class_of: Vec<usize>,
    /// For each class, the point of each value that it can hold.
    of_value: Vec<Vec<usize>>,
    /// The value of each point. It is 0 for the positions.
    values: Vec<u8>,
}

impl Symmetries {
    /// Finds symmetries that map each set of goals to itself. The goals must obey `invariants`.
    pub fn find(invariants: &Invariants, rules: &[Rule], goal_sets: [&[Vec<Term>]; 2]) -> Self {
        let is_small = (rules.len() + goal_sets[0].len()) * invariants.values.len() <= MAX_TERMS;
        // A goal is treated as a rule that changes nothing, with a cost that no rule has.
        let goals =
            goal_sets.into_iter().zip([u64::MAX, u64::MAX - 1]).flat_map(|(goals, cost)| {
                goals.iter().map(move |goal| Rule {
                    before: goal.clone(),
                    after: goal.clone(),
                    cost,
                    source: 0,
                })
            });
        let statements = rules.iter().cloned().chain(goals).filter(|_| is_small);
        let statements =
            FxHashSet::from_iter(statements.map(|rule| Rule { source: 0, ..rule }.split(|_| ())));
        let points = Points::new(invariants, &statements);
        let is_symmetry = |permutation: &Permutation| {
            points.keeps_invariants(permutation, invariants)
                && statements
                    .iter()
                    .all(|rule| statements.contains(&points.rule_image(permutation, rule)))
        };
        let (generators, is_finished) = if is_small {
            points.structure(invariants, &statements).generators(&is_symmetry)
        } else {
            (Vec::new(), false)
        };
        let (permutations, is_whole) = subgroup(points.values.len(), &generators, MAX_SYMMETRIES);
        let sources = permutations.iter().map(|permutation| {
            let mut sources = Vec::from_iter(0..points.class_of.len());
            sources.sort_unstable_by_key(|&position| permutation[position]);
            sources
        });
        Self { sources: sources.collect(), permutations, points, is_whole: is_whole && is_finished }
    }

    pub fn len(&self) -> usize {
        self.permutations.len()
    }

    /// Returns the position and the value that `symmetry` turns a value at `position` into.
    #[inline]
    pub fn image(&self, symmetry: usize, position: usize, value: u8) -> (usize, u8) {
        let permutation = &self.permutations[symmetry];
        (permutation[position], self.points.value_image(permutation, position, value))
    }

    pub fn feature_image(
        &self,
        symmetry: usize,
        feature: Feature,
        invariants: &Invariants,
    ) -> Option<Feature> {
        let (position, value) = match feature {
            Feature::Places { group, value } => (invariants.groups[group].positions[0], value),
            Feature::Content { position } => (position, invariants.values[position].iter().next()?),
        };
        let (position, value) = self.image(symmetry, position, value);
        Feature::of(invariants, position, Value(value))
    }

    /// Returns the position that `symmetry` moves to `position`.
    pub fn source(&self, symmetry: usize, position: usize) -> usize {
        self.sources[symmetry][position]
    }

    /// Returns the rule that moves the values as `symmetry` does, without renaming them.
    pub fn shuffle(&self, symmetry: usize) -> Rule {
        let after =
            Vec::from_iter(self.sources[symmetry].iter().map(|&source| Variable(source as u16)));
        Rule { before: anything(after.len()), after, cost: 0, source: 0 }
    }

    /// Returns the values of the image of `row`.
    pub fn row_image(&self, symmetry: usize, row: &[u8]) -> impl Iterator<Item = u8> {
        self.sources[symmetry]
            .iter()
            .map(move |&source| self.image(symmetry, source, row[source]).1)
    }

    /// Returns the least of the images of `row`.
    pub fn representative(&self, row: &[u8]) -> Vec<u8> {
        let image = |symmetry: usize| self.row_image(symmetry, row);
        image((0..self.len()).min_by(|&one, &other| image(one).cmp(image(other))).unwrap_or(0))
            .collect()
    }
}

impl std::hash::Hash for Symmetries {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.permutations.hash(hasher);
    }
}

impl Points {
    fn new(invariants: &Invariants, statements: &FxHashSet<Rule>) -> Self {
        let positions = invariants.values.len();
        let mut class_of = Vec::from_iter(0..positions);
        let mut join = |one: usize, other: usize| {
            let (kept, gone) =
                (class_of[one].min(class_of[other]), class_of[one].max(class_of[other]));
            if kept != gone {
                class_of.iter_mut().filter(|class| **class == gone).for_each(|class| *class = kept);
            }
        };
        for group in &invariants.groups {
            group.positions.iter().for_each(|&position| join(position, group.positions[0]));
        }
        for rule in statements {
            for (place, term) in rule.before.iter().chain(&rule.after).enumerate() {
                if let Variable(first) = *term {
                    join(place % positions, usize::from(first) % positions);
                }
            }
        }
        let mut held = vec![Values::default(); positions];
        (0..positions).for_each(|position| {
            held[class_of[position]] = held[class_of[position]].or(invariants.values[position])
        });
        let mut values = vec![0; positions];
        let number = |held: &Values| {
            let mut points = vec![usize::MAX; held.end()];
            for value in held.iter() {
                points[usize::from(value)] = values.len();
                values.push(value);
            }
            points
        };
        Self { of_value: held.iter().map(number).collect(), class_of, values }
    }

    #[inline]
    fn point(&self, position: usize, value: u8) -> usize {
        self.of_value[self.class_of[position]][usize::from(value)]
    }

    #[inline]
    fn value_image(&self, permutation: &Permutation, position: usize, value: u8) -> u8 {
        self.values[permutation[self.point(position, value)]]
    }

    fn rule_image(&self, permutation: &Permutation, rule: &Rule) -> Rule {
        let side = |terms: &[Term]| {
            let mut image = terms.to_vec();
            for (position, &term) in terms.iter().enumerate() {
                image[permutation[position]] = term
                    .value()
                    .map_or(term, |value| Value(self.value_image(permutation, position, value)));
            }
            image
        };
        Rule { before: side(&rule.before), after: side(&rule.after), ..*rule }.split(|_| ())
    }

    /// Returns whether `permutation` maps the states that obey the invariants to such states.
    fn keeps_invariants(&self, permutation: &Permutation, invariants: &Invariants) -> bool {
        let positions = self.class_of.len();
        let keeps_values = |position: usize| {
            let (image, values) = (permutation[position], invariants.values[position]);
            let is_kept = |value: u8| {
                let (point, renamed) = (
                    permutation[self.point(position, value)],
                    self.value_image(permutation, position, value),
                );
                invariants.values[image].contains(renamed)
                    && self.point(image, renamed) == point
                    && copies(invariants, image, renamed) == copies(invariants, position, value)
            };
            image < positions
                && invariants.values[image].len() == values.len()
                && values.iter().all(is_kept)
        };
        let stays_together = |positions: &[usize]| {
            positions.iter().all(|&position| {
                invariants.group_of[permutation[position]]
                    == invariants.group_of[permutation[positions[0]]]
            })
        };
        (0..positions).all(keeps_values)
            && invariants.groups.iter().all(|group| stays_together(&group.positions))
    }

    /// Returns a structure whose automorphisms are the symmetries. Besides the points, it has a vertex for each group,
    /// each statement and each variable.
    fn structure(&self, invariants: &Invariants, statements: &FxHashSet<Rule>) -> Structure {
        let [position_kind, value_kind, group_kind, rule_kind, variable_kind, holds, before, after] =
            [1, 2, 3, 4, 5, 6, 7, 8].map(|kind| mix(kind, 0));
        let (mut colours, mut tuples) = (vec![value_kind; self.values.len()], Vec::new());
        let first_group = colours.len();
        colours.resize(first_group + invariants.groups.len(), group_kind);
        for (position, values) in invariants.values.iter().enumerate() {
            // Exchanging positions that never change would gain nothing, so each of them has a colour of its own.
            colours[position] =
                mix(position_kind, if values.len() == 1 { position as u64 + 1 } else { 0 });
            let group = invariants.group_of[position].map_or(position, |group| first_group + group);
            for value in values.iter() {
                tuples.push((
                    mix(holds, copies(invariants, position, value).into()),
                    [group, position, self.point(position, value)],
                ));
            }
        }
        for rule in statements {
            let (vertex, mut vertex_of) = (colours.len(), FxHashMap::default());
            colours.push(mix(rule_kind, rule.cost));
            let shared =
                variables(&rule.before).into_iter().filter(|variable| variable.1.len() > 1);
            let moved =
                rule.changes().flat_map(|position| [rule.before[position], rule.after[position]]);
            for term in
                shared.map(|variable| variable.0).chain(moved).filter(|term| term.value().is_none())
            {
                vertex_of.entry(term).or_insert_with(|| {
                    colours.push(variable_kind);
                    colours.len() - 1
                });
            }
            for (label, side) in [(before, &rule.before), (after, &rule.after)] {
                for (position, term) in side.iter().enumerate() {
                    let content = term
                        .value()
                        .map(|value| self.point(position, value))
                        .or(vertex_of.get(term).copied());
                    tuples.extend(content.map(|content| (label, [vertex, position, content])));
                }
            }
        }
        Structure { points: self.values.len(), colours, tuples }
    }
}

/// Returns how many copies of `value` the group of `position` has, or 0 if the position is in no group.
fn copies(invariants: &Invariants, position: usize, value: u8) -> u8 {
    invariants.group_at(position).map_or(0, |group| group.counts[usize::from(value)])
}
