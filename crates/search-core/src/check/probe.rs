//! How [`checker!`](crate::checker) finds a problem's capabilities, by the method that
//! [`compare::probe`](crate::compare::probe) describes. Not a public API.

use super::Checker;
use crate::heuristic::Own;
use crate::space::{Encoded, Goals, Informed, Predecessors, Problem, Ranked, StateSpace};

/// Builds a [`Checker`](crate::check::Checker) for a space and its starts. It checks every capability that the space
/// has, except `in_place`, which needs a heuristic. The space's type must be concrete, not a type parameter.
///
/// ```
/// # use search_core::{checker, doctest::Reach};
/// checker!(&Reach(100), [1]).run().assert_passed();
/// ```
#[macro_export]
macro_rules! checker {
    // A `match`, unlike a block, lets a temporary problem live to the end of the statement.
    ($space:expr, $starts:expr $(,)?) => {
        $crate::checker!(@probe $crate::check::Checker::without_goal($space, $starts))
    };
    (@probe $checker:expr) => {
        match $checker {
            checker => {
                #[allow(unused_imports)]
                use $crate::check::probe::Lacks as _;
                $crate::check::probe::Probe(checker)
                    .goal_test()
                    .heuristic()
                    .predecessors()
                    .goals()
                    .ranks()
                    .encoding()
                    .0
            }
        }
    };
}

pub struct Probe<'a, S: StateSpace>(pub Checker<'a, S>);

impl<S: Problem> Probe<'_, S> {
    pub fn goal_test(self) -> Self {
        Self(self.0.with_goal())
    }
}

impl<S: Informed> Probe<'_, S> {
    pub fn heuristic(self) -> Self {
        Self(self.0.heuristic("the heuristic", Own))
    }
}

impl<S: Predecessors> Probe<'_, S> {
    pub fn predecessors(self) -> Self {
        Self(self.0.predecessors())
    }
}

impl<S: Goals> Probe<'_, S> {
    pub fn goals(self) -> Self {
        Self(self.0.goals())
    }
}

impl<S: Ranked> Probe<'_, S> {
    pub fn ranks(self) -> Self {
        Self(self.0.ranks())
    }
}

impl<S: Encoded> Probe<'_, S> {
    pub fn encoding(self) -> Self {
        Self(self.0.encoding())
    }
}

/// The fallback methods, which are chosen when the space lacks a capability.
pub trait Lacks: Sized {
    fn goal_test(self) -> Self {
        self
    }

    fn encoding(self) -> Self {
        self
    }

    fn ranks(self) -> Self {
        self
    }

    fn heuristic(self) -> Self {
        self
    }

    fn predecessors(self) -> Self {
        self
    }

    fn goals(self) -> Self {
        self
    }
}

impl<S: StateSpace> Lacks for Probe<'_, S> {}
