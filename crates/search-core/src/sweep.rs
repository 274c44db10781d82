//! Goes through a ranked space a layer at a time, on all threads: for a census, or for a pattern database.
//!
//! A rank has two bits, *reached* and *flagged*, in words that lie side by side. Flagged alone, it is in the next
//! layer; with both, in this one; and reached alone, it is done with. Most successors have been seen, and need only a
//! read. The rest are picked out with no branch, and only they take a locked instruction.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::hints;
use crate::runtime::{Meter, SharedMeter, Step, map_on_all_threads, threads};
use crate::stop::{Contract, StopReason};

/// The words of a block. Blocks with no bit set are skipped, so thin layers cost little.
const BLOCK: usize = 64;
/// The blocks that a thread takes at a time.
const TASK: usize = 64;
pub(crate) const BATCH: usize = 256;

pub(crate) const OUT_OF_RANGE: StopReason = StopReason::BrokenContract(Contract::RankOutOfRange);

/// The bits of 64 ranks.
#[derive(Default)]
#[repr(align(16))]
struct Word {
    reached: AtomicU64,
    flagged: AtomicU64,
}

pub struct Sweep {
    ranks: u64,
    words: Vec<Word>,
    /// The blocks that have a rank of the next layer.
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
        meter.require(
            blocks.saturating_mul(size_of::<Word>() * BLOCK) <= meter.headroom(),
            || StopReason::MemoryLimit,
        )?;
        let (mut words, mut touched) = (Vec::new(), Vec::new());
        meter.refill(&mut words, blocks * BLOCK, Word::default)?;
        meter.refill(&mut touched, blocks, AtomicBool::default)?;
        Ok(Self { ranks, words, touched, blocks: Vec::new(), is_shared: threads() > 1 })
    }

    /// Puts those of `ranks` that were not seen in the next layer. It leaves them in no order.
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
            // Only reading a flag that is set keeps its cache line shared between threads.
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
        // A block of the last layer has flags to clear, even if it has nothing new.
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

    /// Has `expand` say what the current layer leads to, a batch of ranks at a time, and returns what lies past the next layer.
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
                // The successors' words are fetched as they are found, and marked a batch later.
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
        hints::prefetch(&self.sweep.words, (rank / 64) as usize);
        self.next.push(rank);
    }

    /// A rank of this same layer, unless it was seen. The thread that first reaches it expands it. If it was
    /// flagged for the next layer too, another may do so again, to no effect.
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
