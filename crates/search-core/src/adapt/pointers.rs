//! A pointer to a space is a space, so an adapter can borrow, share or own what it wraps.

use std::rc::Rc;
use std::sync::Arc;

use super::{delegate, delegate_hooks};
use crate::space::{Sink, StateSpace};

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

            delegate_hooks!([self => self]: canonicalize, heap_bytes, is_reversible, is_tree);
        }

        delegate!([] $pointer, [self => self]: Problem, Goals, Informed, Distance, Predecessors, Ranked, Encoded);
    )*};
}
pointer_spaces!(&S, Rc<S>, Arc<S>);
