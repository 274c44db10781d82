//! Additive pattern databases (Yang, Culberson, Holte, Zahavi and Felner 2008).
//!
//! Each table follows a few pancakes of neighbouring sizes, and counts a flip only if one of them
//! is on top. So the tables add up.

use search_core::heuristic::Sum;
use search_core::pattern::{Builder, Lookup, Projection};
use search_core::prelude::*;
use search_core::{Heuristic, Ranked, rank};

use super::rules::Pancakes;
use super::stack::Stack;

const MAX_FOLLOWED: usize = 8;
/// The most flips that it may take to build one table.
const MAX_FLIPS: u64 = 20_000_000;

/// The heuristic of additive pattern databases. It is consistent, and weaker than
/// [`Gap`](super::Gap) on all but short stacks.
#[derive(Clone, Debug)]
pub struct Patterns(Sum<Vec<Lookup<Few, Few>>>);

impl Patterns {
    /// The heuristic for stacks of this puzzle's height, with tables from `builder`.
    ///
    /// # Errors
    /// The builder met a limit.
    pub fn new(puzzle: &Pancakes, builder: &Builder) -> Result<Self, StopReason> {
        let height = usize::from(puzzle.goal.height);
        let is_cheap =
            |&count: &usize| rank::arrangements(height, count) * height as u64 <= MAX_FLIPS;
        let most = (1..=MAX_FOLLOWED.min(height)).rfind(is_cheap).unwrap_or(1);
        let lookups = (0..height).step_by(most).map(|smallest| {
            let few = Few { height, smallest, count: most.min(height - smallest) };
            let name =
                format!("{height} pancakes, sizes {} to {}", smallest + 1, smallest + few.count);
            Ok(crate::with_fixed_rules(builder).build(&name, few)?.lookup(few))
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

/// The abstraction: a state is the position of each of `count` pancakes.
#[derive(Clone, Copy, Debug)]
struct Few {
    height: usize,
    smallest: usize,
    count: usize,
}

type Positions = [u8; MAX_FOLLOWED];

impl Projection<Pancakes, Self> for Few {
    fn project(&self, stack: &Stack) -> Positions {
        let mut positions = [0; MAX_FOLLOWED];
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

impl Few {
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

impl StateSpace for Few {
    type State = Positions;
    type Action = ();
    type Cost = u32;

    fn successors(&self, positions: &Positions, out: &mut impl Sink<Self>) {
        self.flips(positions).for_each(|next| out.push((), next, self.cost_from(positions)));
    }
}

impl Predecessors for Few {
    #[inline]
    fn predecessors(&self, positions: &Positions, out: &mut impl Sink<Self>) {
        self.flips(positions).for_each(|before| out.push((), before, self.cost_from(&before)));
    }
}

impl Problem for Few {
    fn is_goal(&self, positions: &Positions) -> bool {
        *positions == self.goal()
    }
}

impl Goals for Few {
    fn goals(&self) -> impl IntoIterator<Item = Positions> {
        [self.goal()]
    }
}

impl Ranked for Few {
    fn rank_count(&self) -> u64 {
        rank::arrangements(self.height, self.count)
    }

    #[inline]
    fn rank(&self, positions: &Positions) -> u64 {
        rank::partial_permutation(&positions[..self.count], self.height)
    }

    #[inline]
    fn unrank(&self, number: u64) -> Positions {
        let mut positions = [0; MAX_FOLLOWED];
        rank::unrank_partial_permutation(number, self.height, &mut positions[..self.count]);
        positions
    }
}
