//! Recognises rules that each slide one piece into the only blank, whose tables can be built much faster.
//!
//! Such rules define a graph on the positions, and [`Footprints`] numbers the placements on any graph. The tables then
//! hold the least cost over all places of the blank. So they need no digit for it, and can follow one more piece.

use std::hash::{Hash, Hasher};

use search_core::pattern::Footprints;
use search_core::rank::arrangements;

use crate::analysis::{Feature, Group, Ranking};
use crate::machine::Machine;
use crate::rule::{Value, Variable, values};

const NEGLIGIBLE_BYTES: u64 = 4 << 20;

#[derive(Hash)]
pub(super) struct Slides {
    /// For each cell, a bit mask of the adjacent cells. The cells are the positions of the only group.
    neighbours: Vec<u64>,
    blank: u8,
    /// The value in each cell of each goal.
    goals: Vec<Vec<u8>>,
}

impl Slides {
    /// Returns `None` unless all the values are different, and every rule exchanges the blank with any other value. The
    /// rules must also be reversible and cost the same, and the goals must be complete.
    pub fn new(machine: &Machine, blanks: &[Feature]) -> Option<Self> {
        let ([Group { positions, counts }], &[Feature::Places { value: blank, .. }]) =
            (&machine.invariants.groups[..], blanks)
        else {
            return None;
        };
        let cell = |position: usize| positions.iter().position(|&other| other == position);
        let is_plain =
            machine.is_reversible && machine.forward.are_plain() && machine.least_cost > 0;
        let are_distinct =
            positions.len() <= Footprints::MAX_CELLS && counts.iter().all(|&count| count <= 1);
        let mut neighbours = (is_plain && are_distinct).then(|| vec![0; positions.len()])?;
        for rule in &machine.rules {
            let (&[(to, tested)], &[one, other]) =
                (&Vec::from_iter(values(&rule.before))[..], &Vec::from_iter(rule.changes())[..])
            else {
                return None;
            };
            let from = if one == to { other } else { one };
            let is_slide = tested == blank
                && [rule.after[from], rule.after[to]] == [Value(blank), Variable(from as u16)];
            if !is_slide || rule.cost != machine.least_cost {
                return None;
            }
            neighbours[cell(from)?] |= 1 << cell(to)?;
        }
        let goals = machine
            .goals
            .iter()
            .map(|goal| positions.iter().map(|&position| goal[position].value()).collect());
        Some(Self { neighbours, blank, goals: Option::from_iter(goals)? })
    }

    /// Returns the bytes that the numbering of this many pieces needs while their table is built. Returns 0 if that is
    /// negligible, and `u64::MAX` if there are too many pieces.
    pub fn size(&self, pieces: usize) -> u64 {
        let cells = self.neighbours.len();
        let degree =
            self.neighbours.iter().map(|mask| mask.count_ones()).sum::<u32>() as usize / cells;
        if pieces > Footprints::MAX_PIECES {
            return u64::MAX;
        }
        let footprints = arrangements(cells, pieces) / arrangements(pieces, pieces);
        let bytes = footprints * (40 + 8 * pieces * degree) as u64;
        if bytes < NEGLIGIBLE_BYTES { 0 } else { bytes }
    }

    /// Returns the name of the table for `pattern`, which has this `description`.
    pub fn name(&self, pattern: &[Feature], description: &str) -> String {
        let mut checksum = crc32fast::Hasher::new();
        (self, pattern).hash(&mut checksum);
        format!("psvn {:08x}, slides of {description}", checksum.finish())
    }

    /// Returns the numbering for a table that `ranking` indexes.
    pub fn footprints(&self, ranking: &Ranking) -> Footprints {
        let (pieces, weights): (Vec<_>, Vec<_>) =
            ranking.digits().map(|(value, weight)| (value, weight as u32)).unzip();
        let cells = |goal: &Vec<u8>| {
            let cell = |piece: &u8| goal.iter().position(|value| value == piece).unwrap_or(0) as u8;
            Vec::from_iter(pieces.iter().chain([&self.blank]).map(cell))
        };
        Footprints::new(&self.neighbours, &weights, &Vec::from_iter(self.goals.iter().map(cells)))
    }
}
