//! The kinds of thing that a [`Builder`] can make a table from.

use std::sync::atomic::AtomicU8;

use super::{Builder, Numbered, NumberedEntries, Numbering, PatternDatabase, costs};
use crate::space::{CostOf, Goals, Predecessors, Ranked};
use crate::stop::StopReason;

type Fill<'a> = dyn Fn(&[AtomicU8], &(dyn Fn() -> bool + Sync)) + 'a;

/// Something that [`Builder::build`] can make a table from: an abstraction, a [`Numbered`] abstraction,
/// [`NearGoals`](super::NearGoals), [`NumberedEntries`] or [`Entries`].
#[diagnostic::on_unimplemented(
    message = "a table cannot be built from `{Self}`",
    note = "an abstraction needs `Ranked`, `Predecessors`, `Goals`, `Sync` and whole-number costs",
    note = "`Builder::build_blurred` needs no ranks and no predecessors"
)]
pub trait TableSource {
    /// The table that is built.
    type Table;

    #[doc(hidden)]
    fn build_with(self, builder: &Builder, name: &str) -> Result<Self::Table, StopReason>;
}

impl<A: Ranked + Predecessors + Goals + Sync> TableSource for A
where
    CostOf<A>: TryInto<u64>,
{
    type Table = PatternDatabase<A>;

    fn build_with(self, builder: &Builder, name: &str) -> Result<Self::Table, StopReason> {
        builder.database(name, self, &costs::by_ranks)
    }
}

impl<A: Ranked + Predecessors + Goals, N: Numbering, F: Fn(&A) -> N> TableSource for Numbered<A, F>
where
    CostOf<A>: TryInto<u64>,
{
    type Table = PatternDatabase<A>;

    fn build_with(self, builder: &Builder, name: &str) -> Result<Self::Table, StopReason> {
        let Self { abstraction, make_numbering } = self;
        builder.database(name, abstraction, &|space, ranks_per_entry, meter| {
            let entries = space.rank_count().div_ceil(ranks_per_entry);
            costs::by_numbers(&make_numbering(space), entries, meter)
        })
    }
}

/// A table of your own kind, which gets the same cache and limits as the others. It is built as a `Vec<u8>`.
pub struct Entries<'a> {
    pub(super) count: usize,
    pub(super) fill: &'a Fill<'a>,
    /// The fingerprint in the header of the table's file.
    pub(super) checksum: u32,
}

impl<'a> Entries<'a> {
    /// Describes a table of `count` bytes. `fill` receives the entries, each set to 255, and a function that returns `true`
    /// when a limit has been reached and `fill` should stop.
    pub fn new(count: usize, fill: &'a Fill<'a>) -> Self {
        Self { count, fill, checksum: 0 }
    }
}

impl TableSource for Entries<'_> {
    type Table = Vec<u8>;

    fn build_with(self, builder: &Builder, name: &str) -> Result<Vec<u8>, StopReason> {
        builder.entries(name, (self.count, self.checksum), &|meter| {
            let mut table = Vec::new();
            meter.refill(&mut table, self.count, || AtomicU8::new(u8::MAX))?;
            let clock = meter.share();
            (self.fill)(&table, &|| clock.poll().is_err());
            meter.poll().map(|_| Vec::from_iter(table.into_iter().map(AtomicU8::into_inner)))
        })
    }
}

impl<N: Numbering, F: Fn() -> N> TableSource for NumberedEntries<F> {
    type Table = Vec<u8>;

    fn build_with(self, builder: &Builder, name: &str) -> Result<Vec<u8>, StopReason> {
        builder.entries(name, (self.count, 0), &|meter| {
            costs::by_numbers(&(self.make_numbering)(), self.count as u64, meter)
        })
    }
}
