//! Finds the invariants of a puzzle's pieces, which `slots` defines.
//!
//! There are three kinds. The pieces themselves never change. The sum of their twists may be constant, modulo some
//! number. And the rules may allow only some combinations of even and odd permutations. On Rubik's cube, the last two
//! rule out a twisted corner, a flipped edge, and a swap of two edges.

use super::Invariants;
use super::slots::{Slots, is_odd};
use crate::error::{counted, ranges};
use crate::notation::Description;
use crate::rule::{Rule, Term};

/// The pieces that one set of slots holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PieceSet {
    pub slots: Slots,
    /// The pieces of the start, in ascending order.
    pub pieces: Vec<u64>,
    /// Every rule keeps the sum of the twists modulo this number, which divides the number of twists.
    pub modulus: usize,
    /// The sum of the twists, modulo `modulus`.
    pub total_twist: usize,
}

impl PieceSet {
    /// Returns `None` if a piece looks the same under two twists, because its twist is then not defined.
    fn new(slots: Slots, start: &[u8]) -> Option<Self> {
        let is_plain = |slot| {
            (1..slots.twists.len())
                .all(|twist| slots.read(start, slot, twist) != slots.read(start, slot, 0))
        };
        let modulus = (1..=slots.twists.len()).rev().find(|&modulus| {
            slots.twists.len().is_multiple_of(modulus)
                && slots.effects.iter().all(|effect| effect.0.is_multiple_of(modulus))
        })?;
        let (mut pieces, twist) = contents(&slots, start);
        pieces.sort_unstable();
        (0..pieces.len()).all(is_plain).then(|| Self {
            pieces,
            modulus,
            total_twist: twist % modulus,
            slots,
        })
    }

    /// Returns whether `goal` gives a value for every position of the slots.
    pub fn is_fixed_by(&self, goal: &[Term]) -> bool {
        self.slots.positions.iter().flatten().all(|&position| goal[position].value().is_some())
    }

    fn are_distinct(&self) -> bool {
        self.pieces.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn name(&self) -> String {
        format!(
            "the {} at positions {}",
            counted(self.pieces.len(), "piece"),
            ranges(&self.slots.all_positions())
        )
    }

    /// Explains why no reachable state agrees with `goal` on these slots, if that is so.
    fn conflict(&self, goal: &[u8], description: &Description) -> Option<String> {
        let (pieces, twist) = contents(&self.slots, goal);
        let copies =
            |pieces: &[u64], piece: u64| pieces.iter().filter(|&&other| other == piece).count();
        if let Some(slot) = (0..pieces.len())
            .find(|&slot| copies(&pieces, pieces[slot]) > copies(&self.pieces, pieces[slot]))
        {
            let mut positions = self.slots.positions[slot].clone();
            positions.sort_unstable();
            let values = positions.iter().map(|&position| {
                &*description.domains[position].values[usize::from(goal[position])]
            });
            return Some(format!(
                "{} never come apart, and the start has no piece to spare that can put {} at positions {}",
                self.name(),
                Vec::from_iter(values).join(" "),
                ranges(&positions)
            ));
        }
        (twist % self.modulus != self.total_twist).then(|| {
            format!(
                "every rule keeps the sum of the orientations of {}, modulo {}, and the start and the goal have different sums",
                self.name(), self.modulus
            )
        })
    }
}

/// Returns the piece in each slot, and the sum of the twists.
fn contents(slots: &Slots, row: &[u8]) -> (Vec<u64>, usize) {
    let (pieces, twists): (_, Vec<_>) =
        (0..slots.positions.len()).map(|slot| slots.piece(row, slot)).unzip();
    (pieces, twists.into_iter().sum())
}

/// The invariants of all the pieces. Starts that can reach each other have equal `Pieces`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pieces {
    pub sets: Vec<PieceSet>,
    /// The *signs* of a state have a bit for each set of distinct pieces, which is 1 if they are oddly permuted. This
    /// is a basis of the changes that the rules make to the signs.
    sign_changes: Vec<u64>,
    /// The signs of the start, reduced by `sign_changes`.
    signs: u64,
}

