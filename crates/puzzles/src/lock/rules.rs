//! The lock as a search problem.

use rustc_hash::FxHashSet;
use search_core::prelude::*;
use search_core::{Ranked, Refusal};

use super::code::{Code, Error, Fault, Turn};

/// A lock with a target and dead ends. No move enters or leaves a dead end.
///
/// The default heuristic is the sum, over the wheels, of the fewest turns that take each wheel to its target digit.
#[derive(Clone, Debug)]
pub struct Lock {
    pub(super) target: Code,
    dead_ends: FxHashSet<Code>,
}

impl Lock {
    /// Creates a lock with as many wheels as `target`.
    ///
    /// # Errors
    /// Returns an error if a dead end has a different number of wheels.
    pub fn new(target: Code, dead_ends: impl IntoIterator<Item = Code>) -> Result<Self, Error> {
        let dead_ends = dead_ends.into_iter().map(|code| code.require_wheels(target.wheels()));
        Ok(Self { target, dead_ends: dead_ends.collect::<Result<_, _>>()? })
    }

    /// Returns the usual start, in which every wheel shows zero.
    #[inline]
    pub fn zeros(&self) -> Code {
        Code(self.target.0 - self.target.number())
    }

    /// Parses a code for this lock, such as a different start.
    ///
    /// # Errors
    /// Returns an error if the text is not a code with this lock's number of wheels.
    pub fn code(&self, text: &str) -> Result<Code, Error> {
        Ok(text.parse::<Code>()?.require_wheels(self.target.wheels())?)
    }

    /// Returns whether a short bidirectional search proves that dead ends surround `start` or the target. A search from
    /// the start alone would have to visit every code to find that the target is surrounded.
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

/// Returns the fewest turns from all zeros to `target`, or `None` if the dead ends block every way.
///
/// This is LeetCode 752, with any number of wheels.
///
/// # Errors
/// Returns an error if a code is malformed or has the wrong length, or if the search needs more than 2 GB.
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
