//! Watching a search step by step.

use crate::debug::opaque_debug;
use crate::event::EventOf;
use crate::path::PathOf;
use crate::profile::Profile;
use crate::space::{CostOf, StateSpace};

/// Receives a search's events as they happen.
///
/// Pass one to [`Search::observe`](crate::Search::observe).
pub trait Observer<S: StateSpace> {
    /// Called once for each event, in order.
    fn observe(&mut self, event: EventOf<'_, S>);

    /// Returns whether to call [`observe`](Self::observe) at all. The search asks this before it begins.
    #[inline]
    fn wants_events(&self) -> bool {
        true
    }

    /// Called before the first event, with the description of the algorithm.
    fn on_begin(&mut self, _profile: &Profile) {}

    /// Called when an anytime engine finds a better path and goes on searching. The second argument is the current
    /// lower bound on the cost of a solution.
    fn on_better_path(&mut self, _path: &PathOf<S>, _lower_bound: CostOf<S>) {}
}

impl<S: StateSpace> Observer<S> for () {
    fn wants_events(&self) -> bool {
        false
    }

    #[inline]
    fn observe(&mut self, _: EventOf<'_, S>) {}
}

macro_rules! pointer_observers {
    ($($pointer:ty),*) => {$(
        impl<S: StateSpace, O: Observer<S> + ?Sized> Observer<S> for $pointer {
            #[inline]
            fn observe(&mut self, event: EventOf<'_, S>) {
                O::observe(self, event);
            }

            #[inline]
            fn wants_events(&self) -> bool {
                O::wants_events(self)
            }

            fn on_begin(&mut self, profile: &Profile) {
                O::on_begin(self, profile);
            }

            fn on_better_path(&mut self, path: &PathOf<S>, lower_bound: CostOf<S>) {
                O::on_better_path(self, path, lower_bound);
            }
        }
    )*};
}
pointer_observers!(&mut O, Box<O>);

/// An observer made from a closure by [`Search::on_event`](crate::Search::on_event).
#[derive(Clone)]
pub struct OnEvent<F>(pub(crate) F);

opaque_debug!(OnEvent<F>);

impl<S: StateSpace, F: FnMut(EventOf<'_, S>)> Observer<S> for OnEvent<F> {
    fn observe(&mut self, event: EventOf<'_, S>) {
        (self.0)(event);
    }
}

/// An observer made from a closure by [`Search::on_better_path`](crate::Search::on_better_path).
#[derive(Clone)]
pub struct OnBetterPath<F>(pub(crate) F);

opaque_debug!(OnBetterPath<F>);

impl<S: StateSpace, F: FnMut(&PathOf<S>, CostOf<S>)> Observer<S> for OnBetterPath<F> {
    fn wants_events(&self) -> bool {
        false
    }

    fn observe(&mut self, _: EventOf<'_, S>) {}

    fn on_better_path(&mut self, path: &PathOf<S>, lower_bound: CostOf<S>) {
        (self.0)(path, lower_bound);
    }
}
