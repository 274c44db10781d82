//! Builds a heuristic from the rules alone, out of pattern databases.
//!
//! A pattern database ignores some features of a state, which leaves a puzzle that is small enough to solve completely.
//! Its table holds the distance to the goal from each simplified state, and that distance is a lower bound on the real
//! one. `patterns` chooses the features to keep, `abstraction` builds the simplified puzzle, and `lookup` reads the
//! tables during a search. `perimeter` adds a table of the states near the goal.

mod abstraction;
mod lookup;
mod patterns;
mod perimeter;

use std::fmt;
use std::sync::{Arc, PoisonError};

use abstraction::Abstraction;
use lookup::Owners;
use patterns::Choice;
use perimeter::Perimeter;
use search_core::pattern::{Builder, PatternDatabase};
use search_core::{Limits, StopReason};

use crate::analysis::Ranking;
use crate::error::counted;
use crate::machine::{Machine, Shape};
use crate::puzzle::{Psvn, RuleCost};

/// The table entry for a state that is at least this far from every goal, or that cannot reach a goal.
const FARTHEST: u8 = u8::MAX;
/// The approximate number of moves that building a table generates in a second, on one slow core.
const MOVES_A_SECOND: f64 = 2e7;

/// The size limit for [`Tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSize {
    /// Up to 600,000 entries in each table. Building takes a fraction of a second.
    Small,
    /// Up to 10 million entries in each table. Building takes seconds.
    Medium,
    /// Up to 120 million entries in each table. Building may take a minute.
    Large,
    /// Up to this many entries in each table.
    Entries(u32),
}

impl TableSize {
    fn entries(self) -> u64 {
        match self {
            Self::Small => 600_000,
            Self::Medium => 10_000_000,
            Self::Large => 120_000_000,
            Self::Entries(entries) => entries.into(),
        }
    }
}

/// A heuristic of pattern databases that are chosen automatically from the rules. It is admissible and consistent. Its
/// `Display` output describes the tables that were chosen.
///
/// If no rule moves two pieces at once, the estimate is the sum of the tables. Otherwise it is their maximum. In that
/// case there may also be a table of the states near the goals, which only in-place searches read.
pub struct Tables {
    machine: Arc<Machine>,
    tables: Vec<Table>,
    is_additive: bool,
    owners: Option<Owners>,
    perimeter: Option<Perimeter>,
    /// The cost that a table entry of 1 represents.
    unit: u64,
    summary: String,
}

struct Table {
    ranking: Ranking,
    database: PatternDatabase<Abstraction>,
    /// Whether an entry of [`FARTHEST`] proves that there is no path to a goal.
    is_complete: bool,
}

/// The tables to build.
struct Plan {
    choice: Choice,
    /// The total number of entries in the pattern databases.
    entries: u64,
    /// The number of entries in the perimeter, or 0 for no perimeter.
    perimeter: u64,
    /// The approximate number of moves that building the tables generates.
    moves: f64,
}

impl Plan {
    /// Returns the largest plan, up to `size`, that needs at most a third of the memory limit and half of the time
    /// limit.
    fn within(machine: &Machine, mut shape: Shape, size: TableSize, limits: &Limits) -> Self {
        // A rule with many outcomes slows the build even if it does not apply near the start.
        shape.branching = shape.branching.max(machine.forward.most_outcomes as f64);
        let mut entries = size.entries();
        entries = entries.min((entries as f64 * 20.0 / shape.branching) as u64);
        loop {
            let plan = Self::new(machine, shape, entries);
            let seconds = plan.moves / MOVES_A_SECOND;
            let is_roomy =
                limits.memory.is_none_or(|bytes| plan.entries + plan.perimeter <= bytes as u64 / 3);
            if is_roomy && limits.time.is_none_or(|time| seconds <= time.as_secs_f64() / 2.0)
                || entries < 1000
            {
                return plan;
            }
            entries /= 2;
        }
    }

