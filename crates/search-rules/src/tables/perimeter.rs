//! A table of all the states within a few moves of a goal (after Dillenburg and Nelson 1994).
//!
//! A backward search from the goals records the distance of each state up to some depth. A state that is missing from
//! the table must be farther away than that depth, which lets IDA* cut off the last levels of its tree.
//!
//! The table is indexed by a hash of the state, so it needs no ranks. When several states share an entry, the entry
//! holds the least of their distances. An entry can therefore only be too low, and the table is admissible.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use search_core::pattern::{Builder, Entries};
use search_core::{StopReason, map_on_all_threads};

use crate::analysis::{Pruning, completions};
use crate::bits::Common;
use crate::lanes::{Lanes, Portable, with_lanes};
use crate::machine::{Machine, RowScratch, SetScratch, Shape};
use crate::rule::Rule;

const MAX_DEPTH: u8 = 100;
/// The work is divided among the threads in at least this many parts.
const PARTS: usize = 1000;

pub(super) struct Perimeter {
    entries: Vec<u8>,
    /// The table holds every state that is at most this many moves from a goal.
    pub depth: u8,
}

/// A row, and the pruning history of the backward path that reached it.
type Node = (Vec<u8>, usize);

impl Perimeter {
    /// Returns whether a depth-first walk backward from the goals can list the nearby states efficiently.
    pub fn suits(machine: &Machine, shape: Shape) -> bool {
        shape.suits_backward_search
            && shape.is_tree_like()
            && machine
                .backward
                .operators
                .iter()
                .all(|operator| !operator.has_choices() && operator.cost == machine.least_cost)
    }

    pub fn new(machine: &Machine, entries: usize, builder: &Builder) -> Result<Self, StopReason> {
        let mut checksum = crc32fast::Hasher::new();
        (&machine.invariants, &machine.goals, &machine.rules).hash(&mut checksum);
        let name = format!("psvn {:08x}, the states near the goal, {entries}", checksum.finish());
        let entries = builder.build(
            &name,
            Entries::new(entries, &|entries, is_late| fill(machine, entries, is_late)),
        )?;
        Ok(Self { depth: entries.iter().copied().max().unwrap_or(0).saturating_sub(1), entries })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn index(&self, machine: &Machine, row: &[u8]) -> u32 {
        index(machine, row, self.entries.len())
    }

    /// Returns a lower bound on the number of moves to a goal, for any state with this index.
    #[inline(always)]
    pub fn moves(&self, index: u32) -> u8 {
        self.entries[index as usize]
    }
}

/// Returns the index of the entry for `row`. Saved tables depend on this hash, so it must not change.
#[inline(always)]
fn index(machine: &Machine, row: &[u8], entries: usize) -> u32 {
    let mut hash = 0_u64;
    for word in row[..machine.invariants.values.len().next_multiple_of(8)].as_chunks().0 {
        hash =
            (hash.rotate_left(29) ^ u64::from_le_bytes(*word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (((hash >> 32) * entries as u64) >> 32) as u32
}

/// Fills the table by iterative deepening. Stops when the next depth would make the table too full.
fn fill(machine: &Machine, entries: &[AtomicU8], is_late: &(dyn Fn() -> bool + Sync)) {
    let reversed = Vec::from_iter(machine.rules.iter().map(Rule::reversed));
    let walk = Walk { machine, entries, pruning: machine.pruning_of(&reversed) };
    let goals = machine.goals.iter().flat_map(|goal| completions(&machine.invariants, goal));
    let mut parts = Vec::from_iter(goals.map(|goal| (machine.row(&machine.layout.pack(&goal)), 0)));
    parts.iter().for_each(|(goal, _)| {
        entries[index(machine, goal, entries.len()) as usize].store(0, Relaxed)
    });
    let (mut depth, mut parts_depth, mut counts) = (0, 0, [parts.len(); 2]);
    while depth < MAX_DEPTH
        && counts[1] > 0
        && counts[1].saturating_mul(counts[1]) / counts[0] <= entries.len() / 3
        && !is_late()
    {
        if parts.len() < PARTS && parts_depth < depth {
            (parts, parts_depth) =
                (parts.iter().flat_map(|part| walk.children(part)).collect(), parts_depth + 1);
        }
        depth += 1;
        let mark = |(row, history): &Node| {
            if is_late() { 0 } else { walk.mark(row, *history, depth - parts_depth, depth) }
        };
        counts = [counts[1], map_on_all_threads(parts.iter().collect(), &mark).into_iter().sum()];
    }
    entries.iter().for_each(|entry| entry.store(entry.load(Relaxed).min(depth + 1), Relaxed));
}

/// A depth-first walk backward from the goals.
struct Walk<'a> {
    machine: &'a Machine,
    pruning: Pruning,
    entries: &'a [AtomicU8],
}

impl Walk<'_> {
    fn children(&self, (row, history): &Node) -> Vec<Node> {
        let (moves, mut set) = (&self.machine.backward, SetScratch::new());
        let child = |rule: usize| {
            let mut next = row.clone();
            Portable.apply(&moves.operators[rule].rewrite, row, &mut next);
            (next, self.pruning.after(*history, rule))
        };
        Common::new(moves.find(row, set.take(moves.words())), self.pruning.allowed(*history))
            .map(child)
            .collect()
    }

    /// Lowers to `depth` the entries of the states that are `left` moves backward from `row`. Returns the number of
    /// those states.
    fn mark(&self, row: &[u8], history: usize, left: u8, depth: u8) -> usize {
        let (Self { machine, pruning, entries }, mut next, mut set) =
            (self, RowScratch::new(), SetScratch::new());
        let (moves, next) = (&machine.backward, next.take(row.len()));
        let mut rules =
            Common::new(moves.find(row, set.take(moves.words())), pruning.allowed(history));
        if left > 1 {
            let below = |rule: usize| {
                Portable.apply(&moves.operators[rule].rewrite, row, next);
                self.mark(next, pruning.after(history, rule), left - 1, depth)
            };
            return rules.map(below).sum();
        }
        let (mut indices, mut total) = ([0; 32], 0);
        loop {
            let mut count = 0;
            with_lanes!(machine.instructions, lanes => for (slot, rule) in indices.iter_mut().zip(&mut rules) {
                lanes.apply(&moves.operators[rule].rewrite, row, next);
                (*slot, count) = (index(machine, next, entries.len()), count + 1);
            });
            // This loop is separate so that its cache misses overlap. The race is harmless, because every thread that
            // changes an entry at this depth writes the same value.
            for entry in indices[..count].iter().map(|&index| &entries[index as usize]) {
                entry.store(entry.load(Relaxed).min(depth), Relaxed);
            }
            total += count;
            if count < indices.len() {
                return total;
            }
        }
    }
}
