//! Builds a heuristic from the rules alone, out of pattern databases.
//!
//! A pattern database ignores some features of a state, which leaves a puzzle that is small enough to solve completely.
//! Its table holds the distance to the goal from each simplified state, and that distance is a lower bound on the real
//! one. `patterns` chooses the features to keep, and `abstraction` or `slides` describes the simplified puzzle
//! for a `table`. `plan` divides the
//! budget between those tables and a perimeter, which records states under a `symmetric_hash`. `lookup` reads the tables
//! during a search, once for each `view`.

mod abstraction;
mod lookup;
mod patterns;
mod plan;
mod slides;
mod symmetric_hash;
mod table;
mod view;

use std::fmt;
use std::sync::Arc;

use abstraction::unit;
use patterns::Choice;
use plan::{Plan, perimeter_name};
use search_core::StopReason;
use search_core::pattern::{Builder, NearGoals, Perimeter};
use symmetric_hash::SymmetricHash;
use table::Table;
use view::View;

use crate::analysis::Feature;
use crate::error::counted;
use crate::machine::Machine;
use crate::puzzle::{Psvn, RuleCost};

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

/// A heuristic of pattern databases that are chosen automatically from the rules. It is admissible. It is also
/// consistent, except for a sliding puzzle that is too large for one table. Its `Display` output describes the tables
/// that were chosen.
///
/// If no rule moves two pieces at once, the estimate is the sum of the tables. Otherwise it is their maximum. In that
/// case there may also be a table of the states near the goals, which only in-place searches read.
pub struct Tables {
    machine: Arc<Machine>,
    tables: Vec<Table>,
    is_additive: bool,
    is_consistent: bool,
    views: Vec<View>,
    /// For each rule, the position that receives the piece that it moves. It is `None` if a move may change the entries
    /// of several tables.
    movers: Option<Vec<usize>>,
    perimeter: Option<Perimeter<SymmetricHash>>,
    /// The cost that a table entry of 1 represents.
    unit: u64,
    summary: String,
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
        // No version is needed, because the name of each table includes a checksum of its rules.
        let (machine, builder) = (&puzzle.machine, &builder.clone().rules_version(""));
        let plan = Plan::within(puzzle, size.entries(), &builder.limits_left());
        let mut perimeter = None;
        if !plan.perimeter.is_empty() {
            let reversed = puzzle.reversed();
            let near = NearGoals::of_reversed(&reversed, SymmetricHash::new(machine))?;
            perimeter = Some(
                builder.build(&perimeter_name(machine), near.max_bytes(plan.perimeter_bytes()))?,
            );
        }
        let tables = plan
            .choice
            .patterns
            .iter()
            .map(|pattern| Table::new(machine, &plan.choice, pattern, builder));
        let tables = tables.collect::<Result<_, _>>()?;
        let views = View::all(machine, &plan.choice);
        Ok(Self {
            summary: summary(machine, &plan, views.len()),
            machine: machine.clone(),
            tables,
            is_additive: plan.choice.movers.is_some(),
            is_consistent: plan.choice.slides.is_none(),
            views,
            // In the tables that do not follow the moved piece, only the blank moves, at no cost. Their entries stay the
            // same if that move can be reversed.
            movers: plan
                .choice
                .movers
                .filter(|_| machine.is_reversible || plan.choice.blanks.is_empty()),
            perimeter,
            unit: unit(machine),
        })
    }

    /// Estimates how many states IDA* could expand in the time that `builder` takes to build or load tables of this
    /// `size`.
    pub fn cost<C: RuleCost>(puzzle: &Psvn<C>, size: TableSize, builder: &Builder) -> u64 {
        Plan::within(puzzle, size.entries(), &builder.limits_left()).cost(&puzzle.machine, builder)
    }

    /// Returns whether even the largest tables are likely to give low estimates.
    ///
    /// That is so if the tables cannot be added, do not cover the whole state, and mostly track the contents of single
    /// positions instead of pieces that move around. A puzzle that gets a perimeter is an exception.
    pub fn are_weak<C: RuleCost>(puzzle: &Psvn<C>) -> bool {
        let (machine, entries) = (&puzzle.machine, TableSize::Large.entries());
        let features = Feature::all(&machine.invariants);
        let contents =
            features.iter().filter(|feature| matches!(feature, Feature::Content { .. })).count();
        2 * contents > features.len()
            && machine.ranking.count() > entries
            && Choice::new(machine, entries).movers.is_none()
            && !plan::suits_perimeter(puzzle)
    }

    /// Returns whether the tables for `puzzle` are consistent at every size.
    pub fn are_always_consistent<C: RuleCost>(puzzle: &Psvn<C>) -> bool {
        Choice::new(&puzzle.machine, 0).slides.is_none()
    }

    /// Returns a key for sharing tables. Tables that were built for one puzzle work for any puzzle with the same key.
    /// For a puzzle with a different key, they always estimate 0.
    pub fn key<C: RuleCost>(puzzle: &Psvn<C>) -> u64 {
        puzzle.machine.id
    }
}

/// Describes the tables of `plan` in words.
fn summary(machine: &Machine, plan: &Plan, views: usize) -> String {
    let Plan { choice, entries, .. } = plan;
    let parts =
        Vec::from_iter(choice.patterns.iter().map(|pattern| patterns::describe(pattern, machine)))
            .join("; ");
    let count = counted(choice.patterns.len(), "table");
    let mut summary = match (choice.patterns.len(), choice.movers.is_some()) {
        (0, _) => "no table".into(),
        (1, _) => format!("one table of {entries} entries, for {parts}"),
        (_, true) => format!("the sum of {count} of {entries} entries in all, for {parts}"),
        (_, false) => format!("the greatest of {count} of {entries} entries in all, for {parts}"),
    };
    if views > 1 {
        summary += "; a symmetric image of each state is looked up too";
    }
    if let Some(depth) = plan.perimeter.len().checked_sub(1) {
        summary += &format!(
            "; and {} bytes for the states within {} of a goal",
            plan.perimeter_bytes(),
            counted(depth, "move")
        );
    }
    summary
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
