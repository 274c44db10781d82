//! Stores packed states one after another in a single allocation.

use crate::pack::OutOfBounds;
use crate::runtime::{Meter, Step, bytes_of};
use crate::space::StateSpace;
use crate::stop::StopReason;

#[derive(Default)]
pub(crate) struct Arena {
    words: Vec<u64>,
    /// The end of each state in `words`. This is used only if states vary in size.
    ends: Vec<u32>,
}

/// Returns the number of words in each state, or `None` if that number varies.
#[inline(always)]
fn width<S: StateSpace>() -> Option<usize> {
    const {
        match S::PACKING {
            Some(packing) => packing.width,
            None => Some(0),
        }
    }
}

impl Arena {
    #[inline(always)]
    fn start<S: StateSpace>(&self, index: usize) -> usize {
        match width::<S>() {
            Some(width) => index * width,
            None => self.ends.get(index.wrapping_sub(1)).map_or(0, |&end| end as usize),
        }
    }

    #[inline(always)]
    pub fn get<S: StateSpace>(&self, index: usize) -> &[u64] {
        if const { S::PACKING.is_none() } {
            return &[];
        }
        let start = self.start::<S>(index);
        &self.words[start..][..width::<S>().unwrap_or_else(|| self.ends[index] as usize - start)]
    }

    #[inline(always)]
    pub fn truncate<S: StateSpace>(&mut self, count: usize) {
        if const { S::PACKING.is_some() } {
            self.words.truncate(self.start::<S>(count));
            self.ends.truncate(count);
        }
    }

    /// Packs and adds a state, and returns its words. The state is kept for only one expansion, so
    /// its memory is not counted.
    #[inline(always)]
    pub fn pack<S: StateSpace>(&mut self, state: &S::State) -> Result<&[u64], OutOfBounds> {
        let Some(packing) = S::PACKING else { return Ok(&[]) };
        let start = self.words.len();
        (packing.pack)(state, &mut self.words)?;
        if width::<S>().is_none() {
            self.ends.push(self.words.len() as u32);
        }
        Ok(&self.words[start..][..width::<S>().unwrap_or(self.words.len() - start)])
    }

    /// Copies the state at `from` to the earlier position `to`. This invalidates the states between
    /// the two positions.
    #[inline(always)]
    pub fn move_back<S: StateSpace>(&mut self, from: usize, to: usize) {
        if const { S::PACKING.is_some() } && from != to {
            let (source, length) = (self.start::<S>(from), self.get::<S>(from).len());
            let target = self.start::<S>(to);
            self.words.copy_within(source..source + length, target);
            if width::<S>().is_none() {
                self.ends[to] = (target + length) as u32;
            }
        }
    }

    /// Adds a state that is already packed.
    #[inline(always)]
    pub fn push<S: StateSpace>(&mut self, words: &[u64], meter: &mut Meter) -> Step {
        meter.reserve(&mut self.words, words.len())?;
        if width::<S>().is_none() {
            let end = self.words.len() + words.len();
            meter.require(end <= u32::MAX as usize, || StopReason::TooManyStates)?;
            meter.reserve(&mut self.ends, 1)?;
        }
        self.append::<S>(words);
        Ok(())
    }

    /// Like [`push`](Self::push), but it does not count the memory.
    #[inline(always)]
    pub fn append<S: StateSpace>(&mut self, words: &[u64]) {
        self.words.extend(words.iter().copied());
        if width::<S>().is_none() {
            self.ends.push(self.words.len() as u32);
        }
    }

    /// Removes the first `count` states. `total` is the number of states in the arena.
    pub fn forget(&mut self, count: usize, total: usize) {
        let start = match self.ends.drain(..count.min(self.ends.len())).next_back() {
            _ if count == total => self.words.len(),
            Some(end) => end as usize,
            None => self.words.len() / total * count,
        };
        self.words.drain(..start);
        self.ends.iter_mut().for_each(|end| *end -= start as u32);
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.words) + bytes_of(&self.ends)
    }
}

/// Compares two packed states word by word. For a few words, this is faster than calling `memcmp`.
#[inline(always)]
pub(crate) fn are_equal(a: &[u64], b: &[u64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}
