//! A space whose states are stored as bits.

use super::{delegate, delegate_hooks};
use crate::pack::{OutOfBounds, Pack, Packing, Reader, Writer};
use crate::space::{Encoded, Ranked, Sink, StateSpace};
use crate::stop::StopReason;

/// The longest encoding that searches on disk and across machines accept.
const MAX_BYTES: usize = 256;

/// Makes every search store the states of `space` as bits. The state type does not change. See [`Pack`].
///
/// The result implements [`Encoded`]. It also implements [`Ranked`], if the states have bounds. A state that breaks its
/// bounds stops a search with [`StopReason::OutOfBounds`].
///
/// ```
/// # use search_core::prelude::*;
/// let words = Space::new(|word: &String| [format!("{word}a"), format!("{word}b")]).goal("abba".repeat(3));
/// let plain = Search::new(&words, String::new()).run(Bfs::new());
/// let small = Search::new(&packed(&words), String::new()).run(Bfs::new());
/// assert_eq!(small.path(), plain.path());
/// assert!(small.stats.peak_bytes < plain.stats.peak_bytes);
/// ```
pub fn packed<S: StateSpace<State: Pack>>(space: S) -> Packed<S> {
    Packed { space, max_bytes: MAX_BYTES }
}

/// The space that [`packed`] returns.
#[derive(Clone, Debug)]
pub struct Packed<S> {
    space: S,
    max_bytes: usize,
}

impl<S> Packed<S> {
    /// Returns the inner space.
    pub fn inner(&self) -> &S {
        &self.space
    }

    /// Sets the number of bytes to which a state of varying length is padded, on disk or across machines. The default
    /// is 256. Fewer bytes are faster, but a state that does not fit stops the search.
    #[must_use]
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }
}

impl<S: StateSpace<State: Pack>> StateSpace for Packed<S> {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    const PACKING: Option<Packing<S::State>> = Some(Packing::DERIVED);

    #[inline(always)]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.space.successors(state, &mut out.adapt(Sink::push));
    }

    delegate_hooks!([self => &self.space]: canonicalize, heap_bytes, is_reversible, is_tree, separates, refusals);
}

impl<S: StateSpace<State: Pack>> Ranked for Packed<S> {
    fn rank_count(&self) -> u64 {
        S::State::SIZE.values
    }

    #[inline(always)]
    fn rank(&self, state: &S::State) -> u64 {
        (self.rank_count() < u64::MAX).then(|| state.to_rank()).flatten().unwrap_or(u64::MAX)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> S::State {
        Pack::from_rank(rank)
    }
}

impl<S: StateSpace<State: Pack>> Encoded for Packed<S> {
    fn encoded_len(&self) -> usize {
        S::State::SIZE.bits.div_ceil(8).min(self.max_bytes).max(1)
    }

    fn encode(&self, state: &S::State, bytes: &mut [u8]) {
        _ = self.try_encode(state, bytes);
    }

    #[inline]
    fn try_encode(&self, state: &S::State, bytes: &mut [u8]) -> Result<(), StopReason> {
        let (length, mut room, mut is_cut) = (bytes.len(), bytes.iter_mut(), false);
        Writer::write(state, |word| {
            for byte in word.to_le_bytes() {
                room.next().map_or_else(|| is_cut |= byte != 0, |slot| *slot = byte);
            }
        })?;
        match is_cut {
            true => Err(OutOfBounds::new(format!("packs into more than {length} bytes")).into()),
            false => Ok(()),
        }
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> S::State {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        Pack::unpack(&mut Reader::new(bytes.chunks(8).map(word)))
    }
}

delegate!([] Packed<S>, [self => &self.space, State: Pack]: Problem, Goals, Informed, Distance, Predecessors);
