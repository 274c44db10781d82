//! Goes through a ranked space a layer at a time, on all threads: for a census, or for a pattern database.
//!
//! There are three arrays of bits: seen, this layer, and the next. Expanding a layer sets its successors'
//! bits in the next without asking whether they were seen. Those that were are then removed a word at a
//! time, so a successor costs one memory access.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::hints;
use crate::runtime::{Meter, SharedMeter, Step, map_on_all_threads, threads};
use crate::space::{StateSpace, Successors};
use crate::stop::{Contract, StopReason};

/// The words of a block. Blocks with no bit set are skipped, so thin layers cost little.
const BLOCK: usize = 64;
/// The blocks that a thread takes at a time.
const TASK: usize = 64;
const BATCH: usize = 256;

const OUT_OF_RANGE: StopReason = StopReason::BrokenContract(Contract::RankOutOfRange);

pub struct Sweep {
    ranks: u64,
    seen: Vec<AtomicU64>,
    layer: Vec<AtomicU64>,
    next: Vec<AtomicU64>,
    /// The blocks of `next` that have a bit set.
    touched: Vec<AtomicBool>,
    /// The blocks of the current layer.
    blocks: Vec<usize>,
    /// Whether several threads mark at once. One alone can do without locked instructions.
    is_shared: bool,
}

#[inline]
fn words_of(block: usize) -> Range<usize> {
    block * BLOCK..(block + 1) * BLOCK
}

impl Sweep {
    pub(crate) fn new(ranks: u64, meter: &mut Meter) -> Step<Self> {
        let blocks =
            usize::try_from(ranks.div_ceil(64 * BLOCK as u64)).unwrap_or(usize::MAX / BLOCK);
        meter.require(blocks.saturating_mul(3 * 8 * BLOCK) <= meter.headroom(), || {
            StopReason::MemoryLimit
        })?;
        fn zeroed<T: Default>(length: usize, meter: &mut Meter) -> Step<Vec<T>> {
            let mut table = Vec::new();
            meter.refill(&mut table, length, T::default)?;
            Ok(table)
        }
        let [seen, layer, next] = [(); 3].map(|()| zeroed(blocks * BLOCK, meter));
        let (touched, is_shared) = (zeroed(blocks, meter)?, threads() > 1);
        Ok(Self {
            ranks,
            seen: seen?,
            layer: layer?,
            next: next?,
            touched,
            blocks: Vec::new(),
            is_shared,
        })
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

    /// Makes the unseen part of the next layer the current one, and returns its size.
    #[inline]
    pub(crate) fn advance(&mut self) -> u64 {
        self.blocks = (0..self.touched.len())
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
        let sizes =
            map_on_all_threads(self.blocks.chunks(TASK).collect(), &|blocks: &[usize]| {
                blocks.iter().map(|&block| words_of(block).map(settle).sum::<u64>()).sum::<u64>()
            });
        sizes.into_iter().sum()
    }

    /// Has `expand` say what each rank of the current layer leads to, and returns what lies past the next layer.
    pub(crate) fn expand<S: StateSpace>(
        &self,
        meter: &mut Meter,
        expand: impl Fn(u64, &mut Successors<S>, &mut Reached<'_>) -> Result<(), StopReason> + Sync,
    ) -> Step<Vec<Later>> {
        let shared = meter.share();
        let later = self.on_all_threads(&shared, &|ranks, reached| {
            let mut moves = Successors::new();
            ranks.iter().try_for_each(|&rank| expand(rank, &mut moves, reached))
        });
        meter.absorb(&shared).map(|()| later)
    }

    #[inline]
    fn on_all_threads(&self, shared: &SharedMeter, expand: &Expand<'_>) -> Vec<Later> {
        map_on_all_threads(self.blocks.chunks(TASK).collect(), &|blocks: &[usize]| {
            let mut reached =
                Reached { sweep: self, now: Vec::new(), next: Vec::new(), later: Vec::new() };
            let mut batch = Vec::new();
            for &block in blocks {
                self.list(block, &mut reached.now);
                // The successors' words are fetched as they are found, and marked a batch later.
                while let granted @ 1.. = shared.grant(reached.now.len().min(BATCH) as u64) {
                    batch.clear();
                    batch.extend(reached.now.drain(reached.now.len() - granted as usize..));
                    let marked =
                        expand(&batch, &mut reached).and_then(|()| self.mark(&reached.next));
                    marked.unwrap_or_else(|reason| shared.end(Some(reason)));
                    shared.count(0, reached.next.drain(..).len() as u64);
                }
                if !reached.now.is_empty() {
                    break;
                }
            }
            reached.later
        })
    }

    #[inline]
    fn list(&self, block: usize, ranks: &mut Vec<u64>) {
        for word in words_of(block) {
            let mut bits = self.layer[word].load(Relaxed);
            while bits != 0 {
                ranks.push(word as u64 * 64 + u64::from(bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
    }
}

type Expand<'a> = dyn Fn(&[u64], &mut Reached<'_>) -> Result<(), StopReason> + Sync + 'a;

/// Ranks, each with the cost at which it was reached.
pub(crate) type Later = Vec<(u8, u64)>;

/// What one thread's ranks lead to.
pub(crate) struct Reached<'a> {
    sweep: &'a Sweep,
    now: Vec<u64>,
    next: Vec<u64>,
    pub later: Later,
}

impl Reached<'_> {
    /// A rank of the next layer, unless it was seen.
    #[inline]
    pub fn next_layer(&mut self, rank: u64) {
        hints::prefetch(&self.sweep.next, (rank / 64) as usize);
        self.next.push(rank);
    }

    /// A rank of this same layer, unless it was seen. The thread that first reaches it expands it.
    #[inline]
    pub fn same_layer(&mut self, rank: u64) -> Result<(), StopReason> {
        let word = self.sweep.seen.get((rank / 64) as usize).filter(|_| rank < self.sweep.ranks);
        let (word, bit) = (word.ok_or(OUT_OF_RANGE)?, 1 << (rank % 64));
        if word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0 {
            self.now.push(rank);
        }
        Ok(())
    }
}
