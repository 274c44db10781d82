//! A table of the states within a few moves of a goal (after Dillenburg and Nelson 1994).

use std::sync::Arc;

use super::{Builder, CanonicalHash, Fingerprint, filter};
use crate::cost::Unit;
use crate::debug::opaque_debug;
use crate::heuristic::{Candidate, Heuristic, Incremental};
use crate::report::Guarantee;
use crate::space::InPlace;

/// The most moves whose look-ups overlap.
const BATCH: usize = 32;

/// A heuristic that knows which states are within a few moves of a goal. [`Builder::build`] makes it from
/// [`NearGoals`](super::NearGoals), and `examples/perimeter.rs` shows how. Clones share the table.
///
/// It lets IDA* skip the last levels of its tree, which hold most of the nodes. It suits puzzles that have many moves
/// and few paths to each state, such as Rubik's cube. It needs neither an abstraction nor ranks.
///
/// For each depth, a Bloom filter holds the hashes of the states that are at most that far from a goal. A filter can
/// wrongly accept a state, but that only lowers an estimate. So the heuristic is admissible, but not consistent.
#[derive(Clone)]
pub struct Perimeter<F = CanonicalHash> {
    pub(super) filters: Arc<[Vec<u8>]>,
    pub(super) fingerprint: F,
}

opaque_debug!(Perimeter<F>);

pub(super) fn filter_name(name: &str, depth: usize) -> String {
    format!("{name}, to depth {depth}")
}

impl Perimeter {
    /// Returns whether the cache of `builder` has the perimeter called `name`, to this depth.
    pub fn is_cached(builder: &Builder, name: &str, depth: usize) -> bool {
        builder.has(&filter_name(name, depth))
    }
}

impl<F> Perimeter<F> {
    /// Returns the greatest distance from the goals that the table covers.
    pub fn depth(&self) -> u32 {
        self.filters.len() as u32 - 1
    }

    /// Returns the size of the table.
    pub fn bytes(&self) -> usize {
        self.filters.iter().map(Vec::len).sum()
    }

    /// Finds the states that certainly need more than `moves` moves to reach a goal, among the states that up to 32
    /// `steps` lead to from `board`. Returns one bit for each step.
    ///
    /// This is for a heuristic of your own that consults the perimeter together with other tables.
    #[inline]
    pub fn farther_than<S: InPlace>(
        &self,
        moves: u32,
        space: &S,
        board: &S::Board,
        steps: impl Iterator<Item = S::Move>,
    ) -> u32
    where
        F: Fingerprint<S>,
    {
        let Some(filter) = self.filters.get(moves as usize) else { return 0 };
        let (mut hashes, mut count) = ([0; BATCH], 0);
        self.fingerprint.after_each(space, board, steps.take(BATCH), |hash| {
            filter::prefetch(filter, hash);
            hashes[count % BATCH] = hash;
            count += 1;
        });
        hashes[..count]
            .iter()
            .rfold(0, |bits, &hash| bits << 1 | u32::from(filter::lacks(filter, hash)))
    }

    #[inline]
    fn least_moves(&self, hash: u64) -> u32 {
        self.filters
            .iter()
            .rposition(|filter| filter::lacks(filter, hash))
            .map_or(0, |depth| depth as u32 + 1)
    }
}

impl<S: InPlace<Cost = Unit>, F: Fingerprint<S>> Heuristic<S> for Perimeter<F> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> u32 {
        self.least_moves(self.fingerprint.of_state(space, state))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

impl<S: InPlace<Cost = Unit>, F: Fingerprint<S>> Incremental<S> for Perimeter<F> {
    type Memo = ();

    fn memo(&self, _: &S, _: &S::State) {}

    #[inline]
    fn estimate_after(
        &self,
        space: &S,
        board: &S::Board,
        _: u32,
        (): &mut (),
        step: S::Move,
    ) -> u32 {
        let mut estimate = 0;
        self.fingerprint
            .after_each(space, board, [step].into_iter(), |hash| estimate = self.least_moves(hash));
        estimate
    }

    #[inline]
    fn is_batched(&self) -> bool {
        true
    }

    /// Reads only the filter that decides whether a move is within the bound.
    #[inline]
    fn estimate_batch(
        &self,
        space: &S,
        board: &S::Board,
        bound: u32,
        batch: &mut Vec<Candidate<S, ()>>,
    ) {
        for batch in batch.chunks_mut(BATCH) {
            let moves = bound.saturating_sub(batch[0].cost);
            let farther = self.farther_than(
                moves,
                space,
                board,
                batch.iter().map(|candidate| candidate.step),
            );
            for (at, candidate) in batch.iter_mut().enumerate() {
                candidate.estimate = if farther >> at & 1 == 1 { moves + 1 } else { 0 };
            }
        }
    }
}
