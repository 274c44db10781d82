//! The layers of a ranked space as three arrays of bits: seen, this layer, and the next.
//!
//! Expanding a layer sets its successors' bits in the next without asking whether they were seen.
//! Those that were are then removed a word at a time, so a successor costs one memory access.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::hints;
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
use crate::stop::{Contract, StopReason};

/// The words of a block. Blocks with no bit set are skipped, so thin layers cost little.
const BLOCK: usize = 64;
/// The blocks that a thread takes at a time.
const TASK: usize = 64;

const OUT_OF_RANGE: StopReason = StopReason::BrokenContract(Contract::RankOutOfRange);

pub struct BitLayers {
    ranks: u64,
    seen: Vec<AtomicU64>,
    layer: Vec<AtomicU64>,
    next: Vec<AtomicU64>,
    /// The blocks of `next` that have a bit set.
    touched: Vec<AtomicBool>,
    /// Whether several threads mark at once. One alone can do without locked instructions.
    is_shared: bool,
}

fn words_of(block: usize) -> Range<usize> {
    block * BLOCK..(block + 1) * BLOCK
}

impl BitLayers {
    pub(crate) fn new(ranks: u64, meter: &mut Meter) -> Step<Self> {
        let blocks =
            usize::try_from(ranks.div_ceil(64 * BLOCK as u64)).unwrap_or(usize::MAX / BLOCK);
        if blocks.saturating_mul(3 * 8 * BLOCK) > meter.headroom() {
            return Err(meter.stop(StopReason::MemoryLimit));
        }
        fn zeroed<T: Default>(length: usize, meter: &mut Meter) -> Step<Vec<T>> {
            let mut table = Vec::new();
            meter.refill_with(&mut table, length, T::default)?;
            Ok(table)
        }
        let [seen, layer, next] = [(); 3].map(|()| zeroed(blocks * BLOCK, meter));
        let (touched, is_shared) = (zeroed(blocks, meter)?, threads() > 1);
        Ok(Self { ranks, seen: seen?, layer: layer?, next: next?, touched, is_shared })
    }

    /// Puts these ranks in the next layer.
    #[inline]
    pub(crate) fn mark(&self, ranks: &[u64]) -> Result<(), StopReason> {
        for &rank in ranks {
            if rank >= self.ranks {
                return Err(OUT_OF_RANGE);
            }
            let (word, bit) = ((rank / 64) as usize, 1 << (rank % 64));
            if self.is_shared {
                self.next[word].fetch_or(bit, Relaxed);
            } else {
                self.next[word].store(self.next[word].load(Relaxed) | bit, Relaxed);
            }
            // Only reading a flag that is set keeps its cache line shared between threads.
            if !self.touched[word / BLOCK].load(Relaxed) {
                self.touched[word / BLOCK].store(true, Relaxed);
            }
        }
        Ok(())
    }

    /// Makes the unseen part of the next layer the current one, and returns its size and blocks.
    pub(crate) fn advance(&mut self) -> (u64, Vec<usize>) {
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
        let sizes = map_on_all_threads(Self::tasks(&blocks), |blocks| {
            blocks.iter().map(|&block| words_of(block).map(settle).sum::<u64>()).sum::<u64>()
        });
        (sizes.into_iter().sum(), blocks)
    }

    /// The blocks of a layer, in shares for threads.
    pub(crate) fn tasks(blocks: &[usize]) -> Vec<&[usize]> {
        blocks.chunks(TASK).collect()
    }

    /// Appends the current layer's ranks in `block` to `ranks`.
    #[inline]
    pub(crate) fn list(&self, block: usize, ranks: &mut Vec<u64>) {
        for word in words_of(block) {
            let mut bits = self.layer[word].load(Relaxed);
            while bits != 0 {
                ranks.push(word as u64 * 64 + u64::from(bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
    }

    /// Starts fetching what [`mark`](Self::mark) will need.
    #[inline]
    pub(crate) fn prefetch(&self, rank: u64) {
        hints::prefetch(&self.next, (rank / 64) as usize);
    }

    /// Counts `rank` as seen without putting it in a layer, and returns whether it is new.
    #[inline]
    pub(crate) fn claim(&self, rank: u64) -> Result<bool, StopReason> {
        if rank >= self.ranks {
            return Err(OUT_OF_RANGE);
        }
        let (word, bit) = (&self.seen[(rank / 64) as usize], 1 << (rank % 64));
        Ok(word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0)
    }
}
