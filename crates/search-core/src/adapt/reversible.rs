//! Predecessors for a space whose moves can all be undone.

use super::{delegate, delegate_hooks};
use crate::path::canonical;
use crate::space::{Predecessors, Sink, StateSpace, Successors};

/// The same space, which now says that a move can undo every move, and so has [`Predecessors`].
///
/// ```
/// # use search_core::prelude::*;
/// let clock = Space::new(|&hour: &u8| [(hour + 1) % 12, (hour + 11) % 12]).goal(5);
/// assert_eq!(Search::new(&reversible(clock), 10).run(BidirectionalBfs::new()).cost(), Some(5));
/// ```
pub fn reversible<S: StateSpace>(space: S) -> Reversible<S> {
    Reversible { space }
}

/// The space that [`reversible`] makes.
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

/// Pushes the moves into `state`, each of which undoes a move out of it.
#[inline]
pub(crate) fn undoing<S: StateSpace>(space: &S, state: &S::State, out: &mut impl Sink<S>) {
    if !space.is_reversible() {
        out.fail("an empty `impl Predecessors` needs `is_reversible` to return true");
    } else if size_of::<S::Cost>() == 0 && (size_of::<S::Action>() == 0 || !out.wants_actions()) {
        // A move and its undoing differ in nothing that will be read.
        space.successors(state, out);
    } else if let Err(error) = look_back(space, state, out) {
        out.fail(error);
    }
}

fn look_back<S: StateSpace>(
    space: &S,
    state: &S::State,
    out: &mut impl Sink<S>,
) -> Result<(), crate::SpaceError> {
    let (mut moves, here) = (Successors::new(), canonical(space, state));
    let neighbours = Vec::from_iter(moves.of(space, state)?.map(|(_, next, _)| next));
    let mut seen = rustc_hash::FxHashSet::default();
    for neighbour in neighbours.iter().filter(|&neighbour| seen.insert(neighbour)) {
        for (action, mut next, cost) in moves.of(space, neighbour)? {
            space.canonicalize(&mut next);
            if next == here {
                out.push(action, neighbour.clone(), cost);
            }
        }
    }
    Ok(())
}
