//! Divides a budget among the tables, and estimates the time that they take to build.

use std::hash::{Hash, Hasher};

use search_core::Limits;
use search_core::pattern::{Builder, NearGoals, Perimeter};

use super::patterns::Choice;
use super::symmetric_hash::SymmetricHash;
use super::table::table_name;
use crate::analysis::{Feature, Ranking};
use crate::machine::Machine;
use crate::puzzle::{Psvn, RuleCost};

/// The approximate number of moves that building a table generates in a second, on one slow core.
const MOVES_A_SECOND: f64 = 2e7;
/// Loading this many bytes takes about as long as generating a move.
const BYTES_PER_MOVE: f64 = 50.0;
/// Building one byte of a perimeter takes about as long as a search takes to generate this many moves.
const MOVES_PER_BYTE: f64 = 0.5;
/// A perimeter may have this many bytes for each entry that a pattern database may have.
const PERIMETER_SHARE: u64 = 7;
/// With more goal states than this, a perimeter would be too shallow to help.
const MAX_PERIMETER_GOALS: usize = 1000;

/// The tables to build.
pub(super) struct Plan {
    pub choice: Choice,
    /// The total number of entries in the pattern databases.
    pub entries: u64,
    /// The size of the perimeter at each of its depths. It is empty if there is no perimeter.
    pub perimeter: Vec<u64>,
    branching: f64,
}

impl Plan {
    /// Returns the largest plan, with up to `entries` entries in each table, that needs at most a third of the memory
    /// limit and half of the time limit.
    pub fn within<C: RuleCost>(puzzle: &Psvn<C>, mut entries: u64, limits: &Limits) -> Self {
        // A rule with many outcomes slows the build even if it does not apply near the start.
        let branching =
            puzzle.shape().branching.max(puzzle.machine.forward.most_outcomes as f64).max(4.0);
        entries = entries.min((entries as f64 * 20.0 / branching) as u64);
        loop {
            let plan = Self::new(puzzle, branching, entries);
            let seconds = (plan.database_moves() + plan.perimeter_bytes() as f64) / MOVES_A_SECOND;
            let is_roomy = limits
                .memory
                .is_none_or(|bytes| plan.entries + plan.perimeter_bytes() <= bytes as u64 / 3);
            if is_roomy && limits.time.is_none_or(|time| seconds <= time.as_secs_f64() / 2.0)
                || entries < 1000
            {
                return plan;
            }
            entries /= 2;
        }
    }

    fn new<C: RuleCost>(puzzle: &Psvn<C>, branching: f64, entries: u64) -> Self {
        let machine = &puzzle.machine;
        let (mut choice, mut perimeter) = (Choice::new(machine, entries), Vec::new());
        let is_exact = || {
            Ranking::new(&machine.invariants, &Feature::all(&machine.invariants)).count <= entries
        };
        // For the same work, a perimeter covers many more states than a pattern database, so it gets most of the
        // budget.
        if choice.movers.is_none() && !is_exact() && suits_perimeter(puzzle) {
            let mut total = 0;
            let fits = |&bytes: &u64| {
                total += bytes;
                total <= entries * PERIMETER_SHARE
            };
            perimeter = perimeter_sizes(puzzle).iter().copied().take_while(fits).collect();
            choice = Choice::new(machine, entries / 16);
        }
        let entries = choice
            .patterns
            .iter()
            .map(|pattern| Ranking::new(&machine.invariants, pattern).count)
            .sum();
        Self { choice, entries, perimeter, branching }
    }

    pub fn perimeter_bytes(&self) -> u64 {
        self.perimeter.iter().sum()
    }

    fn database_moves(&self) -> f64 {
        self.entries as f64 * self.branching
    }

    /// Estimates how many states IDA* could expand in the time that `builder` takes to build or load the tables.
    pub fn cost(&self, machine: &Machine, builder: &Builder) -> u64 {
        let patterns = &self.choice.patterns;
        let largest =
            patterns.iter().max_by_key(|pattern| Ranking::new(&machine.invariants, pattern).count);
        let has_databases =
            largest.is_some_and(|pattern| builder.has(&table_name(machine, &self.choice, pattern)));
        let has_perimeter = Perimeter::is_cached(
            builder,
            &perimeter_name(machine),
            self.perimeter.len().saturating_sub(1),
        );
        let perimeter = self.perimeter_bytes() as f64;
        let moves =
            if has_databases {
                self.entries as f64 / BYTES_PER_MOVE
            } else {
                self.database_moves()
            } + if has_perimeter { perimeter / BYTES_PER_MOVE } else { perimeter * MOVES_PER_BYTE };
        (moves / self.branching) as u64
    }
}

/// Returns whether a depth-first walk backward from the goals can list the nearby states efficiently.
pub(super) fn suits_perimeter<C: RuleCost>(puzzle: &Psvn<C>) -> bool {
    let machine = &puzzle.machine;
    let mut operators = machine.backward.operators.iter();
    machine.goal_count().is_some_and(|goals| goals <= MAX_PERIMETER_GOALS)
        && machine.least_cost > 0
        && operators.all(|operator| !operator.has_choices() && operator.cost == machine.least_cost)
        && puzzle.shape().is_tree_like()
}

fn perimeter_sizes<C: RuleCost>(puzzle: &Psvn<C>) -> &[u64] {
    puzzle.machine.perimeter_sizes.get_or_init(|| {
        let reversed = puzzle.reversed();
        let near = NearGoals::of_reversed(&reversed, SymmetricHash::new(&puzzle.machine));
        near.map_or(Vec::new(), |near| near.bytes_by_depth().into())
    })
}

/// Returns the name under which the perimeter is saved. It identifies the rules, and the symmetries that the hash uses.
pub(super) fn perimeter_name(machine: &Machine) -> String {
    let mut checksum = crc32fast::Hasher::new();
    (&machine.invariants, &machine.goals, &machine.rules, machine.symmetries()).hash(&mut checksum);
    format!("psvn {:08x}, the states near the goal", checksum.finish())
}
