//! Finds positions that always move together, as the three stickers of a cube's corner do.
//!
//! A *slot* is a set of positions that every rule either leaves alone, or moves as a whole to another slot. The values
//! in a slot form a *piece*. A piece may come back to its slot with its values rotated, which is its *twist*.
//! Messages and the manual call it the piece's orientation.
//!
//! Positions begin in one class if the same rules move them. A class is then split whenever a rule sends its positions
//! to different classes. The classes that remain are the slots.

use rustc_hash::FxHashMap;

use super::Invariants;
use crate::rule::Rule;

/// The most positions in a slot. The values of a piece must fit in one word.
const MAX_SLOT: usize = 8;
/// No rotation of [`MAX_SLOT`] positions has a greater order than this.
const MAX_TWISTS: usize = 15;

/// Slots that exchange their pieces with each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slots {
    /// The positions of each slot. Positions at the same index correspond to each other.
    pub positions: Vec<Vec<usize>>,
    /// For each twist, the index in a slot of each value of a piece. A move adds to a twist, modulo their number.
    pub twists: Vec<Vec<usize>>,
    /// For each rule, the total twist that it adds, and whether it permutes the slots oddly.
    pub effects: Vec<(usize, bool)>,
}

/// For each position, the rules that move its value, each with the destination. The list is empty for a position whose
/// group is not simply permuted by every rule.
type Destinations = Vec<Vec<(usize, usize)>>;

impl Slots {
    /// Returns every set of slots whose twists are the powers of one rotation.
    pub fn find(invariants: &Invariants, rules: &[Rule]) -> Vec<Self> {
        let destinations = destinations(invariants, rules);
        let (class_of, mut found) = (classes(&destinations), Vec::new());
        let mut is_taken = Vec::from_iter(destinations.iter().map(Vec::is_empty));
        while let Some(first) = is_taken.iter().position(|is_taken| !is_taken) {
            let slot = Vec::from_iter(
                (first..class_of.len()).filter(|&position| class_of[position] == class_of[first]),
            );
            let (positions, moves) = transport(slot, &destinations, &class_of);
            positions.iter().flatten().for_each(|&position| is_taken[position] = true);
            if positions.len() > 1 && (2..=MAX_SLOT).contains(&positions[0].len()) {
                found.extend(Self::new(positions, &moves, rules.len()));
            }
        }
        found
    }

    fn new(positions: Vec<Vec<usize>>, moves: &[SlotMove], rules: usize) -> Option<Self> {
        let twists = rotations(positions[0].len(), moves.iter().map(|step| &step.order))?;
        let (mut effects, mut targets) = (vec![(0, false); rules], vec![Vec::new(); rules]);
        for SlotMove { rule, to, order } in moves {
            effects[*rule].0 += twists.iter().position(|twist| twist == order)?;
            targets[*rule].push(*to);
        }
        effects.iter_mut().zip(&targets).for_each(|(effect, targets)| effect.1 = is_odd(targets));
        Some(Self { positions, twists, effects })
    }

    /// Returns the positions of all the slots, in ascending order.
    pub fn all_positions(&self) -> Vec<usize> {
        let mut all = self.positions.concat();
        all.sort_unstable();
        all
    }

    /// Returns the values in a slot as one word, on the assumption that its piece has this twist.
    #[inline]
    pub fn read(&self, row: &[u8], slot: usize, twist: usize) -> u64 {
        let positions = &self.positions[slot];
        self.twists[twist]
            .iter()
            .fold(0, |word, &index| word << 8 | u64::from(row[positions[index]]))
    }

    /// Returns the piece in a slot and its twist. A piece is named by the least of its readings.
    #[inline]
    pub fn piece(&self, row: &[u8], slot: usize) -> (u64, usize) {
        (0..self.twists.len())
            .map(|twist| (self.read(row, slot, twist), twist))
            .min()
            .unwrap_or_default()
    }

    /// Puts a piece in a slot.
    #[inline]
    pub fn write(&self, row: &mut [u8], slot: usize, (piece, twist): (u64, usize)) {
        for (&index, value) in self.twists[twist].iter().rev().zip(piece.to_le_bytes()) {
            row[self.positions[slot][index]] = value;
        }
    }
}

