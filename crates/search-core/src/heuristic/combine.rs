//! Heuristics made of other heuristics.

use std::marker::PhantomData;

use super::{Closure, Given, Heuristic, Incremental, Value};
use crate::cost::{Cost, greatest};
use crate::debug::opaque_debug;
use crate::space::{CostOf, InPlace, StateSpace};

/// Adds up an array or a `Vec` of heuristics, which may be closures. The sum of an array of [`Incremental`] heuristics
/// is incremental.
///
/// The sum is admissible if the parts are **additive**. That means that the amounts which they count for any one move
/// add up to no more than the move costs. Pattern databases are additive if each move is free in all of them but one.
///
/// ```
/// # use search_core::prelude::*;
/// let grid = Space::new(|&[x, y]: &[u32; 2]| [[x + 1, y], [x, y + 1]]).goal([5, 5]);
/// let axis = |axis: usize| move |cell: &[u32; 2]| cell[axis].abs_diff(5);
/// assert_eq!(heuristic::sum([axis(0), axis(1)]).estimate(&grid, &[1, 2]), 7);
/// assert_eq!(heuristic::max(axis(0), axis(1)).estimate(&grid, &[1, 2]), 4);
/// assert_eq!(heuristic::mirrored(axis(0), |&[x, y]: &[u32; 2]| [y, x]).estimate(&grid, &[1, 2]), 3);
/// ```
pub fn sum<Parts, Kind>(parts: Parts) -> Sum<Parts, Kind> {
    Sum(parts, PhantomData)
}

/// The heuristic that [`sum`] returns.
#[derive(Clone, Copy, Debug)]
pub struct Sum<Parts, Kind = Value>(Parts, PhantomData<Kind>);

/// A term that overflows is left out, which keeps the sum admissible.
#[inline]
fn add_up<C: Cost>(terms: impl Iterator<Item = C>) -> C {
    terms.fold(C::ZERO, |sum, term| sum.checked_add(term).unwrap_or(sum))
}

macro_rules! sums {
    ($([$($generics:tt)*] $parts:ty),*) => {$(
        impl<S: StateSpace, H: Heuristic<S>, $($generics)*> Heuristic<S> for Sum<$parts> {
            #[inline]
            fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
                add_up(self.0.iter().map(|part| part.estimate(space, state)))
            }

            fn is_consistent(&self, space: &S) -> bool {
                self.0.iter().all(|part| part.is_consistent(space))
            }
        }

        impl<S: StateSpace, H: Fn(&S::State) -> CostOf<S>, $($generics)*> Heuristic<S> for Sum<$parts, Closure> {
            #[inline]
            fn estimate(&self, _: &S, state: &S::State) -> CostOf<S> {
                add_up(self.0.iter().map(|part| part(state)))
            }
        }
    )*};
}
sums!([const N: usize] [H; N], [] Vec<H>);

/// A part's estimate and its memo.
type Kept<S, H> = (CostOf<S>, <H as Incremental<S>>::Memo);

fn keep<S: InPlace, H: Incremental<S>>(part: &H, space: &S, state: &S::State) -> Kept<S, H> {
    (part.estimate(space, state), part.memo(space, state))
}

impl<S: InPlace, H: Incremental<S>, const N: usize> Incremental<S> for Sum<[H; N]> {
    type Memo = [Kept<S, H>; N];

    fn memo(&self, space: &S, state: &S::State) -> Self::Memo {
        self.0.each_ref().map(|part| keep(part, space, state))
    }

    #[inline(always)]
    fn estimate_after(
        &self,
        space: &S,
        board: &S::Board,
        _: CostOf<S>,
        memo: &mut Self::Memo,
        step: S::Move,
    ) -> CostOf<S> {
        const { assert!(N <= 64, "an incremental sum has at most 64 parts") };
        // The processor can predict how many parts change, but not which. So the changed parts are collected in a mask,
        // without a branch.
        let mut changed = 0_u64;
        for (index, part) in self.0.iter().enumerate() {
            changed |= u64::from(part.may_change(space, board, step)) << index;
        }
        while changed != 0 {
            let index = changed.trailing_zeros() as usize;
            let (estimate, memo) = &mut memo[index];
            *estimate = self.0[index].estimate_after(space, board, *estimate, memo, step);
            changed &= changed - 1;
        }
        add_up(memo.iter().map(|kept| kept.0))
    }
}

/// Takes the greater of two heuristics. The result is admissible if both are, and consistent if both are.
pub fn max<A, B, KindA, KindB>(first: A, second: B) -> Max<Given<A, KindA>, Given<B, KindB>> {
    Max(Given::new(first), Given::new(second))
}

/// The heuristic that [`max`] returns.
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(A, B);

impl<S: StateSpace, A: Heuristic<S>, B: Heuristic<S>> Heuristic<S> for Max<A, B> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        greatest(self.0.estimate(space, state), self.1.estimate(space, state))
    }

    fn is_consistent(&self, space: &S) -> bool {
        self.0.is_consistent(space) && self.1.is_consistent(space)
    }
}

impl<S: InPlace, A: Incremental<S>, B: Incremental<S>> Incremental<S> for Max<A, B> {
    type Memo = (Kept<S, A>, Kept<S, B>);

    fn memo(&self, space: &S, state: &S::State) -> Self::Memo {
        (keep(&self.0, space, state), keep(&self.1, space, state))
    }

    #[inline(always)]
    fn estimate_after(
        &self,
        space: &S,
        board: &S::Board,
        _: CostOf<S>,
        (first, second): &mut Self::Memo,
        step: S::Move,
    ) -> CostOf<S> {
        first.0 = self.0.estimate_after(space, board, first.0, &mut first.1, step);
        second.0 = self.1.estimate_after(space, board, second.0, &mut second.1, step);
        greatest(first.0, second.0)
    }
}

/// Applies `heuristic` to the mirror image of each state. `mirror` must be a symmetry of the moves and the goal.
///
/// One table then gives two estimates for each state, and you can take their [`max`]. For moves made in place, give the
/// table a second [`Projection`](crate::pattern::Projection) instead.
pub fn mirrored<H, Kind, State, F: Fn(&State) -> State>(
    heuristic: H,
    mirror: F,
) -> Mirrored<Given<H, Kind>, F> {
    Mirrored(Given::new(heuristic), mirror)
}

/// The heuristic that [`mirrored`] returns.
#[derive(Clone, Copy)]
pub struct Mirrored<H, F>(H, F);

opaque_debug!(Mirrored<H, F>);

impl<S: StateSpace, H: Heuristic<S>, F: Fn(&S::State) -> S::State> Heuristic<S> for Mirrored<H, F> {
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        self.0.estimate(space, &self.1(state))
    }

    fn is_consistent(&self, space: &S) -> bool {
        self.0.is_consistent(space)
    }
}
