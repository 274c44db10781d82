//! A hash that is the same for all the symmetric images of a state, and that is computed without building them.
//!
//! A Zobrist hash gives each value at each position a random key, and combines the keys of a state by exclusive or. Here
//! each key has one *lane* for each symmetry, which holds the key of the image of that value. So one pass over a row
//! hashes all its images at once. A symmetric state has the same lanes in another order. The lanes are therefore mixed
//! and added, which does not depend on their order.
//!
//! Saved tables depend on this hash. If it changes, their names must change too.

use std::sync::Arc;

use search_core::pattern::Fingerprint;

use crate::analysis::{MAX_SYMMETRIES, mix};
use crate::board::{Board, Move};
use crate::lanes::with_lanes;
use crate::machine::{Machine, RowScratch, State};
use crate::puzzle::{Psvn, RuleCost};

/// The number of words in a key.
const WORDS: usize = MAX_SYMMETRIES / 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Key([u64; WORDS]);

pub(super) struct SymmetricHash {
    machine: Arc<Machine>,
    /// The key of each position and value. Every position has `stride` keys.
    keys: Vec<Key>,
    stride: usize,
    /// The number of symmetries. If there are at most eight, a lane is a word, and otherwise it is a byte.
    lanes: usize,
    /// A random number for each value of a one-byte lane.
    mixed_bytes: Box<[u64; 256]>,
}

impl SymmetricHash {
    pub fn new(machine: &Arc<Machine>) -> Self {
        let (symmetries, values) = (machine.symmetries(), &machine.invariants.values);
        let (lanes, stride) =
            (symmetries.len(), values.iter().map(|values| values.end()).fold(1, usize::max));
        let bits = if lanes <= WORDS { 64 } else { 8 };
        let mut keys = vec![Key([0; WORDS]); values.len() * stride];
        for (position, values) in values.iter().enumerate() {
            for value in values.iter() {
                let Key(key) = &mut keys[position * stride + usize::from(value)];
                for symmetry in 0..lanes {
                    let (position, value) = symmetries.image(symmetry, position, value);
                    key[symmetry * bits / 64] |=
                        mix(position as u64, value.into()) >> (64 - bits) << (symmetry * bits % 64);
                }
            }
        }
        let mixed_bytes = Box::new(std::array::from_fn(|byte| mix(0, byte as u64)));
        Self { machine: machine.clone(), keys, stride, lanes, mixed_bytes }
    }

    #[inline(always)]
    fn of_row(&self, row: &[u8]) -> u64 {
        let (mut sum, mut first) = ([0; WORDS], 0);
        for &value in &row[..self.machine.invariants.values.len()] {
            let Key(key) = &self.keys[first + usize::from(value)];
            sum = std::array::from_fn(|word| sum[word] ^ key[word]);
            first += self.stride;
        }
        let mut hash = 0_u64;
        if self.lanes <= WORDS {
            for word in sum.into_iter().take(self.lanes) {
                hash = hash.wrapping_add(mix(0, word));
            }
        } else {
            for word in sum.into_iter().take(self.lanes.div_ceil(8)) {
                let bytes = word.to_le_bytes().map(|byte| self.mixed_bytes[usize::from(byte)]);
                hash = bytes.into_iter().fold(hash, u64::wrapping_add);
            }
        }
        hash
    }
}

/// The hash serves both a puzzle and its reversal, which have the same states and the same symmetries.
impl<C: RuleCost> Fingerprint<Psvn<C>> for SymmetricHash {
    fn of_state(&self, _: &Psvn<C>, state: &State) -> u64 {
        self.of_row(self.machine.row_in(&mut RowScratch::new(), state))
    }

    #[inline]
    fn after_each(
        &self,
        puzzle: &Psvn<C>,
        board: &Board,
        moves: impl Iterator<Item = Move>,
        mut visit: impl FnMut(u64),
    ) {
        let (machine, mut scratch) = (&*puzzle.machine, RowScratch::new());
        let (from, to) = (board.row(machine), scratch.take(machine.instructions.stride));
        with_lanes!(machine.instructions, lanes => for step in moves {
            step.apply(lanes, &machine.forward.operators, from, to);
            visit(self.of_row(to));
        });
    }

    fn canonicalize(&self, _: &Psvn<C>, state: &mut State) {
        let row = self
            .machine
            .symmetries()
            .representative(self.machine.row_in(&mut RowScratch::new(), state));
        *state = self.machine.layout.pack(&row);
    }
}