/// Returns whether sorting `items` takes an odd number of swaps.
pub(super) fn is_odd<T: Ord>(items: &[T]) -> bool {
    let inversions = |at: usize| items[..at].iter().filter(|&earlier| *earlier > items[at]).count();
    (0..items.len()).map(inversions).sum::<usize>() % 2 == 1
}

fn destinations(invariants: &Invariants, rules: &[Rule]) -> Destinations {
    let mut destinations = vec![Vec::new(); invariants.values.len()];
    let (mut is_ambiguous, mut sources) =
        (vec![false; invariants.groups.len()], FxHashMap::default());
    for (index, rule) in rules.iter().enumerate() {
        let changes = Vec::from_iter(
            rule.changes().filter_map(|position| Some((position, invariants.group_of[position]?))),
        );
        sources.clear();
        for &(position, group) in &changes {
            is_ambiguous[group] |=
                sources.insert((group, rule.before[position]), position).is_some();
        }
        for &(position, group) in &changes {
            match sources.get(&(group, rule.after[position])) {
                Some(&source) => destinations[source].push((index, position)),
                None => is_ambiguous[group] = true,
            }
        }
    }
    for (group, _) in invariants.groups.iter().zip(is_ambiguous).filter(|group| group.1) {
        group.positions.iter().for_each(|&position| destinations[position].clear());
    }
    destinations
}

/// Returns the class of each position.
fn classes(destinations: &Destinations) -> Vec<usize> {
    let (mut class_of, mut count) = (vec![0; destinations.len()], 1);
    loop {
        let mut names = FxHashMap::default();
        let name = |moves: &Vec<(usize, usize)>| {
            let next = names.len();
            *names
                .entry(Vec::from_iter(moves.iter().map(|&(rule, to)| (rule, class_of[to]))))
                .or_insert(next)
        };
        class_of = destinations.iter().map(name).collect();
        if names.len() == std::mem::replace(&mut count, names.len()) {
            return class_of;
        }
    }
}

/// What a rule does to the piece of one slot.
struct SlotMove {
    rule: usize,
    to: usize,
    /// The index in the new slot of each position of the old slot.
    order: Vec<usize>,
}

/// Follows the rules from the slot `first`. Returns the slots that it reaches, and their moves in the order of the
/// slots.
fn transport(
    first: Vec<usize>,
    destinations: &Destinations,
    class_of: &[usize],
) -> (Vec<Vec<usize>>, Vec<SlotMove>) {
    let (mut slots, mut moves, mut from) = (vec![first], Vec::new(), 0);
    while let Some(slot) = slots.get(from).cloned() {
        for (at, &(rule, target)) in destinations[slot[0]].iter().enumerate() {
            let image = Vec::from_iter(slot.iter().map(|&position| destinations[position][at].1));
            let to = slots
                .iter()
                .position(|other| class_of[other[0]] == class_of[target])
                .unwrap_or_else(|| {
                    slots.push(image.clone());
                    slots.len() - 1
                });
            let order = image
                .iter()
                .filter_map(|position| slots[to].iter().position(|other| other == position));
            moves.push(SlotMove { rule, to, order: order.collect() });
        }
        from += 1;
    }
    (slots, moves)
}

/// Returns the group that `orders` generate as the powers of one permutation, or `None` if it is not cyclic.
fn rotations<'a>(
    size: usize,
    orders: impl Iterator<Item = &'a Vec<usize>>,
) -> Option<Vec<Vec<usize>>> {
    let mut generators = Vec::from_iter(orders);
    generators.sort_unstable();
    generators.dedup();
    let generated = |generators: &[&Vec<usize>]| {
        let (mut group, mut next) = (vec![Vec::from_iter(0..size)], 0);
        while next < group.len() {
            for generator in generators {
                let product = Vec::from_iter(group[next].iter().map(|&index| generator[index]));
                if !group.contains(&product) {
                    group.push(product);
                }
                if group.len() > MAX_TWISTS {
                    return None;
                }
            }
            next += 1;
        }
        Some(group)
    };
    let group = generated(&generators)?;
    group
        .iter()
        .filter_map(|element| generated(&[element]))
        .find(|powers| powers.len() == group.len())
}
