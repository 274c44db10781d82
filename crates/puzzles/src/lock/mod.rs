//! Open the Lock: turn one wheel one notch at a time, and never show a dead end.
//!
//! ```
//! use puzzles::lock::{Code, Lock};
//! use search_core::prelude::*;
//!
//! let lock = Lock::new("0202".parse()?, Code::parse_list("0201 0101 0102 1212 2002", 4)?)?;
//! let report = Search::new(&lock, lock.zeros()).run(BidirectionalBfs::new());
//! assert_eq!(report.cost(), Some(6));
//! # Ok::<(), puzzles::lock::Error>(())
//! ```

mod picture;

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashSet;
use search_core::prelude::*;
use search_core::{Ranked, Refusal};

use crate::SyntaxFault;
use crate::notation::{self, Item};
use search_formats::excerpt;

/// The most wheels that a lock may have.
pub const MAX_WHEELS: usize = 16;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a lock.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("{0:?} is not a code: write one digit for each wheel, such as 0202")]
    NotACode(String),
    #[error("a lock has from 1 to {MAX_WHEELS} wheels, not {0}")]
    UnsupportedWheels(usize),
    #[error("{code} has length {}, but the lock has {wheels} wheels", code.wheels())]
    WrongLength { code: Code, wheels: usize },
    #[error("the search stopped: {0}")]
    Stopped(#[from] StopReason),
}

/// What the wheels show. It reads and displays as `0202`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(
    /// The digits as a number, under a top byte that holds how many there are.
    u64,
);

impl Code {
    const WHEELS_SHIFT: u32 = 56;

    /// The code of all zeros.
    ///
    /// # Errors
    /// There are no wheels, or more than [`MAX_WHEELS`].
    pub fn zeros(wheels: usize) -> Result<Self, Error> {
        if !(1..=MAX_WHEELS).contains(&wheels) {
            return Err(Fault::UnsupportedWheels(wheels).into());
        }
        Ok(Self((wheels as u64) << Self::WHEELS_SHIFT))
    }

    /// Reads `0201,0101`, `0201 0101`, `["0201","0101"]` and the like.
    ///
    /// # Errors
    /// Some item is not a code with that many wheels.
    pub fn parse_list(text: &str, wheels: usize) -> Result<Vec<Self>, Error> {
        let read = |item: &Item<'_>| {
            Self::read(item)?.fitting(wheels).map_err(|fault| Error::at(item.place, fault))
        };
        notation::items(text)?.iter().map(read).collect()
    }

    /// The number of wheels.
    #[inline]
    pub fn wheels(self) -> usize {
        (self.0 >> Self::WHEELS_SHIFT) as usize
    }

    #[inline]
    fn number(self) -> u64 {
        self.0 & ((1 << Self::WHEELS_SHIFT) - 1)
    }

    /// The digits, from the last wheel to the first.
    #[inline]
    fn digits(self) -> impl Iterator<Item = u64> {
        let mut rest = self.number();
        (0..self.wheels()).map(move |_| {
            let digit = rest % 10;
            rest /= 10;
            digit
        })
    }

    #[inline]
    fn for_each_turn(self, mut visit: impl FnMut(Turn, Self)) {
        let (mut notch, mut wheel) = (1, self.wheels() as u8);
        for digit in self.digits() {
            wheel -= 1;
            visit(
                Turn { wheel, up: true },
                Self(if digit == 9 { self.0 - 9 * notch } else { self.0 + notch }),
            );
            visit(
                Turn { wheel, up: false },
                Self(if digit == 0 { self.0 + 9 * notch } else { self.0 - notch }),
            );
            notch *= 10;
        }
    }

    fn read(item: &Item<'_>) -> Result<Self, Error> {
        if !item.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::at(item.place, Fault::NotACode(excerpt(item.text))));
        }
        let zeros =
            Self::zeros(item.text.len()).map_err(|error| Error::at(item.place, error.fault))?;
        Ok(Self(
            zeros.0
                + item.text.bytes().fold(0, |number, byte| number * 10 + u64::from(byte - b'0')),
        ))
    }

    fn fitting(self, wheels: usize) -> Result<Self, Fault> {
        if self.wheels() == wheels {
            Ok(self)
        } else {
            Err(Fault::WrongLength { code: self, wheels })
        }
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &notation::items(text)?[..] {
            [item] => Self::read(item),
            _ => Err(Fault::NotACode(excerpt(text)).into()),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$}", self.number(), self.wheels())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One notch on one wheel. It displays as `wheel 1 up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The wheel, counted from 0 at the left.
    pub wheel: u8,
    /// Whether its digit goes up, with 9 going to 0.
    pub up: bool,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wheel {} {}", self.wheel + 1, if self.up { "up" } else { "down" })
    }
}

/// A lock with a target and dead ends. No move enters or leaves a dead end.
///
/// Its heuristic adds up each wheel's distance from its target, the short way round.
#[derive(Clone, Debug)]
pub struct Lock {
    target: Code,
    dead_ends: FxHashSet<Code>,
}

