//! Looks up estimates in the tables, for one state or for all the moves from a board.

use std::sync::Arc;

use search_core::heuristic::{Candidate, Incremental};
use search_core::{Cost, CostOf, Guarantee, Heuristic};

use super::patterns::{Choice, MAX_TABLES};
use super::{FARTHEST, Table, Tables};
use crate::analysis::Feature;
use crate::bits::Ones;
use crate::board::{Board, Move};
use crate::lanes::{Lanes, with_lanes};
use crate::machine::{Machine, RowScratch, State};
use crate::puzzle::{Psvn, RuleCost};
use crate::rule::Value;

/// The most moves that are looked up together.
const BATCH: usize = 32;

/// A state's entry in each table, packed with one byte for each table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entries(u64);

impl Entries {
    #[inline(always)]
    fn get(self, table: usize) -> u8 {
        (self.0 >> (8 * table)) as u8
    }
}

/// Finds the table whose entry a move changes, in puzzles where each move changes only one entry.
pub(super) struct Owners {
    /// For each rule, the position that receives the piece that the rule moves.
    movers: Vec<usize>,
    /// For each position and value, the table that counts the cost of moving that value there.
    tables: Vec<[u8; 256]>,
}

impl Owners {
    /// Returns `None` if a move may change the entries of several tables.
    ///
    /// In the tables that do not follow the moved piece, only the blank moves, at no cost. Their entries stay the same
    /// if that move can be reversed.
    pub fn new(machine: &Machine, choice: &Choice) -> Option<Self> {
        let movers =
            choice.movers.clone().filter(|_| machine.is_reversible || choice.blanks.is_empty())?;
        let owner = |position: usize, value: usize| {
            let feature = Feature::of(&machine.invariants, position, Value(value as u8));
            choice
                .patterns
                .iter()
                .position(|pattern| feature.is_some_and(|feature| choice.pays(pattern, feature)))
                .unwrap_or(MAX_TABLES) as u8
        };
        let tables = (0..machine.invariants.values.len())
            .map(|position| std::array::from_fn(|value| owner(position, value)))
            .collect();
        Some(Self { movers, tables })
    }

    #[inline(always)]
    fn of(&self, rule: usize, after: &[u8]) -> u8 {
        let position = self.movers[rule];
        self.tables[position][usize::from(after[position])]
    }
}

impl Tables {
    #[inline(always)]
    fn combine(&self, entries: Entries) -> u64 {
        let entries = (0..self.tables.len()).map(|table| u64::from(entries.get(table)));
        if self.is_additive { entries.sum() } else { entries.fold(0, u64::max) }
    }

    fn entries(&self, row: &[u8]) -> Entries {
        let mut entries = Entries::default();
        with_lanes!(self.machine.instructions, lanes => for (index, table) in self.tables.iter().enumerate() {
            table.read(table.ranking.rank(lanes, row) as u32, &mut entries, index);
        });
        entries
    }

    /// Estimates the state that each move of `batch` leads to from `from`. Returns a bit mask of the moves that cannot
    /// lead to a goal.
    ///
    /// Each loop that reads a table is short and has no branch, so that the processor can overlap its cache misses.
    fn look_up<C: RuleCost>(
        &self,
        from: &[u8],
        bound: u64,
        batch: &mut [Candidate<Psvn<C>, Entries>],
    ) -> u64 {
        let (machine, mut scratch) = (&*self.machine, RowScratch::new());
        let to = scratch.take(machine.instructions.stride);
        with_lanes!(machine.instructions, lanes => match &self.owners {
            Some(owners) => self.update(lanes, owners, (from, to), batch),
            None => self.read_until_past(lanes, bound, (from, to), batch),
        })
    }

    /// Reads the one table that each move changes.
    #[inline(always)]
    fn update<C: RuleCost>(
        &self,
        lanes: impl Lanes,
        owners: &Owners,
        (from, to): (&[u8], &mut [u8]),
        batch: &mut [Candidate<Psvn<C>, Entries>],
    ) -> u64 {
        let (mut ranks, mut changed, mut dead_ends) = ([0; BATCH], [0; BATCH], 0);
        for ((candidate, rank), changed) in batch.iter().zip(&mut ranks).zip(&mut changed) {
            candidate.step.apply(lanes, &self.machine.forward.operators, from, to);
            *changed = owners.of(candidate.step.rule(), to);
            if let Some(table) = self.tables.get(usize::from(*changed)) {
                *rank = table.ranking.rank(lanes, to) as u32;
            }
        }
        for (at, candidate) in batch.iter_mut().enumerate() {
            if let Some(table) = self.tables.get(usize::from(changed[at])) {
                dead_ends |= table.read(ranks[at], &mut candidate.memo, changed[at].into()) << at;
            }
            candidate.estimate = C::of_path(self.combine(candidate.memo) * self.unit);
        }
        dead_ends
    }