    fn new(machine: &Machine, shape: Shape, entries: u64) -> Self {
        let (mut choice, mut perimeter) = (Choice::new(machine, entries), 0);
        // For the same work, a perimeter covers many more states than a pattern database, so it gets most of the
        // budget.
        if choice.movers.is_none()
            && machine.ranking.count > entries
            && Perimeter::suits(machine, shape)
        {
            (choice, perimeter) =
                (Choice::new(machine, entries / 16), (entries * 6).clamp(1, 500_000_000));
        }
        let entries = choice
            .patterns
            .iter()
            .map(|pattern| Ranking::new(&machine.invariants, pattern).count)
            .sum();
        Self {
            choice,
            entries,
            perimeter,
            moves: entries as f64 * shape.branching.max(4.0) + perimeter as f64 / 4.0,
        }
    }
}

impl Tables {
    /// Chooses tables for `puzzle`, and uses `builder` to load or build them. The tables are smaller than `size` if
    /// they would otherwise need more than a third of the builder's memory limit or half of its time limit.
    ///
    /// # Errors
    /// Returns an error if the build reaches one of the builder's limits even so.
    pub fn new<C: RuleCost>(
        puzzle: &Psvn<C>,
        size: TableSize,
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        Self::build(&puzzle.machine, puzzle.shape(), size, builder)
    }

    /// Estimates how many states IDA* could expand in the time that it takes to build tables of this `size`.
    pub fn cost<C: RuleCost>(puzzle: &Psvn<C>, size: TableSize) -> u64 {
        let (machine, shape) = (&puzzle.machine, puzzle.shape());
        let mut known = machine.table_costs.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(size.entries()).or_insert_with(|| {
            (Plan::within(machine, shape, size, &Limits::default()).moves
                / shape.branching.max(4.0)) as u64
        })
    }

    /// Returns a key for sharing tables. Tables that were built for one puzzle work for any puzzle with the same key.
    /// For a puzzle with a different key, they always estimate 0.
    pub fn key<C: RuleCost>(puzzle: &Psvn<C>) -> u64 {
        puzzle.machine.id
    }

    fn build(
        machine: &Arc<Machine>,
        shape: Shape,
        size: TableSize,
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        // No version is needed, because the name of each table includes a checksum of its rules.
        let builder = &builder.clone().rules_version("");
        let Plan { choice, entries, perimeter, .. } =
            Plan::within(machine, shape, size, &builder.limits_left());
        let (unit, is_additive, mut tables, mut parts) =
            (unit(machine), choice.movers.is_some(), Vec::new(), Vec::new());
        for pattern in &choice.patterns {
            let abstraction = Abstraction::new(machine, &choice, pattern, unit);
            let (description, step) =
                (patterns::describe(pattern, machine), abstraction.greatest_cost());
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
        let mut summary = match (tables.len(), is_additive) {
            (0, _) => "no table".into(),
            (1, _) => format!("one table of {entries} entries, for {parts}"),
            (_, true) => format!("the sum of {count} of {entries} entries in all, for {parts}"),
            (_, false) => {
                format!("the greatest of {count} of {entries} entries in all, for {parts}")
            }
        };
        let perimeter = (perimeter > 0)
            .then(|| Perimeter::new(machine, perimeter as usize, builder))
            .transpose()?;
        if let Some(perimeter) = &perimeter {
            summary += &format!(
                "; and {} entries for the states within {} of a goal",
                perimeter.len(),
                counted(perimeter.depth.into(), "move")
            );
        }
        Ok(Self {
            machine: machine.clone(),
            tables,
            is_additive,
            owners: Owners::new(machine, &choice),
            perimeter,
            unit,
            summary,
        })
    }
}

/// Returns the cost that a table entry of 1 represents. An entry is one byte, so large costs must be scaled down. The
/// unit is chosen so that the median move costs at most 8 units.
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
