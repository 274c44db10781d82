//! Pattern databases that are chosen from the rules.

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

/// The entry of a state that is this far from every goal or farther, or reaches none.
const FARTHEST: u8 = u8::MAX;
/// About how many moves a build makes in a second, on one slow core.
const MOVES_A_SECOND: f64 = 2e7;

/// How much to spend on [`Tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSize {
    /// Up to 600,000 entries a table, which take a fraction of a second.
    Small,
    /// Up to 10 million, which take seconds.
    Medium,
    /// Up to 120 million, which may take a minute.
    Large,
    /// Up to this many.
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

/// The heuristic that needs nothing but the rules. It is admissible and consistent, and displays what was chosen.
///
/// It adds its tables if no rule moves two things at once, and else takes the greatest. It may then also list the
/// states near the goals, which only a search in place reads.
pub struct Tables {
    machine: Arc<Machine>,
    tables: Vec<Table>,
    is_additive: bool,
    owners: Option<Owners>,
    perimeter: Option<Perimeter>,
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

/// The patterns, with their entries in all, and the entries of the perimeter.
struct Plan {
    choice: Choice,
    entries: u64,
    perimeter: u64,
    /// About how many moves it takes to build.
    moves: f64,
}

impl Plan {
    /// The largest up to `size` that takes no more than a third of the memory and half of the time.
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
        // For the same work it holds many more states than a pattern's table, so it gets the greater share.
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
    /// Chooses tables for `puzzle`, and has `builder` load or build them. They are made smaller than `size` if they
    /// would take over a third of the builder's memory or half of its time.
    ///
    /// # Errors
    /// A limit was met all the same.
    pub fn new<C: RuleCost>(
        puzzle: &Psvn<C>,
        size: TableSize,
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        Self::build(&puzzle.machine, puzzle.shape(), size, builder)
    }

    /// About how many states IDA* could expand in the time that it takes to build tables of this `size`.
    pub fn cost<C: RuleCost>(puzzle: &Psvn<C>, size: TableSize) -> u64 {
        let (machine, shape) = (&puzzle.machine, puzzle.shape());
        let mut known = machine.table_costs.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(size.entries()).or_insert_with(|| {
            (Plan::within(machine, shape, size, &Limits::default()).moves
                / shape.branching.max(4.0)) as u64
        })
    }

    /// The same for two puzzles only if tables made for one serve the other. With any other puzzle they estimate 0.
    pub fn key<C: RuleCost>(puzzle: &Psvn<C>) -> u64 {
        puzzle.machine.id
    }

    fn build(
        machine: &Arc<Machine>,
        shape: Shape,
        size: TableSize,
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        // The name of each table has a checksum of its rules.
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