impl Pieces {
    pub fn find(invariants: &Invariants, rules: &[Rule], start: &[u8]) -> Self {
        let sets = Slots::find(invariants, rules)
            .into_iter()
            .filter_map(|slots| PieceSet::new(slots, start));
        let mut pieces = Self { sets: sets.take(u64::BITS as usize).collect(), ..Self::default() };
        let change =
            |rule: usize| pieces.bits(|set| set.are_distinct() && set.slots.effects[rule].1);
        pieces.sign_changes = basis((0..rules.len()).map(change));
        pieces.signs = reduce(pieces.signs_of(start), &pieces.sign_changes);
        pieces
    }

    /// Returns a mask of the sets that pass `test`.
    fn bits(&self, test: impl Fn(&PieceSet) -> bool) -> u64 {
        self.sets.iter().rfold(0, |bits, set| bits << 1 | u64::from(test(set)))
    }

    fn signs_of(&self, row: &[u8]) -> u64 {
        self.bits(|set| set.are_distinct() && is_odd(&contents(&set.slots, row).0))
    }

    /// Explains why no reachable state matches `goal`, if the pieces prove that. Only the sets whose positions the goal
    /// fixes completely are compared.
    pub fn conflict(&self, goal: &[Term], description: &Description) -> Option<String> {
        let row = Vec::from_iter(goal.iter().map(|term| term.value().unwrap_or(0)));
        let mut fixed_sets = self.sets.iter().filter(|set| set.is_fixed_by(goal));
        fixed_sets.find_map(|set| set.conflict(&row, description)).or_else(|| {
            let fixed = self.bits(|set| set.is_fixed_by(goal));
            let changes = basis(self.sign_changes.iter().map(|change| change & fixed));
            (reduce((self.signs ^ self.signs_of(&row)) & fixed, &changes) != 0).then(|| {
                "every rule preserves a parity of the permutation of the pieces, and the start and the goal differ in it".into()
            })
        })
    }

    /// Describes the pieces and their invariants, in sentences.
    pub fn describe(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for set @ PieceSet { slots, modulus, .. } in &self.sets {
            let (positions, pieces) =
                (ranges(&slots.all_positions()), counted(set.pieces.len(), "piece"));
            let mut text = format!(
                "Positions {positions} hold {pieces}. Each has {} values that move together",
                slots.positions[0].len()
            );
            text += &match slots.twists.len() {
                1 => ".".into(),
                twists => format!(", and {twists} orientations."),
            };
            if *modulus > 1 {
                text += &format!(" The sum of the orientations never changes, modulo {modulus}.");
            }
            sentences.push(text);
        }
        let distinct = self.bits(PieceSet::are_distinct);
        let changes =
            |set: usize| Vec::from_iter(self.sign_changes.iter().map(|change| change >> set & 1));
        for set in (0..self.sets.len()).filter(|set| distinct >> set & 1 == 1) {
            let name = self.sets[set].name();
            if !changes(set).contains(&1) {
                sentences.push(format!("Every rule is an even permutation of {name}."));
            } else if let Some(twin) = (0..set).find(|&earlier| changes(earlier) == changes(set)) {
                sentences.push(format!(
                    "Every rule permutes {name} with the same parity as {}.",
                    self.sets[twin].name()
                ));
            }
        }
        sentences
    }
}

/// Returns a basis of the sums of `vectors` modulo 2. No two of its vectors have the same highest bit.
fn basis(vectors: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut basis = Vec::new();
    for vector in vectors {
        let rest = reduce(vector, &basis);
        basis.extend((rest != 0).then_some(rest));
    }
    basis
}

/// Returns the least vector that differs from `vector` by a sum of `basis`.
fn reduce(vector: u64, basis: &[u64]) -> u64 {
    basis.iter().fold(vector, |rest, other| rest.min(rest ^ other))
}
