//! Traverses a ranked space one layer at a time, on all threads. The dense census and the pattern databases use it.
//!
//! Each rank has two bits, *reached* and *flagged*, which are stored in adjacent words:
//!
//! - If neither bit is set, the rank has not been seen.
//! - If only *flagged* is set, the rank is in the next layer.
//! - If both bits are set, the rank is in the current layer.
//! - If only *reached* is set, the rank is finished.
//!
//! Most successors have been seen before, so they need only a read. The new successors are selected without branching,
//! and only they need an atomic read-modify-write instruction.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::hints;
use crate::runtime::{Meter, SharedMeter, Step, map_on_all_threads, threads};
use crate::stop::{Contract, StopReason};

/// The number of words in a block. Blocks with no rank of the current layer are skipped, so small layers are cheap.
const BLOCK: usize = 64;
/// The number of blocks that a thread processes in one task.
const TASK: usize = 64;
/// The maximum number of ranks that are expanded in one call.
pub(crate) const BATCH: usize = 256;

pub(crate) const OUT_OF_RANGE: StopReason = StopReason::BrokenContract(Contract::RankOutOfRange);

/// The two bits of each of 64 consecutive ranks.
#[derive(Default)]
#[repr(align(16))]
struct Word {
    reached: AtomicU64,
    flagged: AtomicU64,
}

pub struct Sweep {
    ranks: u64,
    words: Vec<Word>,
    /// For each block, whether it contains a rank of the next layer.
    touched: Vec<AtomicBool>,
    /// The indices of the blocks that contain a rank of the current layer.
    blocks: Vec<usize>,
    /// Whether several threads mark ranks concurrently. A single thread does not need atomic read-modify-write
    /// instructions.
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
        meter.require(
            blocks.saturating_mul(size_of::<Word>() * BLOCK) <= meter.headroom(),
            || StopReason::MemoryLimit,
        )?;
        let (mut words, mut touched) = (Vec::new(), Vec::new());
        meter.refill(&mut words, blocks * BLOCK, Word::default)?;
        meter.refill(&mut touched, blocks, AtomicBool::default)?;
        Ok(Self { ranks, words, touched, blocks: Vec::new(), is_shared: threads() > 1 })
    }

    /// Adds the unseen ranks in `ranks` to the next layer. It uses `ranks` as scratch space, and so overwrites it.
    #[inline]
    pub(crate) fn mark(&self, ranks: &mut [u64]) -> Result<(), StopReason> {
        let (words, mut new) = (&self.words[..], 0);
        for at in 0..ranks.len() {
            let rank = ranks[at];
            let word = words
                .get((rank / 64) as usize)
                .filter(|_| rank < self.ranks)
                .ok_or(OUT_OF_RANGE)?;
            ranks[new] = rank;
            new += (!(word.reached.load(Relaxed) | word.flagged.load(Relaxed)) >> (rank % 64) & 1)
                as usize;
        }
        for &rank in &ranks[..new] {
            let (word, bit) = ((rank / 64) as usize, 1 << (rank % 64));
            let flagged = &words[word].flagged;
            if self.is_shared {
                flagged.fetch_or(bit, Relaxed);
            } else {
                flagged.store(flagged.load(Relaxed) | bit, Relaxed);
            }
            // Skipping the write when the flag is already set lets the threads keep sharing its cache line.
            if !self.touched[word / BLOCK].load(Relaxed) {
                self.touched[word / BLOCK].store(true, Relaxed);
            }
        }
        Ok(())
    }

    /// Makes the next layer the current one, and returns its size.
    #[inline]
    pub(crate) fn advance(&mut self) -> u64 {
        let next = Vec::from_iter(
            (0..self.touched.len()).filter(|&block| self.touched[block].load(Relaxed)),
        );
        // The blocks of the previous layer have flags to clear, even if they contain no new rank.
        let mut changed = std::mem::replace(&mut self.blocks, next);
        changed.retain(|&block| !self.touched[block].load(Relaxed));
        changed.extend(
            self.blocks.iter().inspect(|&&block| self.touched[block].store(false, Relaxed)),
        );
        let settle = |Word { reached, flagged }: &Word| {
            let seen = reached.load(Relaxed);
            let fresh = flagged.load(Relaxed) & !seen;
            reached.store(seen | fresh, Relaxed);
            flagged.store(fresh, Relaxed);
            u64::from(fresh.count_ones())
        };
        let sizes = map_on_all_threads(changed.chunks(TASK).collect(), &|blocks: &[usize]| {
            blocks
                .iter()
                .map(|&block| self.words[words_of(block)].iter().map(settle).sum::<u64>())
                .sum::<u64>()
        });
        sizes.into_iter().sum()
    }

    /// Expands the current layer by calling `expand` on batches of ranks. Returns the successors that `expand` deferred
    /// to layers after the next layer.
    #[inline]
    pub(crate) fn expand(&self, meter: &mut Meter, expand: &Expand<'_>) -> Step<Vec<Later>> {
        let shared = meter.share();
        let later = self.on_all_threads(&shared, expand);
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
                // The word of each successor is prefetched when the successor is generated, and is marked after the
                // whole batch has been expanded.
                while let granted @ 1.. = shared.grant(reached.now.len().min(BATCH) as u64) {
                    batch.clear();
                    batch.extend(reached.now.drain(reached.now.len() - granted as usize..));
                    let marked =
                        expand(&batch, &mut reached).and_then(|()| self.mark(&mut reached.next));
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

    /// Appends the ranks of the current layer that lie in `block`.
    #[inline]
    fn list(&self, block: usize, ranks: &mut Vec<u64>) {
        for word in words_of(block) {
            let mut bits =
                self.words[word].reached.load(Relaxed) & self.words[word].flagged.load(Relaxed);
            while bits != 0 {
                ranks.push(word as u64 * 64 + u64::from(bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
    }
}

type Expand<'a> = dyn Fn(&[u64], &mut Reached<'_>) -> Result<(), StopReason> + Sync + 'a;

/// Successors that belong to later layers, as `(cost, rank)` pairs.
pub(crate) type Later = Vec<(u8, u64)>;

/// Collects the successors that one thread generates.
pub(crate) struct Reached<'a> {
    sweep: &'a Sweep,
    now: Vec<u64>,
    next: Vec<u64>,
    pub later: Later,
}

impl Reached<'_> {
    /// Adds a rank to the next layer, unless it has been seen before.
    #[inline]
    pub fn next_layer(&mut self, rank: u64) {
        hints::prefetch(&self.sweep.words, (rank / 64) as usize);
        self.next.push(rank);
    }

    /// Adds a rank to the current layer, unless it has been reached before.
    ///
    /// The first thread that reaches the rank expands it. If the rank was also flagged for the next layer, another
    /// thread may expand it a second time, which is harmless.
    #[inline]
    pub fn same_layer(&mut self, rank: u64) -> Result<(), StopReason> {
        let word = self.sweep.words.get((rank / 64) as usize).filter(|_| rank < self.sweep.ranks);
        let (word, bit) = (&word.ok_or(OUT_OF_RANGE)?.reached, 1 << (rank % 64));
        if word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0 {
            self.now.push(rank);
        }
        Ok(())
    }
}
