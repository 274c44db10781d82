//! Pancake sorting: flip the top of a stack over until the smallest is on top and all are in order.
//!
//! ```
//! use puzzles::pancake::{Gap, Pancakes, Stack};
//! use search_core::prelude::*;
//!
//! let stack: Stack = "3 1 4 2".parse()?;
//! let engine = IdaStar::new().heuristic(Gap).in_place();
//! assert_eq!(Search::new(&Pancakes::for_stack(&stack), stack).run(engine).cost(), Some(4));
//! # Ok::<(), puzzles::pancake::Error>(())
//! ```

mod patterns;
mod picture;

use std::fmt;
use std::str::FromStr;

pub use patterns::Patterns;
use search_core::heuristic::Incremental;
use search_core::prelude::*;
use search_core::{Heuristic, InPlace, Ranked, rank};

use crate::SyntaxFault;
use crate::notation;
use search_formats::excerpt;

/// The most pancakes in a stack. Ranks stop at 20.
pub const MAX_PANCAKES: usize = 63;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a stack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("a stack has from 1 to {MAX_PANCAKES} pancakes, not {0}")]
    UnsupportedHeight(usize),
    #[error("{text:?} is not a size: {height} pancakes are numbered from 1 to {height}, or from 0")]
    NotASize { text: String, height: usize },
    #[error("size {0} is repeated")]
    RepeatedSize(usize),
}

/// The pancakes from the top. It reads `3 1 4 2`, `3142` or `[2,0,3,1]`, and displays as the first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stack {
    /// From 0. Past the last pancake, each entry is its own position, so the first is the plate.
    sizes: [u8; MAX_PANCAKES],
    height: u8,
}

impl Stack {
    /// The sorted stack.
    ///
    /// # Errors
    /// The height is 0, or more than [`MAX_PANCAKES`].
    pub fn sorted(height: usize) -> Result<Self, Error> {
        if !(1..=MAX_PANCAKES).contains(&height) {
            return Err(Fault::UnsupportedHeight(height).into());
        }
        Ok(Self { sizes: std::array::from_fn(|size| size as u8), height: height as u8 })
    }

    /// The same pancakes in any order, each as likely as the next.
    #[must_use]
    #[doc(hidden)]
    pub fn shuffled(mut self, random: &mut fastrand::Rng) -> Self {
        crate::random::shuffle(random, &mut self.sizes[..self.height.into()]);
        self
    }

    /// The sizes from the top, counted from 0.
    pub fn sizes(&self) -> &[u8] {
        &self.sizes[..self.height.into()]
    }

    /// 1 if `size` and what lies at `position` are not neighbours in size.
    #[inline]
    fn gap(&self, size: u8, position: usize) -> u32 {
        u32::from(size.abs_diff(*self.sizes.get(position).unwrap_or(&self.height)) != 1)
    }
}

impl FromStr for Stack {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut items = notation::items(text)?;
        if let [run] = items[..]
            && run.is_digit_run()
            && run.text.len() <= 10
        {
            items = run.digits().collect();
        }
        let mut stack = Self::sorted(items.len())?;
        let (height, least) =
            (items.len(), usize::from(items.iter().all(|item| item.text.parse() != Ok(0_u8))));
        for (position, item) in items.iter().enumerate() {
            let size = item
                .text
                .parse::<usize>()
                .ok()
                .filter(|size| (least..least + height).contains(size));
            let size = size.ok_or_else(|| {
                Error::at(item.place, Fault::NotASize { text: excerpt(item.text), height })
            })?;
            stack.sizes[position] = (size - least) as u8;
            if stack.sizes[..position].contains(&stack.sizes[position]) {
                return Err(Error::at(item.place, Fault::RepeatedSize(size)));
            }
        }
        Ok(stack)
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sizes().iter().map(|size| (size + 1).to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The puzzle for stacks of one height. An action is how many are flipped; its heuristic is [`Gap`].
#[derive(Clone, Debug)]
pub struct Pancakes {
    goal: Stack,
}

impl Pancakes {
    /// The puzzle for stacks as high as this one.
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

/// The gaps of one stack, with its pancakes renamed so that the other is the sorted one.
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

/// Four bits a pancake for up to 16 of them, and else a byte.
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

/// The number of places where two pancakes that touch, or the last and the plate, are not
/// neighbours in size (Helmert 2010). A flip changes one such place.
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
