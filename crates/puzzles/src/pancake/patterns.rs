//! Additive pattern databases (Yang, Culberson, Holte, Zahavi and Felner 2008).
//!
//! Each table tracks a few pancakes of consecutive sizes, and counts a flip only if one of them is on top. No flip is
//! counted twice, so the sum of the tables is admissible.

use search_core::heuristic::Sum;
use search_core::pattern::{Builder, Lookup, Projection};
use search_core::prelude::*;
use search_core::{Heuristic, Ranked, rank};

use super::rules::Pancakes;
use super::stack::Stack;

const MAX_TRACKED: usize = 8;
/// The largest number of flips that building one table may take.
const MAX_FLIPS: u64 = 20_000_000;

/// A heuristic that adds up pattern databases. It is consistent. Except on short stacks, it is weaker than
/// [`Gap`](super::Gap).
#[derive(Clone, Debug)]
pub struct Patterns(Sum<Vec<Lookup<Pattern, Pattern>>>);

impl Patterns {
    /// Builds or loads the tables for this puzzle's height.
    ///
    /// # Errors
    /// Returns an error if the builder reaches a limit.
    pub fn new(puzzle: &Pancakes, builder: &Builder) -> Result<Self, StopReason> {
        let height = usize::from(puzzle.goal.height);
        let is_cheap =
            |&count: &usize| rank::arrangements(height, count) * height as u64 <= MAX_FLIPS;
        let tracked = (1..=MAX_TRACKED.min(height)).rfind(is_cheap).unwrap_or(1);
        let lookups = (0..height).step_by(tracked).map(|smallest| {
            let pattern = Pattern { height, smallest, count: tracked.min(height - smallest) };
            let name = format!(
                "{height} pancakes, sizes {} to {}",
                smallest + 1,
                smallest + pattern.count
            );
            Ok(crate::with_fixed_rules(builder).build(&name, pattern)?.lookup(pattern))
        });
        Ok(Self(heuristic::sum(lookups.collect::<Result<_, StopReason>>()?)))
    }
}

impl Heuristic<Pancakes> for Patterns {
    #[inline]
    fn estimate(&self, puzzle: &Pancakes, state: &Stack) -> u32 {
        self.0.estimate(puzzle, state)
    }

    fn is_consistent(&self, puzzle: &Pancakes) -> bool {
        self.0.is_consistent(puzzle)
    }
}

/// The abstract puzzle for `count` pancakes, from the size `smallest` upwards. A state holds the position of each of
/// them.
#[derive(Clone, Copy, Debug)]
struct Pattern {
    height: usize,
    smallest: usize,
    count: usize,
}

type Positions = [u8; MAX_TRACKED];

impl Projection<Pancakes, Self> for Pattern {
    fn project(&self, stack: &Stack) -> Positions {
        let mut positions = [0; MAX_TRACKED];
        for (position, &size) in (0..).zip(stack.sizes()) {
            if let Some(place) =
                positions[..self.count].get_mut(usize::from(size).wrapping_sub(self.smallest))
            {
                *place = position;
            }
        }
        positions
    }
}

impl Pattern {
    fn goal(&self) -> Positions {
        std::array::from_fn(|at| if at < self.count { (self.smallest + at) as u8 } else { 0 })
    }

    #[inline]
    fn flips(&self, &positions: &Positions) -> impl Iterator<Item = Positions> {
        (1..self.height as u8).map(move |last| {
            let mut next = positions;
            next[..self.count].iter_mut().for_each(|at| *at = last.checked_sub(*at).unwrap_or(*at));
            next
        })
    }

    #[inline]
    fn cost_from(&self, positions: &Positions) -> u32 {
        positions[..self.count].contains(&0).into()
    }
}

impl StateSpace for Pattern {
    type State = Positions;
    type Action = ();
    type Cost = u32;

    fn successors(&self, positions: &Positions, out: &mut impl Sink<Self>) {
        self.flips(positions).for_each(|next| out.push((), next, self.cost_from(positions)));
    }
}

impl Predecessors for Pattern {
    #[inline]
    fn predecessors(&self, positions: &Positions, out: &mut impl Sink<Self>) {
        self.flips(positions).for_each(|before| out.push((), before, self.cost_from(&before)));
    }
}

impl Problem for Pattern {
    fn is_goal(&self, positions: &Positions) -> bool {
        *positions == self.goal()
    }
}

impl Goals for Pattern {
    fn goals(&self) -> impl IntoIterator<Item = Positions> {
        [self.goal()]
    }
}

impl Ranked for Pattern {
    fn rank_count(&self) -> u64 {
        rank::arrangements(self.height, self.count)
    }

    #[inline]
    fn rank(&self, positions: &Positions) -> u64 {
        rank::partial_permutation(&positions[..self.count], self.height)
    }

    #[inline]
    fn unrank(&self, number: u64) -> Positions {
        let mut positions = [0; MAX_TRACKED];
        rank::unrank_partial_permutation(number, self.height, &mut positions[..self.count]);
        positions
    }
}
