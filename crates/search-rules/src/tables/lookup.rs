//! Looks up estimates in the tables, for one state or for all the moves from a board.

use std::sync::Arc;

use search_core::heuristic::{Candidate, Incremental};
use search_core::{Cost, CostOf, Guarantee, Heuristic};

use super::Tables;
use super::view::{MAX_VIEWS, View};
use crate::bits::Ones;
use crate::board::{Board, Move};
use crate::lanes::{Lanes, with_lanes};
use crate::machine::{RowScratch, State};
use crate::puzzle::{Psvn, RuleCost};

/// The most moves that are looked up together.
const BATCH: usize = 32;

/// For each view of a state, its entries, packed with one byte for each table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entries([u64; MAX_VIEWS]);

type Batch<C> = [Candidate<Psvn<C>, Entries>];

impl View {
    /// Returns `row` as the rankings of this view expect it. `spare` may be overwritten.
    #[inline(always)]
    fn of<'a>(&self, lanes: impl Lanes, row: &'a [u8], spare: &'a mut [u8]) -> &'a [u8] {
        let Some(shuffle) = &self.shuffle else { return row };
        lanes.apply(shuffle, row, spare);
        spare
    }
}

impl Tables {
    #[inline(always)]
    fn combine(&self, Entries(views): Entries) -> u64 {
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let sum = |bytes: u64| {
            ((bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES)).wrapping_mul(0x0001_0001_0001_0001)
                >> 48
        };
        let greatest = |bytes: u64| bytes.to_le_bytes().into_iter().fold(0, u8::max).into();
        let [one, other] = views;
        self.unit
            * if self.is_additive {
                sum(one).max(sum(other))
            } else {
                u64::max(greatest(one), greatest(other))
            }
    }

    fn entries(&self, row: &[u8]) -> Entries {
        let (mut entries, mut scratch) = (Entries::default(), RowScratch::new());
        let spare = scratch.take(self.machine.instructions.stride);
        with_lanes!(self.machine.instructions, lanes => for (view, entries) in self.views.iter().zip(&mut entries.0) {
            let row = view.of(lanes, row, spare);
            for (index, (table, ranking)) in self.tables.iter().zip(&view.rankings).enumerate() {
                table.read(ranking.rank(lanes, row) as u32, entries, index);
            }
        });
        entries
    }

    /// Estimates the state that each move of `batch` leads to from `board`. Returns a bit mask of the moves that cannot
    /// lead to a goal. With a `bound`, an estimate is only made precise enough to compare the move with that bound.
    ///
    /// Each loop that reads a table is short and has no branch, so that the processor can overlap its cache misses.
    fn look_up<C: RuleCost>(
        &self,
        puzzle: &Psvn<C>,
        board: &Board,
        bound: Option<u64>,
        batch: &mut Batch<C>,
    ) -> u64 {
        let (machine, mut scratch) = (&*self.machine, RowScratch::new());
        let (from, rows) = (board.row(machine), scratch.rows(machine.instructions.stride));
        if let Some(movers) = &self.movers {
            return with_lanes!(machine.instructions, lanes => self.update(lanes, movers, from, rows, batch));
        }
        let all = (1 << batch.len()) - 1;
        let within =
            bound.map_or(all, |bound| all ^ self.reject_by_perimeter(puzzle, board, bound, batch));
        if within == 0 {
            return 0;
        }
        with_lanes!(machine.instructions, lanes => self.read_until_past(lanes, (within, bound), from, rows, batch))
    }

    /// Reads the one table that each move changes in each view.
    #[inline(always)]
    fn update<C: RuleCost>(
        &self,
        lanes: impl Lanes,
        movers: &[usize],
        from: &[u8],
        (to, spare): (&mut [u8], &mut [u8]),
        batch: &mut Batch<C>,
    ) -> u64 {
        // Each place is the index of a table and a rank in that table.
        let (mut places, mut dead_ends) = ([[[0_u32; 2]; MAX_VIEWS]; BATCH], 0);
        for (candidate, places) in batch.iter().zip(&mut places) {
            candidate.step.apply(lanes, &self.machine.forward.operators, from, to);
            let mover = movers[candidate.step.rule()];
            for (view, [index, rank]) in self.views.iter().zip(places) {
                *index = view.owners[mover][usize::from(to[mover])].into();
                if let Some(ranking) = view.rankings.get(*index as usize) {
                    *rank = ranking.rank(lanes, view.of(lanes, to, spare)) as u32;
                }
            }
        }
        for (at, (candidate, places)) in batch.iter_mut().zip(&places).enumerate() {
            for (entries, &[index, rank]) in
                candidate.memo.0.iter_mut().zip(&places[..self.views.len()])
            {
                if let Some(table) = self.tables.get(index as usize) {
                    dead_ends |= table.read(rank, entries, index as usize) << at;
                }
            }
            candidate.estimate = C::of_path(self.combine(candidate.memo));
        }
        dead_ends
    }

