//! Predecessors for a space whose moves can all be undone.

use super::{delegate, delegate_hooks};
use crate::space::{Predecessors, Sink, StateSpace};

/// Declares that every move of `space` can be undone by another move. The result implements [`Predecessors`].
///
/// ```
/// # use search_core::prelude::*;
/// let clock = Space::new(|&hour: &u8| [(hour + 1) % 12, (hour + 11) % 12]).goal(5);
/// assert_eq!(Search::new(&reversible(clock), 10).run(BidirectionalBfs::new()).cost(), Some(5));
/// ```
pub fn reversible<S: StateSpace>(space: S) -> Reversible<S> {
    Reversible { space }
}

/// The space that [`reversible`] returns.
#[derive(Clone, Debug)]
pub struct Reversible<S> {
    space: S,
}

impl<S: StateSpace> StateSpace for Reversible<S> {
    type State = S::State;
    type Action = S::Action;
    type Cost = S::Cost;

    #[inline(always)]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        self.space.successors(state, &mut out.adapt(Sink::push));
    }

    fn is_reversible(&self) -> bool {
        true
    }

    delegate_hooks!([self => &self.space]: packing, canonicalize, heap_bytes, separates, refusals);
}

impl<S: StateSpace> Predecessors for Reversible<S> {}

delegate!([] Reversible<S>, [self => &self.space]: Problem, Goals, Informed, Distance, Ranked, Encoded);
