//! The part of a search that all algorithms share.
//!
//! An algorithm is its textbook loop and a [frontier](crate::frontier). The [`Kernel`] does the rest: successors,
//! duplicate detection, parents, counts, limits, pausing, overflow and events. To add an algorithm, describe it with
//! [`Algorithm`], and write its loop in [`Engine::search`](crate::Engine::search). `examples/own_algorithm.rs` does that,
//! and so does each file in this crate's `engine` folder.
//!
//! # How a state gets from `successors` into the registry
//!
//! The registry holds the states that a search has reached. A [`Store`](crate::Store) chooses how the registry looks
//! a state up: by its hash or by its rank.
//!
//! 1. [`Kernel::expand`] has the space push a node's successors into a buffer, called the batch (`batch.rs`).
//! 2. Each successor gets a key, which is its hash or its rank. If the table is too large for the processor's cache, the
//!    key's slot may be prefetched.
//! 3. The key is looked up, and `Registry::insert` stores the state if it is new. The registry gives the state a small
//!    integer id. For BFS and A* this usually happens inside `expand`, and otherwise in step 4. `expand.rs` has the cases.
//! 4. The algorithm gets a [`Node`] for the state from `discover`, `relax` or `enter` (`insert.rs`).
//!
//! Algorithms and frontiers hold no states. They hold nodes, which are ids with costs.
//!
//! The steps that touch states are compiled once for each space, and the frontiers once for each cost type. Neither is
//! inlined into an engine, so an engine's own code is only its short loop. It is the same code under
//! [`Search::run`](crate::Search::run), in a lineup and in the command-line tool.

mod audit;
mod batch;
mod collector;
mod context;
mod events;
mod expand;
mod insert;
mod inspect;
mod node;
mod parallel;
mod run;
mod solution;
mod starts;
mod task;

pub(crate) use audit::Effort;
pub use context::Context;
pub(crate) use context::Solution;
pub(crate) use context::Tables;
pub(crate) use insert::Arrival;
pub use inspect::Successor;
pub use node::{Child, Children, Node, NodeId, NodeOf, Sides};
pub(crate) use node::{ChildKind, Origin};

use crate::debug::opaque_debug;
use crate::event::Side;
use crate::observer::Observer;
pub use crate::profile::{Algorithm, Keeps, Marking, Order, Profile, Setting, Stored};
pub use crate::runtime::{Halt, Step};
use crate::space::{CostOf, StateSpace};
use crate::store::Registry;
/// Another name for [`Store`](crate::Store), as it appears in an algorithm's signature. An algorithm works with every store
/// by taking a `Kernel<S, impl Mode<S>>`.
pub use crate::store::Store as Mode;

/// The result of an algorithm's loop. It is `Ok(Some(goal))` if a goal was found, `Ok(None)` if no nodes are left, and
/// an error if a limit or a pause halted the search.
pub type Found<S> = Step<Option<NodeOf<S>>>;

/// A search in progress, as an algorithm sees it.
pub struct Kernel<'a, S: StateSpace, M: Mode<S>> {
    pub(crate) space: &'a S,
    pub(crate) store: M,
    pub(crate) observer: &'a mut dyn Observer<S>,
    pub(crate) is_observed: bool,
    pub(crate) context: &'a mut Context<S>,
    /// Whether `expand` itself stores the children of a best-first search.
    relaxes_at_once: bool,
    /// Whether the nodes of a queue are expanded several at a time. See [`Profile::discovers_all`].
    expands_in_runs: bool,
    /// The queue nodes that were most recently expanded together.
    last_run: run::Run,
    threads: Option<parallel::Threads<Self>>,
}

opaque_debug!(Kernel<'a, S: StateSpace, M: Mode<S>>);

impl<'a, S: StateSpace, M: Mode<S>> Kernel<'a, S, M> {
    #[inline]
    pub(crate) fn new(
        space: &'a S,
        store: M,
        observer: &'a mut dyn Observer<S>,
        context: &'a mut Context<S>,
    ) -> Self {
        let is_observed = observer.wants_events();
        Self {
            space,
            store,
            is_observed,
            observer,
            // A limit on depth or cost needs each child's estimate before the child is stored.
            relaxes_at_once: !is_observed && !context.cutoffs.is_limited,
            context,
            expands_in_runs: false,
            last_run: run::Run::default(),
            threads: None,
        }
    }

    /// Sets whether the algorithm [discovers every child](Profile::discovers_all).
    #[inline]
    pub(crate) fn discovering_all(mut self, discovers_all: bool) -> Self {
        // An observer must hear of each expansion before the children of that expansion.
        self.expands_in_runs = discovers_all && !self.is_observed;
        self
    }

    /// Returns the space that is searched.
    pub fn space(&self) -> &'a S {
        self.space
    }

    /// Returns the number of expansions so far.
    pub fn expanded(&self) -> u64 {
        self.context.meter.expanded
    }

    /// Returns the number of states that one side has stored.
    pub fn stored(&self, side: Side) -> usize {
        self.registry(side).len() as usize
    }

    /// Returns whether the limits allow a path with this many moves and this cost. If they do not, the search can no
    /// longer prove that there is no path.
    pub fn allows(&mut self, moves: u32, cost: CostOf<S>) -> bool {
        self.context.cutoffs.allows(moves, cost)
    }

    /// Appends to a list that the algorithm owns, and counts the memory towards the limit.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Step {
        self.context.meter.push(list, item)
    }

    #[inline]
    pub(crate) fn registry(&self, side: Side) -> &Registry<S::State, CostOf<S>> {
        &self.context.tables.registries[side]
    }
}
