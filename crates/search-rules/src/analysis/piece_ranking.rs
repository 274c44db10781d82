//! Numbers states by the places and the twists of their pieces.
//!
//! The 24 stickers of the 2x2x2 cube can be arranged in 3 × 10<sup>15</sup> ways, but its pieces in only 88 million.
//! A row is therefore *encoded* before it is ranked. The first position of each slot then holds the number of its
//! piece, and the second position holds its twist. An ordinary [`Ranking`] numbers the encoded rows.

use super::pieces::PieceSet;
use super::{Feature, Group, Invariants, Ranking};
use crate::bits::Values;
use crate::lanes::Lanes;

/// A ranking that uses some sets of pieces. With no sets, it is the same as its `ranking`.
pub(crate) struct PieceRanking {
    sets: Vec<PieceSet>,
    /// The ranking of the encoded rows.
    pub ranking: Ranking,
}

impl From<Ranking> for PieceRanking {
    fn from(ranking: Ranking) -> Self {
        Self { sets: Vec::new(), ranking }
    }
}

impl PieceSet {
    /// Returns the slots whose twists need a digit. If the sum of the twists is known, it implies the last twist.
    fn free_twists(&self) -> &[Vec<usize>] {
        let (slots, twists) = (&self.slots.positions, self.slots.twists.len());
        &slots[..if twists == 1 { 0 } else { slots.len() - usize::from(self.modulus == twists) }]
    }

    /// Returns the number of `piece`, which is the index of its first copy.
    fn number(&self, piece: u64) -> u8 {
        self.pieces.partition_point(|&other| other < piece).min(self.pieces.len() - 1) as u8
    }
}

impl PieceRanking {
    /// Numbers all the states that obey `invariants` and the invariants of `sets`.
    pub fn new(invariants: &Invariants, sets: Vec<PieceSet>) -> Self {
        let (mut values, mut groups, mut twists) =
            (invariants.values.clone(), invariants.groups.clone(), Vec::new());
        for set in &sets {
            let all = set.slots.all_positions();
            // If the slots cover only a part of a group, its other positions are ranked one by one.
            groups.retain(|group| !group.positions.iter().any(|position| all.contains(position)));
            all.iter().for_each(|&position| values[position] = Values::from_iter([0]));
            let mut group = Group {
                positions: set.slots.positions.iter().map(|slot| slot[0]).collect(),
                counts: vec![0; set.pieces.len()],
            };
            group.positions.sort_unstable();
            let numbers = set.pieces.iter().map(|&piece| set.number(piece));
            numbers.clone().for_each(|number| group.counts[usize::from(number)] += 1);
            group
                .positions
                .iter()
                .for_each(|&position| values[position] = numbers.clone().collect());
            groups.push(group);
            for slot in set.free_twists() {
                values[slot[1]] = (0..set.slots.twists.len() as u8).collect();
                twists.push(Feature::Content { position: slot[1] });
            }
        }
        let group_of =
            |position| groups.iter().position(|group| group.positions.contains(&position));
        let encoded =
            Invariants { group_of: (0..values.len()).map(group_of).collect(), values, groups };
        // The twists of each set get adjacent digits, because a move changes them together.
        let mut features = Feature::all(&encoded);
        features.retain(|feature| !twists.contains(feature));
        features.extend(twists);
        Self { ranking: Ranking::new(&encoded, &features), sets }
    }

    pub fn count(&self) -> u64 {
        self.ranking.count
    }

    /// Returns the positions that belong to pieces.
    pub fn piece_positions(&self) -> Vec<usize> {
        self.sets.iter().flat_map(|set| set.slots.all_positions()).collect()
    }

    /// Returns pairs of positions of an encoded row, where a move may compute each from the other.
    pub fn linked_positions(&self) -> impl Iterator<Item = [usize; 2]> {
        self.sets
            .iter()
            .flat_map(|set| set.free_twists().windows(2).map(|pair| [pair[0][1], pair[1][1]]))
    }

    /// Encodes `row` in place.
    #[inline]
    pub fn encode(&self, row: &mut [u8]) {
        for set in &self.sets {
            for (slot, positions) in set.slots.positions.iter().enumerate() {
                let (piece, twist) = set.slots.piece(row, slot);
                (row[positions[0]], row[positions[1]]) = (set.number(piece), twist as u8);
            }
        }
    }

    /// Returns the rank of `row`. It overwrites the pieces of `row`.
    #[inline(always)]
    pub fn rank(&self, lanes: impl Lanes, row: &mut [u8]) -> u64 {
        if !self.sets.is_empty() {
            self.encode(row);
        }
        self.ranking.rank(lanes, row)
    }

    #[inline(always)]
    pub fn unrank(&self, rank: u64, row: &mut [u8]) {
        self.ranking.unrank(rank, row);
        for set in &self.sets {
            let (twists, free, mut implied) =
                (set.slots.twists.len(), set.free_twists().len(), set.total_twist);
            for (slot, positions) in set.slots.positions.iter().enumerate() {
                let twist = if slot < free { usize::from(row[positions[1]]) } else { implied };
                implied = (implied + twists - twist) % twists;
                set.slots.write(row, slot, (set.pieces[usize::from(row[positions[0]])], twist));
            }
        }
    }
}
