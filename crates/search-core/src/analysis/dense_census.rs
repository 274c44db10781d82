//! Breadth-first enumeration on three arrays of bits: seen, this layer, and the next.
//!
//! Expanding a layer sets its successors' bits in the next without asking whether they were seen.
//! Those that were are then removed a word at a time, so a successor costs one memory access.

use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Census;
use crate::cost::UnitCost;
use crate::hints;
use crate::path::canonical;
use crate::runtime::{Meter, Step, Team, map_on_all_threads};
use crate::search::Search;
use crate::space::{Ranked, Successors};
use crate::stop::{Contract, StopReason};

/// The words of a block. Blocks with no bit set are skipped, so thin layers cost little.
const BLOCK: usize = 64;
/// The blocks that a thread takes at a time.
const TASK: usize = 64;

const OUT_OF_RANGE: StopReason = StopReason::BrokenContract(Contract::RankOutOfRange);

impl<S: Ranked<Cost: UnitCost> + Sync, P: Deref<Target = S>> Search<P> {
    /// [`census`](Self::census) at 3 bits for every rank, on all threads with the `rayon` feature.
    /// If that is past the memory limit, it stops at once.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(8), 1).dense_census().layers, [1, 1, 2, 3, 1]);
    /// ```
    pub fn dense_census(self) -> Census {
        let (space, starts, context) = self.into_parts();
        let space = &*space;
        Census::take(context, |context, layers| {
            let mut bits = Bits::new(space.rank_count(), &mut context.meter)?;
            let ranks: Vec<u64> =
                starts.iter().map(|start| space.rank(&canonical(space, start))).collect();
            bits.mark(&ranks).map_err(|reason| context.meter.stop(reason))?;
            loop {
                let (size, blocks) = bits.advance();
                if size == 0 {
                    return Ok(());
                }
                context.meter.push(layers, size)?;
                if !context.allows(layers.len() as u32, layers.len() as u32) {
                    return context.confirm_uncut();
                }
                let team = context.meter.team();
                let work = map_on_all_threads(blocks.chunks(TASK).collect(), |blocks| {
                    bits.expand(space, blocks, &team)
                });
                work.into_iter()
                    .for_each(|(expanded, generated)| context.meter.add_work(expanded, generated));
                team.reason().map_or(Ok(()), |reason| Err(context.meter.stop(reason)))?;
            }
        })
    }
}

struct Bits {
    ranks: u64,
    seen: Vec<AtomicU64>,
    layer: Vec<AtomicU64>,
    next: Vec<AtomicU64>,
    /// The blocks of `next` that have a bit set.
    touched: Vec<AtomicBool>,
}

fn words_of(block: usize) -> Range<usize> {
    block * BLOCK..(block + 1) * BLOCK
}

impl Bits {
    fn new(ranks: u64, meter: &mut Meter) -> Step<Self> {
        let blocks =
            usize::try_from(ranks.div_ceil(64 * BLOCK as u64)).unwrap_or(usize::MAX / BLOCK);
        if blocks.saturating_mul(3 * 8 * BLOCK) > meter.headroom() {
            return Err(meter.stop(StopReason::MemoryLimit));
        }
        fn zeroed<T: Default>(length: usize, meter: &mut Meter) -> Step<Vec<T>> {
            let mut table = Vec::new();
            meter.reserve(&mut table, length)?;
            table.resize_with(length, T::default);
            Ok(table)
        }
        let [seen, layer, next] = [(); 3].map(|()| zeroed(blocks * BLOCK, meter));
        Ok(Self { ranks, seen: seen?, layer: layer?, next: next?, touched: zeroed(blocks, meter)? })
    }

    #[inline]
    fn mark(&self, ranks: &[u64]) -> Result<(), StopReason> {
        for &rank in ranks {
            if rank >= self.ranks {
                return Err(OUT_OF_RANGE);
            }
            let word = (rank / 64) as usize;
            self.next[word].fetch_or(1 << (rank % 64), Relaxed);
            // Only reading a flag that is set keeps its cache line shared between threads.
            if !self.touched[word / BLOCK].load(Relaxed) {
                self.touched[word / BLOCK].store(true, Relaxed);
            }
        }
        Ok(())
    }

    /// Makes the unseen part of the next layer the current one, and returns its size and blocks.
    fn advance(&mut self) -> (u64, Vec<usize>) {
        let blocks: Vec<usize> = (0..self.touched.len())
            .filter(|&block| std::mem::take(self.touched[block].get_mut()))
            .collect();
        let settle = |word: usize| {
            let seen = self.seen[word].load(Relaxed);
            let fresh = self.next[word].load(Relaxed) & !seen;
            self.next[word].store(0, Relaxed);
            self.seen[word].store(seen | fresh, Relaxed);
            self.layer[word].store(fresh, Relaxed);
            u64::from(fresh.count_ones())
        };
        let sizes = map_on_all_threads(blocks.chunks(TASK).collect(), |blocks| {
            blocks.iter().map(|&block| words_of(block).map(settle).sum::<u64>()).sum::<u64>()
        });
        (sizes.into_iter().sum(), blocks)
    }

    /// Marks the successors of the current layer's states in these blocks, and returns how many
    /// states and successors there were.
    fn expand<S: Ranked>(&self, space: &S, blocks: &[usize], team: &Team) -> (u64, u64) {
        let (mut parents, mut ranks, mut successors) = (Vec::new(), Vec::new(), Successors::new());
        let (mut expanded, mut generated) = (0, 0);
        for &block in blocks {
            parents.clear();
            for word in words_of(block) {
                let mut bits = self.layer[word].load(Relaxed);
                while bits != 0 {
                    parents.push(word as u64 * 64 + u64::from(bits.trailing_zeros()));
                    bits &= bits - 1;
                }
            }
            let granted = team.grant(parents.len() as u64);
            // The successors' words are fetched as they are found, and marked a batch later.
            for batch in parents[..granted as usize].chunks(128) {
                ranks.clear();
                for &parent in batch {
                    let mut visit = |rank: u64| {
                        hints::prefetch(&self.next, (rank / 64) as usize);
                        ranks.push(rank);
                    };
                    if !space.successor_ranks(parent, &mut visit) {
                        match successors.of(space, &space.unrank(parent)) {
                            Ok(moves) => moves.for_each(|(_, mut state, _)| {
                                space.canonicalize(&mut state);
                                visit(space.rank(&state));
                            }),
                            Err(error) => team.end(Some(error.into())),
                        }
                    }
                }
                self.mark(&ranks).unwrap_or_else(|reason| team.end(Some(reason)));
                generated += ranks.len() as u64;
            }
            expanded += granted;
        }
        (expanded, generated)
    }
}
