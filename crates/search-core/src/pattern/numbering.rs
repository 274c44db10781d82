//! A second way to number an abstraction's states, for building its table.

/// Numbers the states of an abstraction from 0, for use in [`Numbered`]. Every move of the abstraction must cost one.
///
/// Ranks are designed for fast look-ups, but a build needs something else. It is fastest if few numbers are unused, if
/// a move is simple arithmetic, and if nearby numbers have nearby predecessors.
///
/// ```
/// # use search_core::{doctest::Reach, prelude::*};
/// use search_core::pattern::{Builder, Numbered, Numbering};
///
/// /// Counts down from the goal of "add one or double".
/// struct Gap(u64);
///
/// impl Numbering for Gap {
///     fn count(&self) -> u64 {
///         self.0 + 1
///     }
///
///     fn goals(&self) -> Vec<u64> {
///         vec![0]
///     }
///
///     fn predecessors(&self, gap: u64, mut visit: impl FnMut(u64)) {
///         let n = self.0 - gap;
///         (n > 0).then(|| visit(gap + 1));
///         n.is_multiple_of(2).then(|| visit(gap + n / 2));
///     }
///
///     fn entry(&self, gap: u64) -> u64 {
///         self.0 - gap
///     }
/// }
///
/// let table = Builder::new().build("to 100", Numbered::new(Reach(100), |reach| Gap(reach.0)))?;
/// assert_eq!(table.entries(), Builder::new().build("to 100", Reach(100))?.entries());
/// # Ok::<(), StopReason>(())
/// ```
pub trait Numbering: Sync {
    /// Returns the greatest number plus one.
    fn count(&self) -> u64;

    /// Returns the numbers of the goals.
    fn goals(&self) -> Vec<u64>;

    /// Calls `visit` with the number of each state that has a move to this state.
    fn predecessors(&self, number: u64, visit: impl FnMut(u64));

    /// Returns the index of this state's entry, which is its rank divided by the number of ranks that share an entry.
    fn entry(&self, number: u64) -> u64;

    /// Returns the number of bytes that the numbering owns, for the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// An abstraction whose table is built by searching a [`Numbering`] of its states, which can be much faster. The table and
/// its file are the same as without the numbering.
pub struct Numbered<A, F> {
    pub(super) abstraction: A,
    pub(super) make_numbering: F,
}

impl<A, N: Numbering, F: Fn(&A) -> N> Numbered<A, F> {
    /// Pairs an abstraction with its numbering. `make_numbering` is called only if the table has to be built.
    pub fn new(abstraction: A, make_numbering: F) -> Self {
        Self { abstraction, make_numbering }
    }
}

/// A table that is built from a [`Numbering`] alone, as a `Vec<u8>`, for a heuristic that computes the indices of the
/// entries in its own way.
pub struct NumberedEntries<F> {
    pub(super) count: usize,
    pub(super) make_numbering: F,
}

impl<N: Numbering, F: Fn() -> N> NumberedEntries<F> {
    /// Describes a table of `count` entries. `make_numbering` is called only if the table has to be built.
    pub fn new(count: usize, make_numbering: F) -> Self {
        Self { count, make_numbering }
    }
}
