//! Pattern databases that are added together under saturated cost partitioning.

mod partition;
mod projection;
mod selection;

use partition::{ORDERS, partition};
use projection::{Abstraction, Projector};
use search_core::{Heuristic, Limits, StopReason};
use selection::Selection;
use smallvec::SmallVec;

use super::queue::DEAD_END;
use crate::encoding::State;
use crate::task::{ActionCost, Task};
use crate::watch::Watch;

/// The work of each round of choosing patterns. The last round takes about half a second.
pub(super) const ROUNDS: [usize; 4] = [50_000, 250_000, 1_200_000, 6_000_000];

/// An admissible heuristic that is quick to compute, from tables that are built before the search.
pub struct PatternDatabases {
    tables: Vec<(Abstraction, Vec<[u32; ORDERS]>)>,
}

/// Builds better and better pattern databases for one task.
pub(super) struct Improver<'a> {
    task: &'a Task,
    selection: Selection<'a>,
}

impl<'a> Improver<'a> {
    pub fn new(task: &'a Task, watch: &'a Watch<'a>) -> Self {
        Self { task, selection: Selection::new(Projector::new(&task.data, watch)) }
    }

    pub fn add_patterns(&mut self, work: usize) -> Result<(), StopReason> {
        self.selection.grow(work)
    }

    /// Makes the heuristic from the patterns so far.
    pub fn heuristic(&mut self) -> Result<PatternDatabases, StopReason> {
        let tables = partition(self.task, &mut self.selection)?;
        let tables =
            self.selection.projections.values().zip(tables).filter(|(_, table)| !table.is_empty());
        Ok(PatternDatabases {
            tables: tables
                .map(|(projection, table)| (projection.abstraction.clone(), table))
                .collect(),
        })
    }
}

impl PatternDatabases {
    /// Chooses patterns for a task, and builds their tables. Returns `None` if the task has conditional effects.
    ///
    /// # Errors
    /// The time limit is reached, or the work is cancelled. A memory limit only makes the tables smaller.
    pub fn new<C>(task: &Task<C>, limits: &Limits) -> Result<Option<Self>, StopReason> {
        if task.has_conditional_effects() {
            return Ok(None);
        }
        let (task, watch) = (task.with_cost_type(), Watch::new(limits));
        let mut improver = Improver::new(&task, &watch);
        ROUNDS.into_iter().try_for_each(|work| improver.add_patterns(work))?;
        improver.heuristic().map(Some)
    }

    /// Returns about how many steps one estimate takes.
    pub(super) fn steps(&self) -> usize {
        self.tables.iter().map(|(abstraction, _)| 3 + abstraction.variables.len() / 2).sum()
    }
}

impl<C: ActionCost> Heuristic<Task<C>> for PatternDatabases {
    fn estimate(&self, task: &Task<C>, state: &State) -> u32 {
        let words = &state.0[..];
        let values = SmallVec::<[u32; 128]>::from_iter(
            task.data.fields.iter().map(|field| field.get(words)),
        );
        let (values, mut sums) = (&values[..], [0_u32; ORDERS]);
        for (Abstraction { variables, index }, table) in &self.tables {
            let rank: u32 = variables
                .iter()
                .map(|&(variable, multiplier)| values[variable as usize] * multiplier)
                .sum();
            let estimates = &table[index[rank as usize] as usize];
            sums = std::array::from_fn(|order| sums[order].saturating_add(estimates[order]));
        }
        sums.into_iter().fold(0, u32::max).min(DEAD_END)
    }
}
