//! Additive pattern databases (Felner, Korf and Hanan 2004).
//!
//! Any few discs, with the others taken away, are the same puzzle in small. A move belongs to one
//! disc, so groups of discs add up, and one table serves them all.

use search_core::heuristic::Sum;
use search_core::pattern::{Builder, Lookup, Projection};
use search_core::{Heuristic, StopReason, heuristic};

use super::rules::{Discs, Hanoi};

/// The most that states times pairs of pegs may come to: 12 discs on 4 pegs.
const MAX_WORK: u64 = 1 << 28;

/// The heuristic of additive pattern databases. It is consistent.
#[derive(Clone, Debug)]
pub struct Patterns(Sum<Vec<Lookup<Hanoi, Group>>>);

impl Patterns {
    /// The heuristic for this puzzle, with its one table from `builder`.
    ///
    /// # Errors
    /// The builder met a limit.
    pub fn new(puzzle: &Hanoi, builder: &Builder) -> Result<Self, StopReason> {
        let Hanoi { pegs, bits, .. } = *puzzle;
        // On three pegs or fewer, more than eight discs would pass the 255 that an entry holds.
        let discs = if pegs <= 3 { 8 } else { MAX_WORK.ilog(pegs) - 2 }.min(puzzle.discs);
        let mask = |discs: u32| (1 << (discs * bits)) - 1;
        let goal = puzzle.goal.0 & mask(discs);
        let small = Hanoi { discs, goal: Discs(goal), ..*puzzle };
        let table = crate::with_fixed_rules(builder)
            .build(&format!("hanoi, {discs} discs to the last of {pegs} pegs"), small)?;
        // The largest discs go together. A last, short group is made up with discs that are home.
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

/// Where some discs of neighbouring sizes lie in a state's bits.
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
