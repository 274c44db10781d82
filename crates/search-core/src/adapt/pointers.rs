//! A pointer to a space is a space, so an adapter can borrow, share or own what it wraps.

use std::rc::Rc;
use std::sync::Arc;

use super::{delegate, delegate_hooks};
use crate::space::{InPlace, Sink, StateSpace};

macro_rules! pointer_spaces {
    ($($pointer:ty),*) => {$(
        impl<S: StateSpace> StateSpace for $pointer {
            type State = S::State;
            type Action = S::Action;
            type Cost = S::Cost;

            #[inline]
            fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
                S::successors(self, state, &mut out.adapt(Sink::push));
            }

            delegate_hooks!([self => self]: packing, canonicalize, heap_bytes, is_reversible, is_tree, separates, refusals);
        }

        delegate!([] $pointer, [self => self]: Problem, Goals, Informed, Distance, Predecessors, Ranked, Encoded);

        impl<S: InPlace> InPlace for $pointer {
            type Board = S::Board;
            type Move = S::Move;

            fn to_board(&self, state: &S::State) -> S::Board {
                S::to_board(self, state)
            }

            fn to_state(&self, board: &S::Board) -> S::State {
                S::to_state(self, board)
            }

            #[inline]
            fn moves(&self, board: &S::Board, last: Option<S::Move>) -> impl DoubleEndedIterator<Item = (S::Move, S::Cost)> {
                S::moves(self, board, last)
            }

            #[inline]
            fn make(&self, board: &mut S::Board, step: S::Move) {
                S::make(self, board, step);
            }

            #[inline]
            fn unmake(&self, board: &mut S::Board, step: S::Move) {
                S::unmake(self, board, step);
            }

            fn avoids_cycles(&self) -> bool {
                S::avoids_cycles(self)
            }

            #[inline]
            fn first_to_goal(&self, board: &S::Board, moves: impl Iterator<Item = S::Move>) -> Result<usize, usize> {
                S::first_to_goal(self, board, moves)
            }
        }
    )*};
}
pointer_spaces!(&S, Box<S>, Rc<S>, Arc<S>);
