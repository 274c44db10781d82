//! A second way to number an abstraction's states, for building its table.

/// The states of an abstraction whose moves all cost one, as numbers from 0: see
/// [`Builder::build_by`](super::Builder::build_by).
///
/// Ranks are made to be looked up. A build is quickest where few numbers go unused, where a move is simple
/// arithmetic, and where numbers that are close have predecessors that are close.
///
/// ```
/// # use search_core::{doctest::Reach, prelude::*};
/// use search_core::pattern::{Builder, Numbering};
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
/// let table = Builder::new().build_by("to 100", Reach(100), 1, |reach| Gap(reach.0))?;
/// assert_eq!(table.entries(), Builder::new().build("to 100", Reach(100))?.entries());
/// # Ok::<(), StopReason>(())
/// ```
pub trait Numbering: Sync {
    /// One more than the greatest number.
    fn count(&self) -> u64;

    /// The numbers of the goals.
    fn goals(&self) -> Vec<u64>;

    /// Gives `visit` the number of each state that has a move to this one.
    fn predecessors(&self, number: u64, visit: impl FnMut(u64));

    /// This state's entry: its rank, divided by the ranks that share an entry.
    fn entry(&self, number: u64) -> u64;

    /// The bytes that it owns, for the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}
