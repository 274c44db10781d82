//! Pattern databases that are chosen from the rules.

mod abstraction;
mod choice;

use std::fmt;
use std::sync::Arc;

use abstraction::Abstraction;
use choice::Choice;
use search_core::heuristic::{Candidate, Incremental};
use search_core::pattern::{Builder, PatternDatabase};
use search_core::{CostOf, Guarantee, Heuristic, StopReason};

use crate::analysis::Ranking;
use crate::bits::Ones;
use crate::board::{Board, Move};
use crate::error::counted;
use crate::machine::{Lanes, Machine, Scratch, State, with_lanes};
use crate::puzzle::{Psvn, RuleCost};

/// The entry of a state that is this far from every goal or farther, or reaches none.
const FARTHEST: u8 = u8::MAX;
/// The moves that are looked up together.
const BATCH: usize = 16;
/// About how many moves a build makes in a second, on one slow core.
const MOVES_A_SECOND: f64 = 2e7;

/// How much to spend on [`Tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSize {
    /// About 600,000 entries a table, which take a fraction of a second.
    Small,
    /// About 10 million, which take seconds.
    Medium,
    /// About 120 million, which may take a minute.
    Large,
    /// About this many.
    Entries(u32),
}

/// The heuristic that needs nothing but the rules. It is admissible and consistent, and displays what was chosen.
///
/// It adds its tables if no rule moves two things at once, and else takes the greatest.
pub struct Tables {
    machine: Arc<Machine>,
    tables: Vec<Table>,
    is_additive: bool,
    /// What 1 in a table stands for.
    unit: u64,
    summary: String,
}

struct Table {
    ranking: Ranking,
    database: PatternDatabase<Abstraction>,
    /// Whether [`FARTHEST`] proves that there is no path.
    is_complete: bool,
}

/// One move, while it is looked up. The sums are in the tables' unit.
#[derive(Clone, Copy, Default)]
struct Probe {
    rule: u32,
    rank: u32,
    /// The greatest estimate that is within the bound.
    room: u16,
    estimate: u16,
}

impl Tables {
    /// Chooses tables for `puzzle`, and has `builder` load or build them. They are made smaller than `size` if they
    /// would take over half of the builder's memory or time.
    ///
    /// # Errors
    /// A limit was met all the same.
    pub fn new<C: RuleCost>(
        puzzle: &Psvn<C>,
        size: TableSize,
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        Self::build(&puzzle.machine, puzzle.shape().branching, size, builder)
    }

    /// The same for two puzzles only if tables made for one serve the other. With any other puzzle they estimate 0.
    pub fn key<C: RuleCost>(puzzle: &Psvn<C>) -> u64 {
        puzzle.machine.id
    }

    fn build(
        machine: &Arc<Machine>,
        branching: f64,
        size: TableSize,
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        let mut entries = match size {
            TableSize::Small => 600_000,
            TableSize::Medium => 10_000_000,
            TableSize::Large => 120_000_000,
            TableSize::Entries(entries) => entries.into(),
        };
        let (limits, branching) = (builder.limits_left(), branching.max(8.0));
        entries = entries.min((entries as f64 * 20.0 / branching) as u64);
        let (choice, total) = loop {
            let choice = Choice::new(machine, entries);
            let total: u64 = choice
                .patterns
                .iter()
                .map(|pattern| Ranking::new(&machine.invariants, pattern).count)
                .sum();
            let is_roomy = limits.memory.is_none_or(|bytes| total <= bytes as u64 / 3);
            let is_quick = limits.time.is_none_or(|time| {
                total as f64 * branching / MOVES_A_SECOND <= time.as_secs_f64() / 2.0
            });
            if is_roomy && is_quick || entries < 1000 {
                break (choice, total);
            }
            entries /= 2;
        };
        let (unit, mut tables, mut parts) = (unit(machine), Vec::new(), Vec::new());
        for pattern in &choice.patterns {
            let abstraction = Abstraction::new(machine, pattern, unit);
            let (description, step) =
                (choice::describe(pattern, machine), abstraction.greatest_cost());
            let database = builder
                .build(&format!("psvn {:08x}, {description}", abstraction.checksum), abstraction)?;
            let farthest =
                database.entries().iter().map(|entry| entry.wrapping_add(1)).max().unwrap_or(0);
            let is_complete = u64::from(farthest) + step <= FARTHEST.into();
            tables.push(Table {
                ranking: Ranking::new(&machine.invariants, pattern),
                database,
                is_complete,
            });
            parts.push(description);
        }
        let (count, parts) = (counted(tables.len(), "table"), parts.join("; "));
        let summary = match (tables.len(), choice.is_additive) {
            (0, _) => "no table".into(),
            (1, _) => format!("one table of {total} entries, for {parts}"),
            (_, true) => format!("the sum of {count} of {total} entries in all, for {parts}"),
            (_, false) => format!("the greatest of {count} of {total} entries in all, for {parts}"),
        };
        Ok(Self {
            machine: machine.clone(),
            tables,
            is_additive: choice.is_additive,
            unit,
            summary,
        })
    }