    /// Reads the tables one after another. A move is skipped as soon as one table puts it over `bound`.
    #[inline(always)]
    fn read_until_past<C: RuleCost>(
        &self,
        lanes: impl Lanes,
        bound: u64,
        (from, to): (&[u8], &mut [u8]),
        batch: &mut [Candidate<Psvn<C>, Entries>],
    ) -> u64 {
        let (machine, mut ranks, mut within, mut dead_ends) =
            (&*self.machine, [0; BATCH], (1 << batch.len()) - 1, 0);
        let is_past = |candidate: &Candidate<Psvn<C>, _>, estimate: u64| {
            u64::from(estimate > bound.saturating_sub(candidate.cost.into()))
        };
        batch.iter_mut().for_each(|candidate| candidate.memo = Entries::default());
        // The perimeter is not consistent, so it is used only to reject moves. When there is a perimeter, all moves
        // cost the same.
        if let Some(perimeter) = self.perimeter.as_ref().filter(|perimeter| {
            is_past(&batch[0], (u64::from(perimeter.depth) + 1) * machine.least_cost) == 1
        }) {
            for (candidate, index) in batch.iter().zip(&mut ranks) {
                candidate.step.apply(lanes, &machine.forward.operators, from, to);
                *index = perimeter.index(machine, to);
            }
            for (at, candidate) in batch.iter_mut().enumerate() {
                let estimate = u64::from(perimeter.moves(ranks[at])) * machine.least_cost;
                (candidate.estimate, within) =
                    (C::of_path(estimate), within ^ is_past(candidate, estimate) << at);
            }
        }
        let estimated = within;
        for (index, table) in self.tables.iter().enumerate() {
            for at in Ones(within) {
                batch[at].step.apply(lanes, &machine.forward.operators, from, to);
                ranks[at] = table.ranking.rank(lanes, to) as u32;
            }
            for at in Ones(within) {
                dead_ends |= table.read(ranks[at], &mut batch[at].memo, index) << at;
                within ^=
                    is_past(&batch[at], u64::from(batch[at].memo.get(index)) * self.unit) << at;
            }
        }
        Ones(estimated).for_each(|at| {
            batch[at].estimate = C::of_path(self.combine(batch[at].memo) * self.unit)
        });
        dead_ends
    }

    /// Returns whether the tables were built for the machine of `puzzle`.
    fn serves<C>(&self, puzzle: &Psvn<C>) -> bool {
        Arc::ptr_eq(&self.machine, &puzzle.machine)
    }
}

impl Table {
    /// Stores the entry for `rank` at `index` of `entries`. Returns 1 if the entry proves that there is no path, and
    /// otherwise 0.
    #[inline(always)]
    fn read(&self, rank: u32, entries: &mut Entries, index: usize) -> u64 {
        let entry = self.database.entries().get(rank as usize).copied().unwrap_or(0);
        entries.0 ^= u64::from(entries.get(index) ^ entry) << (8 * index);
        u64::from((entry == FARTHEST) & self.is_complete)
    }
}

impl<C: RuleCost> Heuristic<Psvn<C>> for Tables {
    #[inline]
    fn estimate(&self, puzzle: &Psvn<C>, state: &State) -> CostOf<Psvn<C>> {
        C::of_path(self.combine(self.memo(puzzle, state)) * self.unit)
    }

    fn is_consistent(&self, _: &Psvn<C>) -> bool {
        true
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

impl<C: RuleCost> Incremental<Psvn<C>> for Tables {
    type Memo = Entries;

    #[inline]
    fn memo(&self, puzzle: &Psvn<C>, state: &State) -> Entries {
        if self.serves(puzzle) {
            self.entries(self.machine.row_in(&mut RowScratch::new(), state))
        } else {
            Entries::default()
        }
    }

    fn estimate_after(
        &self,
        puzzle: &Psvn<C>,
        board: &Board,
        estimate: CostOf<Psvn<C>>,
        memo: &mut Entries,
        step: Move,
    ) -> CostOf<Psvn<C>> {
        let mut batch = [Candidate::new(step, Cost::ZERO, estimate, *memo)];
        if self.serves(puzzle) {
            self.look_up::<C>(board.row(&self.machine), u64::MAX, &mut batch);
        }
        *memo = batch[0].memo;
        batch[0].estimate
    }

    #[inline]
    fn is_batched(&self) -> bool {
        true
    }

    #[inline]
    fn estimate_batch(
        &self,
        puzzle: &Psvn<C>,
        board: &Board,
        bound: CostOf<Psvn<C>>,
        batch: &mut Vec<Candidate<Psvn<C>, Entries>>,
    ) {
        // Work from the end, so that removing a dead end does not shift the moves that are still to be looked up.
        let mut end = if self.serves(puzzle) { batch.len() } else { 0 };
        while end > 0 {
            let first = end.saturating_sub(BATCH);
            let dead_ends =
                self.look_up::<C>(board.row(&self.machine), bound.into(), &mut batch[first..end]);
            Ones(dead_ends).rev().for_each(|at| _ = batch.remove(first + at));
            end = first;
        }
    }
}
