//! Additive pattern databases (Felner, Korf and Hanan 2004).
//!
//! Any group of discs, with the others removed, is a smaller instance of the same puzzle. Each move belongs to one
//! disc, so the costs of disjoint groups can be added. All the groups share one table.

use search_core::heuristic::Sum;
use search_core::pattern::{Builder, Lookup, Projection};
use search_core::{Heuristic, StopReason, heuristic};

use super::rules::{Discs, Hanoi};

/// The limit on the number of states times the number of pairs of pegs. It allows 12 discs on 4 pegs.
const MAX_WORK: u64 = 1 << 28;

/// A heuristic that adds up pattern databases. It is consistent.
#[derive(Clone, Debug)]
pub struct Patterns(Sum<Vec<Lookup<Hanoi, Group>>>);

impl Patterns {
    /// Builds or loads the table for this puzzle.
    ///
    /// # Errors
    /// Returns an error if the builder reaches a limit.
    pub fn new(puzzle: &Hanoi, builder: &Builder) -> Result<Self, StopReason> {
        let Hanoi { pegs, bits, .. } = *puzzle;
        // On three pegs or fewer, more than eight discs would need more moves than the 255 that an entry can hold.
        let discs = if pegs <= 3 { 8 } else { MAX_WORK.ilog(pegs) - 2 }.min(puzzle.discs);
        let mask = |discs: u32| (1 << (discs * bits)) - 1;
        let goal = puzzle.goal.0 & mask(discs);
        let small = Hanoi { discs, goal: Discs(goal), ..*puzzle };
        let table = crate::with_fixed_rules(builder)
            .build(&format!("hanoi, {discs} discs to the last of {pegs} pegs"), small)?;
        // Groups are formed from the largest disc down. If the last group is short, it is padded with discs that are on
        // the goal peg.
        let group = |end: u32| {
            let mask = mask(end.min(discs));
            table.lookup(Group {
                shift: end.saturating_sub(discs) * bits,
                mask,
                home: goal & !mask,
            })
        };
        Ok(Self(heuristic::sum(
            (1..=puzzle.discs).rev().step_by(discs as usize).map(group).collect(),
        )))
    }
}

impl Heuristic<Hanoi> for Patterns {
    #[inline]
    fn estimate(&self, puzzle: &Hanoi, state: &Discs) -> u32 {
        self.0.estimate(puzzle, state)
    }

    fn is_consistent(&self, puzzle: &Hanoi) -> bool {
        self.0.is_consistent(puzzle)
    }
}

/// The bits of a state that hold one group of discs of consecutive sizes.
#[derive(Clone, Debug)]
struct Group {
    shift: u32,
    mask: u64,
    home: u64,
}

impl Projection<Hanoi, Hanoi> for Group {
    #[inline]
    fn project(&self, all: &Discs) -> Discs {
        Discs(all.0 >> self.shift & self.mask | self.home)
    }
}