    /// Finds the moves that the perimeter puts over `bound`, sets their estimates, and returns them as a bit mask.
    ///
    /// The perimeter is not consistent, so it is used only to reject moves. If there is one, all moves cost the same.
    #[inline(always)]
    fn reject_by_perimeter<C: RuleCost>(
        &self,
        puzzle: &Psvn<C>,
        board: &Board,
        bound: u64,
        batch: &mut Batch<C>,
    ) -> u64 {
        let Some(perimeter) = &self.perimeter else { return 0 };
        let (step_cost, left) =
            (self.machine.least_cost, bound.saturating_sub(batch[0].cost.into()));
        let moves =
            u32::try_from(if C::IS_UNIT { left } else { left / step_cost }).unwrap_or(u32::MAX);
        let rejected = perimeter
            .farther_than(moves, puzzle, board, batch.iter().map(|candidate| candidate.step))
            .into();
        Ones(rejected)
            .for_each(|at| batch[at].estimate = C::of_path((u64::from(moves) + 1) * step_cost));
        rejected
    }

    /// Reads the tables one after another for the moves in the mask `within`. A move is skipped as soon as one table
    /// puts it over `bound`.
    #[inline(always)]
    fn read_until_past<C: RuleCost>(
        &self,
        lanes: impl Lanes,
        (mut within, bound): (u64, Option<u64>),
        from: &[u8],
        (to, spare): (&mut [u8], &mut [u8]),
        batch: &mut Batch<C>,
    ) -> u64 {
        let (estimated, mut ranks, mut dead_ends) = (within, [0; BATCH], 0);
        // A table that never exceeds this cost can reject nothing that the perimeter accepts.
        let past_perimeter = self
            .perimeter
            .as_ref()
            .map_or(0, |perimeter| (u64::from(perimeter.depth()) + 1) * self.machine.least_cost);
        Ones(within).for_each(|at| batch[at].memo = Entries::default());
        for (view_index, view) in self.views.iter().enumerate() {
            for (index, (table, ranking)) in self.tables.iter().zip(&view.rankings).enumerate() {
                // The first table is always read, because a search must test for a goal wherever the estimate is 0.
                if bound.is_some()
                    && view_index + index > 0
                    && u64::from(table.greatest) * self.unit <= past_perimeter
                {
                    continue;
                }
                for at in Ones(within) {
                    batch[at].step.apply(lanes, &self.machine.forward.operators, from, to);
                    ranks[at] = ranking.rank(lanes, view.of(lanes, to, spare)) as u32;
                }
                for at in Ones(within) {
                    let Candidate { cost, memo: Entries(views), .. } = &mut batch[at];
                    dead_ends |= table.read(ranks[at], &mut views[view_index], index) << at;
                    let estimate = (views[view_index] >> (8 * index) & 0xff) * self.unit;
                    within ^= u64::from(
                        estimate > bound.unwrap_or(u64::MAX).saturating_sub((*cost).into()),
                    ) << at;
                }
            }
        }
        Ones(estimated)
            .for_each(|at| batch[at].estimate = C::of_path(self.combine(batch[at].memo)));
        dead_ends
    }

    /// Returns whether the tables were built for the machine of `puzzle`.
    fn serves<C>(&self, puzzle: &Psvn<C>) -> bool {
        Arc::ptr_eq(&self.machine, &puzzle.machine)
    }
}

impl<C: RuleCost> Heuristic<Psvn<C>> for Tables {
    #[inline]
    fn estimate(&self, puzzle: &Psvn<C>, state: &State) -> CostOf<Psvn<C>> {
        C::of_path(self.combine(self.memo(puzzle, state)))
    }

    fn is_consistent(&self, _: &Psvn<C>) -> bool {
        self.is_consistent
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
            self.look_up(puzzle, board, None, &mut batch);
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
            let dead_ends = self.look_up(puzzle, board, Some(bound.into()), &mut batch[first..end]);
            Ones(dead_ends).rev().for_each(|at| _ = batch.remove(first + at));
            end = first;
        }
    }
}
