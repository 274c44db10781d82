//! The pancake puzzle as a search problem, and the gap heuristic.

use search_core::heuristic::Incremental;
use search_core::prelude::*;
use search_core::{Heuristic, InPlace, Ranked, rank};

use super::stack::Stack;

/// The puzzle for stacks of one height. An action is the number of pancakes to flip. The default heuristic is [`Gap`].
#[derive(Clone, Debug)]
pub struct Pancakes {
    pub(super) goal: Stack,
}

impl Pancakes {
    /// Creates the puzzle for stacks of the same height as `stack`.
    pub fn for_stack(stack: &Stack) -> Self {
        let mut goal = *stack;
        goal.sizes.sort_unstable();
        Self { goal }
    }
}

impl StateSpace for Pancakes {
    type State = Stack;
    type Action = u8;
    type Cost = Unit;

    #[inline]
    fn successors(&self, stack: &Stack, out: &mut impl Sink<Self>) {
        for count in 2..=stack.height {
            let mut next = *stack;
            self.make(&mut next, count);
            out.push(count, next, Unit);
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Problem for Pancakes {
    #[inline]
    fn is_goal(&self, stack: &Stack) -> bool {
        *stack == self.goal
    }

    fn is_unsolvable(&self, start: &Stack) -> bool {
        start.height != self.goal.height
    }
}

impl Predecessors for Pancakes {
    fn predecessors(&self, stack: &Stack, out: &mut impl Sink<Self>) {
        self.successors(stack, out);
    }
}

impl Goals for Pancakes {
    fn goals(&self) -> impl IntoIterator<Item = Stack> {
        [self.goal]
    }
}

impl Informed for Pancakes {
    fn estimate(&self, stack: &Stack) -> u32 {
        Gap.estimate(self, stack)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

/// Estimates the distance between two stacks. It renumbers the pancakes so that `to` is sorted, and counts the gaps in
/// `from`.
impl Distance for Pancakes {
    fn distance(&self, from: &Stack, to: &Stack) -> u32 {
        let (mut names, mut renamed) = (self.goal.sizes, *from);
        (0..).zip(to.sizes()).for_each(|(position, &size)| names[usize::from(size)] = position);
        renamed.sizes.iter_mut().for_each(|size| *size = names[usize::from(*size)]);
        Gap.estimate(self, &renamed)
    }
}

impl Ranked for Pancakes {
    fn rank_count(&self) -> u64 {
        rank::arrangements(self.goal.height.into(), self.goal.height.into())
    }

    #[inline]
    fn rank(&self, stack: &Stack) -> u64 {
        rank::permutation(stack.sizes())
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Stack {
        let mut stack = self.goal;
        rank::unrank_permutation(rank, &mut stack.sizes[..self.goal.height.into()]);
        stack
    }
}

/// A stack of up to 16 pancakes takes four bits for each pancake. A taller stack takes one byte for each.
impl search_core::Encoded for Pancakes {
    fn encoded_len(&self) -> usize {
        usize::from(if self.goal.height <= 16 {
            self.goal.height.div_ceil(2)
        } else {
            self.goal.height
        })
    }

    #[inline]
    fn encode(&self, stack: &Stack, bytes: &mut [u8]) {
        if self.goal.height <= 16 {
            crate::bytes::write(
                stack.sizes().iter().fold(0, |word, &size| word << 4 | u64::from(size)),
                bytes,
            );
        } else {
            bytes.copy_from_slice(&stack.sizes[..bytes.len()]);
        }
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> Stack {
        let (mut stack, word) = (self.goal, crate::bytes::read(bytes));
        let sizes = &mut stack.sizes[..self.goal.height.into()];
        if self.goal.height <= 16 {
            sizes
                .iter_mut()
                .rev()
                .enumerate()
                .for_each(|(at, size)| *size = (word >> (4 * at) & 15) as u8);
        } else {
            sizes.copy_from_slice(bytes);
        }
        stack
    }
}

impl InPlace for Pancakes {
    type Board = Stack;
    type Move = u8;

    fn to_board(&self, stack: &Stack) -> Stack {
        *stack
    }

    fn to_state(&self, stack: &Stack) -> Stack {
        *stack
    }

    #[inline]
    fn moves(
        &self,
        stack: &Stack,
        last: Option<u8>,
    ) -> impl DoubleEndedIterator<Item = (u8, Unit)> {
        (2..stack.height + 1).filter(move |&count| Some(count) != last).map(|count| (count, Unit))
    }

    #[inline]
    fn make(&self, stack: &mut Stack, count: u8) {
        stack.sizes[..count.into()].reverse();
    }

    #[inline]
    fn unmake(&self, stack: &mut Stack, count: u8) {
        self.make(stack, count);
    }
}

/// The gap heuristic (Helmert 2010). It counts the adjacent pancakes whose sizes are not consecutive, and treats the
/// plate as the largest pancake. A flip changes only one adjacent pair, so it removes at most one gap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap;

impl Heuristic<Pancakes> for Gap {
    fn estimate(&self, _: &Pancakes, stack: &Stack) -> u32 {
        stack
            .sizes()
            .iter()
            .enumerate()
            .map(|(position, &size)| stack.gap(size, position + 1))
            .sum()
    }

    fn is_consistent(&self, _: &Pancakes) -> bool {
        true
    }
}

impl Incremental<Pancakes> for Gap {
    type Memo = ();

    fn memo(&self, _: &Pancakes, _: &Stack) {}

    #[inline]
    fn estimate_after(
        &self,
        _: &Pancakes,
        stack: &Stack,
        estimate: u32,
        _: &mut (),
        count: u8,
    ) -> u32 {
        let count = usize::from(count);
        estimate + stack.gap(stack.sizes[0], count) - stack.gap(stack.sizes[count - 1], count)
    }
}
