//! Invariants of parity, found by linear algebra over the field of two elements.
//!
//! A state is a vector, with a bit for each value that each position may hold, and a bit for the sign of each
//! group whose values all differ. A move adds a vector to it. If the difference between a state and a goal is no sum
//! of such vectors, no moves lead from one to the other. That covers sliding puzzles, Lights Out and peg solitaire.

use super::Invariants;
use crate::bits::Ones;
use crate::rule::{Rule, Term, Value, variables};

/// With longer vectors, the elimination would take a noticeable time.
const MAX_BITS: usize = 4200;

/// The sums of some vectors, as a basis in reduced row echelon form.
#[derive(Clone)]
pub(super) struct Span {
    /// The first bit of each position. The bits of the signs come before them all.
    offsets: Vec<usize>,
    /// For each bit, the vector that has it for its pivot.
    basis: Vec<Option<Vec<u64>>>,
}

impl Span {
    /// All that the rules can add to a state, unless the vectors would be too long.
    pub fn of_moves(invariants: &Invariants, rules: &[Rule]) -> Option<Self> {
        let (mut offsets, mut bits) = (Vec::new(), invariants.groups.len());
        for values in &invariants.values {
            offsets.push(bits);
            bits += values.end();
        }
        let mut span = (bits <= MAX_BITS).then(|| Self { offsets, basis: vec![None; bits] })?;
        for rule in rules {
            let mut sample = [&rule.before, &rule.after]
                .map(|side| span.sample(invariants, side, rule))
                .concat();
            sample.extend(signs(invariants, &rule.before).chain(signs(invariants, &rule.after)));
            span.add(&sample);
            for (term, holders) in variables(&rule.before) {
                let moved = Vec::from_iter(
                    rule.changes().filter(|&at| rule.before[at] == term || rule.after[at] == term),
                );
                span.add_choices(invariants, &rule.before, &holders, &moved);
            }
            for (_, holders) in rule.unbound_variables() {
                span.add_choices(invariants, &rule.after, &holders, &holders);
            }
        }
        Some(span)
    }

    /// With the differences between the states that match `goal` too.
    pub fn opened(mut self, invariants: &Invariants, goal: &[Term]) -> Self {
        for (_, holders) in variables(goal) {
            self.add_choices(invariants, goal, &holders, &holders);
            holders
                .iter()
                .filter_map(|&position| invariants.group_of[position])
                .for_each(|sign| self.add(&[sign]));
        }
        self
    }

    /// Whether it holds the difference between two states, each of which may be just a pattern's first match.
    pub fn connects(&self, invariants: &Invariants, ends: [&[u8]; 2]) -> bool {
        let mut bits = Vec::new();
        for row in ends {
            bits.extend(
                row.iter().zip(&self.offsets).map(|(&value, offset)| offset + usize::from(value)),
            );
            bits.extend(signs(invariants, &Vec::from_iter(row.iter().map(|&value| Value(value)))));
        }
        self.reduce(&bits).iter().all(|&word| word == 0)
    }

    /// The bits of one `side` of `rule` at the positions that change, with each variable at its first option.
    fn sample(&self, invariants: &Invariants, side: &[Term], rule: &Rule) -> Vec<usize> {
        let (bound, unbound) = (variables(&rule.before), rule.unbound_variables());
        let first_option = |term: Term, pattern: &[Term], variables: &[(Term, Vec<usize>)]| {
            let (_, holders) = variables.iter().find(|variable| variable.0 == term)?;
            invariants.options(pattern, holders).iter().next()
        };
        let value = |term: Term| {
            term.value()
                .or_else(|| first_option(term, &rule.before, &bound))
                .or_else(|| first_option(term, &rule.after, &unbound))
        };
        rule.changes()
            .filter_map(|position| {
                Some(self.offsets[position] + usize::from(value(side[position])?))
            })
            .collect()
    }

    /// Adds what it changes at `places` when the variable of `pattern` at `holders` takes another value.
    fn add_choices(
        &mut self,
        invariants: &Invariants,
        pattern: &[Term],
        holders: &[usize],
        places: &[usize],
    ) {
        if places.is_empty() {
            return;
        }
        let mut options = invariants.options(pattern, holders).iter().map(usize::from);
        let Some(first) = options.next() else { return };
        for other in options {
            let bits = places
                .iter()
                .flat_map(|&position| [first, other].map(|value| self.offsets[position] + value));
            self.add(&Vec::from_iter(bits));
        }
    }

    /// What is left of the sum of `bits` once the basis has cleared every pivot.
    fn reduce(&self, bits: &[usize]) -> Vec<u64> {
        let mut rest = vec![0; self.basis.len().div_ceil(64)];
        for &bit in bits {
            rest[bit / 64] ^= 1 << (bit % 64);
            self.basis[bit].iter().for_each(|vector| add_to(&mut rest, vector));
        }
        rest
    }

    fn add(&mut self, bits: &[usize]) {
        let rest = self.reduce(bits);
        let lowest =
            rest.iter().enumerate().find_map(|(word, &bits)| Some((word, Ones(bits).next()?)));
        let Some((word, bit)) = lowest else { return };
        let holders = self.basis.iter_mut().flatten().filter(|vector| vector[word] >> bit & 1 == 1);
        holders.for_each(|vector| add_to(vector, &rest));
        self.basis[word * 64 + bit] = Some(rest);
    }
}

fn add_to(sum: &mut [u64], vector: &[u64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, word)| *sum ^= word);
}

/// The groups of distinct values in which `pattern` has an odd number of inversions.
fn signs(invariants: &Invariants, pattern: &[Term]) -> impl Iterator<Item = usize> {
    let is_odd = |&group: &usize| {
        let super::Group { positions, counts } = &invariants.groups[group];
        let inversions = |at: usize| {
            positions[..at]
                .iter()
                .filter(|&&earlier| pattern[earlier] > pattern[positions[at]])
                .count()
        };
        counts.iter().all(|&count| count <= 1)
            && (0..positions.len()).map(inversions).sum::<usize>() % 2 == 1
    };
    (0..invariants.groups.len()).filter(is_odd)
}