    #[inline(always)]
    fn combine(&self, estimate: u16, entry: u8) -> u16 {
        if self.is_additive { estimate + u16::from(entry) } else { estimate.max(entry.into()) }
    }

    fn estimate_row(&self, row: &[u8]) -> u64 {
        let mut estimate = 0;
        with_lanes!(self.machine.instructions, lanes => for table in &self.tables {
            estimate = self.combine(estimate, table.entry(table.ranking.rank(lanes, row)));
        });
        u64::from(estimate) * self.unit
    }

    /// Estimates what each of `probes` makes of `from`, until it is past its room. Returns those that reach no goal.
    fn look_up(&self, from: &[u8], probes: &mut [Probe]) -> u64 {
        let (machine, mut scratch) = (&*self.machine, Scratch::new());
        let to = scratch.rows(machine.instructions.stride).0;
        let (mut within, mut dead_ends) = ((1 << probes.len()) - 1, 0);
        with_lanes!(machine.instructions, lanes => for table in &self.tables {
            for at in Ones(within) {
                lanes.apply(&machine.forward.operators[probes[at].rule as usize], from, to);
                probes[at].rank = table.ranking.rank(lanes, to) as u32;
            }
            // This loop is short and has no branch, so its reads of memory overlap.
            for at in Ones(within) {
                let (probe, entry) = (probes[at], table.entry(probes[at].rank.into()));
                probes[at].estimate = self.combine(probe.estimate, entry);
                within ^= u64::from(probes[at].estimate > probe.room) << at;
                dead_ends |= u64::from((entry == FARTHEST) & table.is_complete) << at;
            }
        });
        dead_ends
    }

    fn serves<C>(&self, puzzle: &Psvn<C>) -> bool {
        Arc::ptr_eq(&self.machine, &puzzle.machine)
    }
}

impl Table {
    #[inline(always)]
    fn entry(&self, rank: u64) -> u8 {
        self.database.entries().get(rank as usize).copied().unwrap_or(0)
    }
}

/// An entry is one byte, so large costs are counted in a larger unit: one in which a middling move costs 8 at most.
fn unit(machine: &Machine) -> u64 {
    let mut costs =
        Vec::from_iter(machine.rules.iter().map(|rule| rule.cost).filter(|&cost| cost > 0));
    costs.sort_unstable();
    let common = costs.iter().fold(0, |mut one, &(mut other)| {
        while other > 0 {
            (one, other) = (other, one % other);
        }
        one
    });
    costs.get(costs.len() / 2).map_or(1, |middle| (middle / common).div_ceil(8) * common)
}

impl<C: RuleCost> Heuristic<Psvn<C>> for Tables {
    #[inline]
    fn estimate(&self, puzzle: &Psvn<C>, state: &State) -> CostOf<Psvn<C>> {
        C::of_path(if self.serves(puzzle) {
            self.estimate_row(self.machine.row_in(&mut Scratch::new(), state))
        } else {
            0
        })
    }

    fn is_consistent(&self, _: &Psvn<C>) -> bool {
        true
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

impl<C: RuleCost> Incremental<Psvn<C>> for Tables {
    type Memo = ();

    fn memo(&self, _: &Psvn<C>, _: &State) {}

    fn estimate_after(
        &self,
        puzzle: &Psvn<C>,
        board: &Board,
        _: CostOf<Psvn<C>>,
        (): &mut (),
        step: Move,
    ) -> CostOf<Psvn<C>> {
        let mut probe = [Probe { rule: step.rule, room: u16::MAX, ..Probe::default() }];
        if self.serves(puzzle) {
            self.look_up(board.row(&self.machine), &mut probe);
        }
        C::of_path(u64::from(probe[0].estimate) * self.unit)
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
        batch: &mut Vec<Candidate<Psvn<C>, ()>>,
    ) {
        let (unit, mut probes) =
            (if C::IS_UNIT { 1 } else { self.unit }, [Probe::default(); BATCH]);
        // From the end, so that taking a dead end out leaves the moves that are yet to be looked up in their places.
        for first in (0..batch.len()).step_by(BATCH).rev() {
            let probes = &mut probes[..BATCH.min(batch.len() - first)];
            for (probe, candidate) in probes.iter_mut().zip(&batch[first..]) {
                let room = bound.into().saturating_sub(candidate.cost.into()) / unit;
                *probe = Probe {
                    rule: candidate.step.rule,
                    room: room.try_into().unwrap_or(u16::MAX),
                    ..Probe::default()
                };
            }
            let dead_ends = if self.serves(puzzle) {
                self.look_up(board.row(&self.machine), probes)
            } else {
                0
            };
            for (probe, candidate) in probes.iter().zip(&mut batch[first..]) {
                candidate.estimate = C::of_path(u64::from(probe.estimate) * unit);
            }
            Ones(dead_ends).rev().for_each(|at| _ = batch.remove(first + at));
        }
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tables").field(&self.summary).finish()
    }
}