impl Lock {
    /// A lock with as many wheels as `target`.
    ///
    /// # Errors
    /// A dead end has another number of wheels.
    pub fn new(target: Code, dead_ends: impl IntoIterator<Item = Code>) -> Result<Self, Error> {
        let dead_ends = dead_ends.into_iter().map(|code| code.fitting(target.wheels()));
        Ok(Self { target, dead_ends: dead_ends.collect::<Result<_, _>>()? })
    }

    /// The usual start: every wheel at zero.
    #[inline]
    pub fn zeros(&self) -> Code {
        Code(self.target.0 - self.target.number())
    }

    /// Reads a code for this lock, such as another start.
    ///
    /// # Errors
    /// It is not a code with this lock's number of wheels.
    pub fn code(&self, text: &str) -> Result<Code, Error> {
        Ok(text.parse::<Code>()?.fitting(self.target.wheels())?)
    }

    /// Whether a short search from both ends shows that dead ends shut `start` or the target in.
    /// A search from the start alone would have to try every code to see the second.
    pub fn is_walled_in(&self, start: Code) -> bool {
        let search = Search::new(self, start).max_expansions(20 * self.dead_ends.len() as u64);
        search.run(BidirectionalBfs::new()).outcome == Outcome::Unreachable
    }

    #[inline]
    fn is_dead(&self, code: Code) -> bool {
        self.dead_ends.contains(&code)
    }

    #[inline]
    fn for_each_turn(&self, code: Code, mut visit: impl FnMut(Turn, Code)) {
        if self.dead_ends.is_empty() {
            code.for_each_turn(visit);
        } else if !self.is_dead(code) {
            code.for_each_turn(|turn, next| {
                if !self.is_dead(next) {
                    visit(turn, next);
                }
            });
        }
    }
}

impl StateSpace for Lock {
    type State = Code;
    type Action = Turn;
    type Cost = Unit;

    #[inline(always)]
    fn successors(&self, &code: &Code, out: &mut impl Sink<Self>) {
        self.for_each_turn(code, |turn, next| out.push(turn, next, Unit));
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn refusals(&self, &code: &Code) -> Vec<Refusal<Code, Turn>> {
        let mut refusals = Vec::new();
        code.for_each_turn(|action, next| {
            let refusal = || Refusal { action, state: Some(next), reason: "a dead end".into() };
            refusals.extend(self.is_dead(next).then(refusal));
        });
        refusals
    }
}

impl Problem for Lock {
    #[inline]
    fn is_goal(&self, &code: &Code) -> bool {
        code == self.target && !self.is_dead(code)
    }

    fn is_unsolvable(&self, &start: &Code) -> bool {
        self.is_dead(start) || self.is_dead(self.target) || start.wheels() != self.target.wheels()
    }
}

impl Informed for Lock {
    #[inline]
    fn estimate(&self, code: &Code) -> u32 {
        self.distance(code, &self.target)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

impl Distance for Lock {
    #[inline]
    fn distance(&self, from: &Code, to: &Code) -> u32 {
        let gaps = from.digits().zip(to.digits()).map(|(from, to)| from.abs_diff(to));
        gaps.map(|gap| gap.min(10 - gap) as u32).sum()
    }
}

impl Predecessors for Lock {
    #[inline]
    fn predecessors(&self, &code: &Code, out: &mut impl Sink<Self>) {
        self.for_each_turn(code, |turn, previous| {
            out.push(Turn { up: !turn.up, ..turn }, previous, Unit)
        });
    }
}

impl Ranked for Lock {
    fn rank_count(&self) -> u64 {
        10_u64.pow(self.target.wheels() as u32)
    }

    #[inline]
    fn rank(&self, code: &Code) -> u64 {
        code.number()
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Code {
        Code(self.zeros().0 + rank)
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64)) -> bool {
        self.for_each_turn(self.unrank(rank), |_, next| visit(next.number()));
        true
    }
}

impl Goals for Lock {
    fn goals(&self) -> impl IntoIterator<Item = Code> {
        Some(self.target).filter(|&target| !self.is_dead(target))
    }
}

/// The fewest turns from all zeros to `target`, or `None` if the dead ends forbid it.
///
/// This is LeetCode 752, with any number of wheels.
///
/// # Errors
/// A code is malformed or of the wrong length, or the search takes more than 2 GB.
pub fn fewest_turns(dead_ends: &[&str], target: &str) -> Result<Option<u32>, Error> {
    let dead_ends = dead_ends.iter().map(|code| code.parse()).collect::<Result<Vec<_>, _>>()?;
    let lock = Lock::new(target.parse()?, dead_ends)?;
    if lock.is_walled_in(lock.zeros()) {
        return Ok(None);
    }
    let report = Search::new(&lock, lock.zeros()).max_memory(2_000_000_000).run(AStar::new());
    Ok(report.into_result().map_err(Fault::from)?.map(|path| path.cost()))
}

crate::bytes::encoded_by_rank!(Lock);
