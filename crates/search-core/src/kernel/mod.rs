//! What every algorithm is written on, yours as well as ours.
//!
//! An algorithm is its textbook loop and a [frontier](crate::frontier). The [`Kernel`] does the rest:
//! successors, duplicates, parents, counts, limits, pausing, overflow and events. To add one, say what
//! it is with [`Algorithm`], and write its loop in [`Engine::search`](crate::Engine::search).
//! `examples/own_algorithm.rs` does that, and so does each file in this crate's `engine` folder.

mod ahead;
mod audit;
mod batch;
mod context;
mod eager;
mod events;
mod expand;
mod insert;
mod node;
mod shards;
mod sieve;
mod solution;
mod starts;
mod threads;
mod together;

use std::borrow::Cow;

pub(crate) use audit::Effort;
pub use context::Context;
pub(crate) use context::Tables;
pub(crate) use insert::Arrival;
pub(crate) use node::Origin;
pub use node::{Child, Children, Node, NodeOf, Sides};
pub(crate) use shards::Shards;
pub(crate) use solution::Solution;

use crate::debug::opaque_debug;
use crate::event::Side;
use crate::observer::Observer;
pub use crate::profile::{Keeps, Order, Profile, Setting};
pub use crate::runtime::{Halt, Step};
use crate::space::{CostOf, Problem, StateSpace};
use crate::store::{Id, Registry, Store};

/// How an algorithm's loop ends: at a goal, with nothing left to try, or halted.
pub type Found<S> = Step<Option<NodeOf<S>>>;

/// An algorithm, apart from any problem.
pub trait Algorithm: Sized {
    /// What it is.
    const PROFILE: Profile;

    /// Keeps the states in another [`Store`].
    fn store<K>(self, store: K) -> Stored<Self, K> {
        Stored(self, store)
    }
}

/// An engine on another store: see [`Algorithm::store`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Stored<E, K>(pub(crate) E, pub(crate) K);

/// The store and the observer that a [`Kernel`] is compiled for. An algorithm takes any.
pub trait Mode<S: StateSpace> {
    #[doc(hidden)]
    type Store: Store<S>;
    #[doc(hidden)]
    type Observer: Observer<S>;
    #[doc(hidden)]
    type Plan: Plan;
}

impl<S: StateSpace, K: Store<S>, O: Observer<S>, P: Plan> Mode<S> for (K, O, P) {
    type Store = K;
    type Observer = O;
    type Plan = P;
}

pub(crate) use plan::{Inlined, OneWay, Plan, Shared};

mod plan {
    /// How the kernel's steps are compiled.
    pub trait Plan {
        const IS_SHARED: bool = false;
        const HAS_TWO_SIDES: bool = false;
        const MAY_BE_EAGER: bool = true;
        const MAY_SIFT: bool = true;
    }

    /// Into the loop of an analysis, or into that of the algorithm `A`.
    pub struct OneWay;
    pub struct Inlined<A>(A);
    /// Once for all the engines of a lineup, which builds sooner and runs a little slower.
    pub struct Shared;

    impl Plan for OneWay {
        /// An analysis may want the paths that tie.
        const MAY_SIFT: bool = false;
    }

    impl<A: super::Algorithm> Plan for Inlined<A> {
        const HAS_TWO_SIDES: bool = A::PROFILE.is_bidirectional;
        const MAY_BE_EAGER: bool = A::PROFILE.discovers_all;
    }

    impl Plan for Shared {
        const IS_SHARED: bool = true;
        const HAS_TWO_SIDES: bool = true;
    }
}

/// A search in progress, as an algorithm sees it.
pub struct Kernel<'a, S: StateSpace, M: Mode<S>> {
    pub(crate) space: &'a S,
    pub(crate) store: M::Store,
    pub(crate) observer: &'a mut M::Observer,
    pub(crate) context: &'a mut Context<S>,
    /// With the fewest followers that make it worth while.
    on_all_threads: Option<(StoreAhead<Self>, u32)>,
    is_eager: bool,
}

/// Stores the children of a queue's node and of some of its followers, and returns the first that it did not expand.
type StoreAhead<K> = fn(&mut K, Id, u32) -> Step<Id>;

opaque_debug!(Kernel<'a, S: StateSpace, M: Mode<S>>);

impl<'a, S: StateSpace, M: Mode<S>> Kernel<'a, S, M> {
    pub(crate) fn new(
        space: &'a S,
        store: M::Store,
        observer: &'a mut M::Observer,
        context: &'a mut Context<S>,
    ) -> Self {
        Self { space, store, observer, context, on_all_threads: None, is_eager: false }
    }

    /// For an algorithm that [discovers every child](Profile::discovers_all), if it `does`.
    #[inline]
    pub(crate) fn discovering_all(self, does: bool) -> Self {
        Self { is_eager: does && !self.is_observed(), ..self }
    }

    /// The space that is searched.
    pub fn space(&self) -> &'a S {
        self.space
    }

    /// A node's state, which is borrowed unless it had to be [unpacked](crate::packed).
    #[inline]
    pub fn state(&self, node: NodeOf<S>) -> Cow<'_, S::State> {
        self.registry(node.side).state::<S>(node.id)
    }

    /// Whether a node's state is a goal.
    #[inline]
    pub fn is_goal(&self, node: NodeOf<S>) -> bool
    where
        S: Problem,
    {
        self.space.is_goal(&self.state(node))
    }

    /// How many expansions there have been.
    pub fn expanded(&self) -> u64 {
        self.context.meter.expanded
    }

    /// How many states one side has stored.
    pub fn stored(&self, side: Side) -> usize {
        self.registry(side).len() as usize
    }

    /// Whether the limits allow a path of this many moves and this cost. If not, the search is no
    /// longer a proof that there is no path.
    pub fn allows(&mut self, moves: u32, cost: CostOf<S>) -> bool {
        self.context.cutoffs.allows(moves, cost)
    }

    /// Appends to a list of the algorithm's own, within the memory limit.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Step {
        self.context.meter.push(list, item)
    }

    #[inline]
    pub(crate) fn registry(&self, side: Side) -> &Registry<S::State, CostOf<S>> {
        &self.context.tables.registries[Self::known(side)]
    }

    /// A side, as a constant if the algorithm has only one.
    #[inline(always)]
    pub(crate) fn known(side: Side) -> Side {
        if M::Plan::HAS_TWO_SIDES { side } else { Side::Forward }
    }

    /// Does `step` here, or in a function of its own if it is rare or the mode shares steps.
    #[inline(always)]
    pub(crate) fn call<T>(is_rare: bool, step: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn apart<T>(step: impl FnOnce() -> T) -> T {
            step()
        }
        if const { M::Plan::IS_SHARED } || is_rare { apart(step) } else { step() }
    }
}
