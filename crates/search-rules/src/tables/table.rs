//! One pattern database: how it is built, and how an entry is read.

use search_core::StopReason;
use search_core::pattern::{Builder, NumberedEntries};

use super::abstraction::Abstraction;
use super::patterns::{Choice, describe};
use crate::analysis::{Feature, Ranking};
use crate::machine::Machine;

/// The entry for a state that is at least this far from every goal, or that cannot reach a goal.
const FARTHEST: u8 = u8::MAX;

pub(super) struct Table {
    entries: Vec<u8>,
    /// Whether an entry of [`FARTHEST`] proves that there is no path to a goal.
    is_complete: bool,
    /// The greatest entry.
    pub greatest: u8,
}

/// Returns the name under which the table for `pattern` is saved.
pub(super) fn table_name(machine: &Machine, choice: &Choice, pattern: &[Feature]) -> String {
    match &choice.slides {
        Some(slides) => slides.name(pattern, &describe(pattern, machine)),
        None => Abstraction::new(machine, choice, pattern).name,
    }
}

impl Table {
    pub fn new(
        machine: &Machine,
        choice: &Choice,
        pattern: &[Feature],
        builder: &Builder,
    ) -> Result<Self, StopReason> {
        let (entries, greatest_step) = if let Some(slides) = &choice.slides {
            let ranking = Ranking::new(&machine.invariants, pattern);
            let source =
                NumberedEntries::new(ranking.count as usize, || slides.footprints(&ranking));
            (builder.build(&table_name(machine, choice, pattern), source)?, 1)
        } else {
            let abstraction = Abstraction::new(machine, choice, pattern);
            let (name, step) = (abstraction.name.clone(), abstraction.greatest_cost());
            (builder.build(&name, abstraction)?.into_entries(), step)
        };
        // This is one more than the greatest entry other than `FARTHEST`.
        let end = entries.iter().map(|entry| entry.wrapping_add(1)).fold(0, u8::max);
        let greatest = entries.iter().copied().fold(0, u8::max);
        Ok(Self {
            is_complete: u64::from(end) + greatest_step <= FARTHEST.into(),
            greatest,
            entries,
        })
    }

    /// Stores the entry for `rank` in byte `index` of `entries`. Returns 1 if the entry proves that there is no path,
    /// and otherwise 0.
    #[inline(always)]
    pub fn read(&self, rank: u32, entries: &mut u64, index: usize) -> u64 {
        let entry = self.entries.get(rank as usize).copied().unwrap_or(0);
        *entries = *entries & !(0xff << (8 * index)) | u64::from(entry) << (8 * index);
        u64::from((entry == FARTHEST) & self.is_complete)
    }
}
