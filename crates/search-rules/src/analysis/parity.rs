//! Finds parity invariants by linear algebra modulo 2.
//!
//! A state is written as a vector of bits. There is one bit for each value that each position can hold. There is also
//! one bit for each group whose values are all different, which holds the sign of the group's permutation. A move flips
//! some bits, which is the same as adding a vector modulo 2.
//!
//! Any path adds a sum of move vectors. So if the difference between the start and a goal is not such a sum, no path
//! connects them. Gaussian elimination decides this. The test finds the well-known parity arguments for sliding
//! puzzles, Lights Out and peg solitaire.

use super::Invariants;
use super::slots::is_odd;
use crate::bits::Ones;
use crate::rule::{Rule, Term, Value, variables};

/// The longest vector to analyse. With longer vectors, the elimination would take a noticeable time.
const MAX_BITS: usize = 4200;

/// The set of all sums of some vectors. It is stored as a basis in reduced row echelon form.
#[derive(Clone)]
pub(super) struct Span {
    /// The index of each position's first bit. The sign bits come before the bits of all positions.
    offsets: Vec<usize>,
    /// For each bit, the basis vector whose pivot is that bit, if there is one.
    basis: Vec<Option<Vec<u64>>>,
}

impl Span {
    /// Returns the span of the vectors that the rules can add to a state, or `None` if the vectors would be too long.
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

    /// Extends the span with the differences between the states that match `goal`.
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

    /// Counts the independent parities that the rules preserve, apart from those that the other invariants imply.
    pub fn parities(mut self, invariants: &Invariants) -> usize {
        let dimension = |span: &Self| span.basis.iter().flatten().count();
        let (before, offsets) = (dimension(&self), self.offsets.clone());
        let bit = |position: usize, value: u8| offsets[position] + usize::from(value);
        // Add the differences between all the states that obey the other invariants.
        for (position, values) in invariants.values.iter().enumerate() {
            let first = values.iter().next().unwrap_or(0);
            for value in values.iter().skip(1) {
                let mut bits = vec![bit(position, first), bit(position, value)];
                if let Some(group) = invariants.group_of[position] {
                    let super::Group { positions, counts } = &invariants.groups[group];
                    bits.extend([bit(positions[0], first), bit(positions[0], value)]);
                    let has_sign =
                        position != positions[0] && counts.iter().all(|&count| count <= 1);
                    bits.extend(has_sign.then_some(group));
                    // With more than two positions, the sign does not follow from the other bits.
                    if has_sign && positions.len() > 2 {
                        self.add(&[group]);
                    }
                }
                self.add(&bits);
            }
        }
        dimension(&self) - before
    }

    /// Returns whether the span contains the difference between two states. A state may be the first match of a
    /// pattern, and so need not obey the counts of its groups.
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

    /// Returns the bits of one `side` of `rule` at the positions that change, when each variable has its first possible
    /// value.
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

    /// Takes the variable that `pattern` has at `holders`. For each of its other possible values, adds the bits that
    /// flip at `places` when that value replaces the first one.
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

    /// Returns the remainder of the vector with these `bits` after elimination by the basis. The remainder is zero
    /// exactly when the vector is in the span.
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

/// Returns the groups of distinct values in which `pattern` has an odd number of inversions.
fn signs(invariants: &Invariants, pattern: &[Term]) -> impl Iterator<Item = usize> {
    let has_sign = |&group: &usize| {
        let super::Group { positions, counts } = &invariants.groups[group];
        counts.iter().all(|&count| count <= 1)
            && is_odd(&Vec::from_iter(positions.iter().map(|&position| pattern[position])))
    };
    (0..invariants.groups.len()).filter(has_sign)
}
