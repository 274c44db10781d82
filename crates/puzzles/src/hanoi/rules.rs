//! The Towers of Hanoi as a search problem.

use std::fmt;

use search_core::Ranked;
use search_core::prelude::*;

/// The largest number of pegs.
pub const MAX_PEGS: usize = 64;

/// The error that [`Hanoi::new`] returns.
pub type Error = search_formats::Error<Fault>;

/// The ways in which the puzzle's size can be invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error("there must be from 2 to {MAX_PEGS} pegs, not {0}")]
    UnsupportedPegs(usize),
    #[error("with {pegs} pegs there must be from 1 to {most} discs, not {discs}")]
    UnsupportedDiscs { discs: usize, pegs: usize, most: usize },
}

/// The peg of each disc, packed into one word. [`Hanoi::towers`] unpacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Discs(pub(super) u64);

/// A move of a disc between two pegs, which are counted from 0. It is displayed as `1 to 3`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Transfer {
    pub from: u8,
    pub to: u8,
}

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from + 1, self.to + 1)
    }
}

/// The puzzle. The default heuristic counts the discs that are not on the last peg.
#[derive(Clone, Debug)]
pub struct Hanoi {
    pub(super) discs: u32,
    pub(super) pegs: u64,
    /// The number of bits for each disc. The smallest disc is in the lowest bits of a state.
    pub(super) bits: u32,
    pub(super) goal: Discs,
}

impl Hanoi {
    /// Creates the puzzle. A state must fit in 64 bits, which allows 32 discs on three or four pegs.
    ///
    /// # Errors
    /// Returns an error if there are too few or too many discs or pegs.
    pub fn new(discs: usize, pegs: usize) -> Result<Self, Error> {
        if !(2..=MAX_PEGS).contains(&pegs) {
            return Err(Fault::UnsupportedPegs(pegs).into());
        }
        let bits = pegs.next_power_of_two().ilog2();
        let most = (u64::BITS / bits) as usize;
        if !(1..=most).contains(&discs) {
            return Err(Fault::UnsupportedDiscs { discs, pegs, most }.into());
        }
        let goal = Discs((0..discs).fold(0, |word, _| word << bits | (pegs as u64 - 1)));
        Ok(Self { discs: discs as u32, pegs: pegs as u64, bits, goal })
    }

    /// Returns the start, in which every disc is on the first peg.
    pub fn start(&self) -> Discs {
        Discs(0)
    }

    /// Returns the discs on each peg, from the bottom. The smallest disc is 1.
    ///
    /// # Panics
    /// May panic if the state comes from a puzzle with a different number of pegs.
    pub fn towers(&self, discs: Discs) -> Vec<Vec<usize>> {
        let mut towers = vec![Vec::new(); self.pegs as usize];
        self.pegs_of(discs)
            .enumerate()
            .rev()
            .for_each(|(disc, peg)| towers[peg as usize].push(disc + 1));
        towers
    }

    /// Returns the peg of each disc, starting with the smallest disc.
    #[inline]
    fn pegs_of(&self, discs: Discs) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        (0..self.discs).map(move |disc| discs.0 >> (disc * self.bits) & ((1 << self.bits) - 1))
    }

    #[inline]
    fn for_each_transfer(&self, discs: Discs, mut visit: impl FnMut(u8, u8, Discs)) {
        // `open` has a bit for each peg that holds no smaller disc than the current one.
        let mut open = u64::MAX >> (64 - self.pegs);
        for (disc, from) in self.pegs_of(discs).enumerate() {
            if open >> from & 1 == 1 {
                open ^= 1 << from;
                for to in (0..self.pegs).filter(|to| open >> to & 1 == 1) {
                    visit(
                        from as u8,
                        to as u8,
                        Discs(discs.0 ^ (from ^ to) << (disc as u32 * self.bits)),
                    );
                }
                if open & open.wrapping_sub(1) == 0 {
                    break;
                }
            }
        }
    }
}

impl StateSpace for Hanoi {
    type State = Discs;
    type Action = Transfer;
    type Cost = Unit;

    #[inline]
    fn successors(&self, &discs: &Discs, out: &mut impl Sink<Self>) {
        self.for_each_transfer(discs, |from, to, next| out.push(Transfer { from, to }, next, Unit));
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Problem for Hanoi {
    #[inline]
    fn is_goal(&self, discs: &Discs) -> bool {
        *discs == self.goal
    }
}

impl Predecessors for Hanoi {
    #[inline]
    fn predecessors(&self, &discs: &Discs, out: &mut impl Sink<Self>) {
        self.for_each_transfer(discs, |to, from, previous| {
            out.push(Transfer { from, to }, previous, Unit)
        });
    }
}

impl Goals for Hanoi {
    fn goals(&self) -> impl IntoIterator<Item = Discs> {
        [self.goal]
    }
}

impl Informed for Hanoi {
    fn estimate(&self, discs: &Discs) -> u32 {
        self.distance(discs, &self.goal)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

/// Estimates the distance between two states as the number of discs that are on different pegs.
impl Distance for Hanoi {
    fn distance(&self, from: &Discs, to: &Discs) -> u32 {
        self.pegs_of(Discs(from.0 ^ to.0)).filter(|&difference| difference != 0).count() as u32
    }
}

impl Ranked for Hanoi {
    fn rank_count(&self) -> u64 {
        self.pegs.saturating_pow(self.discs)
    }

    #[inline]
    fn rank(&self, &discs: &Discs) -> u64 {
        if self.pegs.is_power_of_two() {
            discs.0
        } else {
            self.pegs_of(discs).rev().fold(0, |rank, peg| rank * self.pegs + peg)
        }
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> Discs {
        if self.pegs.is_power_of_two() {
            return Discs(rank);
        }
        let mut word = 0;
        for disc in 0..self.discs {
            word |= (rank % self.pegs) << (disc * self.bits);
            rank /= self.pegs;
        }
        Discs(word)
    }
}

impl search_core::Encoded for Hanoi {
    fn encoded_len(&self) -> usize {
        (self.discs * self.bits).div_ceil(8) as usize
    }

    #[inline]
    fn encode(&self, discs: &Discs, bytes: &mut [u8]) {
        crate::bytes::write(discs.0, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> Discs {
        Discs(crate::bytes::read(bytes))
    }
}
