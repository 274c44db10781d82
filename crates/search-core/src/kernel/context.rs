//! Everything that a search keeps while it is paused, whichever algorithm runs it.

use super::batch::{Batch, ListBackward};
use super::{NodeOf, Sides};
use crate::cost::Cost;
use crate::debug::opaque_debug;
use crate::declarations::Lister;
use crate::event::{EventKind, Side};
use crate::limits::Limits;
use crate::path::canonical;
use crate::runtime::{Cutoffs, Meter, Step};
use crate::space::{CostOf, StateSpace};
use crate::store::{Id, Registry};

/// The memory that a [`Workspace`](crate::Workspace) carries from one search to the next.
pub(crate) struct Tables<State, C> {
    pub registries: Sides<Registry<State, C>>,
    pub batch: Batch<State, C>,
}

impl<State, C> Tables<State, C> {
    #[inline]
    pub fn new() -> Self {
        Self {
            registries: Sides([Registry::default(), Registry::default()]),
            batch: Batch::default(),
        }
    }

    /// Empties the tables, and returns the number of bytes that they still hold.
    pub fn clear(&mut self) -> usize {
        let Self { registries: Sides(registries), batch } = self;
        registries.iter_mut().for_each(|registry| registry.forget(registry.len()));
        batch.clear();
        registries[0].bytes() + registries[1].bytes() + batch.bytes()
    }
}

/// The best path found so far.
pub(crate) struct Solution<S: StateSpace> {
    pub states: Vec<S::State>,
    pub cost: CostOf<S>,
    /// If two sides met, this is the position of the meeting state in `states`, and the number of the expansion.
    pub meeting: Option<(usize, u64)>,
}

/// What a bidirectional search needs for its backward side.
pub(super) struct Backward<S: StateSpace> {
    pub list: ListBackward<S>,
    /// The same moves, in the form that an audit takes.
    pub list_for_audit: Lister<S>,
    /// The goals that have not been given to the algorithm yet.
    pub goals: std::vec::IntoIter<S::State>,
}

/// The states of a search. A [`Frontier`](crate::frontier::Frontier) looks its nodes up here.
pub struct Context<S: StateSpace> {
    pub(crate) meter: Meter,
    pub(crate) cutoffs: Cutoffs<CostOf<S>>,
    pub(crate) tables: Tables<S::State, CostOf<S>>,
    /// The action of each edge in the batch. It is empty unless there is an observer.
    pub(crate) actions: Vec<S::Action>,
    /// How many edges at the start of the batch a stack still needs.
    pub(crate) kept_edges: usize,
    /// How many edges of the batch come after the one that the algorithm dealt with last.
    pub(super) unseen_children: usize,

    pub(crate) starts: Vec<S::State>,
    pub(crate) next_start: usize,
    pub(crate) is_unsolvable: fn(&S, &S::State) -> bool,
    /// Whether the algorithm has taken every start, and every goal if it is bidirectional.
    pub(crate) is_seeded: bool,
    pub(super) backward: Option<Backward<S>>,
    /// The number of moves that the audit of a census has listed so far.
    pub(super) audit_work: u64,

    /// The node that was relaxed last, with its edge. It is kept until it has been reported to the observer.
    pub(crate) unreported_node: Option<(EventKind, NodeOf<S>, usize)>,

    pub(crate) reopens: bool,
    /// The node that a limit or a pause kept from being expanded.
    pub(crate) denied: Option<NodeOf<S>>,
    /// The node that was entered last, until it is on a stack.
    pub(crate) entered: Option<NodeOf<S>>,
    /// The expanded node with the least estimate, and that estimate. Ties go to the latest node.
    pub(crate) closest: Option<(Id, CostOf<S>)>,
    pub(crate) best: Option<Solution<S>>,
    pub(crate) lower_bound: Option<CostOf<S>>,
    /// The most promising path of an engine that stores no states.
    pub(crate) partial: Option<Vec<S::State>>,
}

opaque_debug!(Context<S: StateSpace>);

impl<S: StateSpace> Context<S> {
    /// Creates the context of a new search, and starts its clock.
    #[inline]
    pub(crate) fn new(
        starts: Vec<S::State>,
        limits: Limits,
        max_cost: Option<CostOf<S>>,
        is_unsolvable: fn(&S, &S::State) -> bool,
    ) -> Self {
        Self {
            cutoffs: Cutoffs::new(max_cost, limits.depth),
            meter: Meter::new(limits),
            tables: Tables::new(),
            actions: Vec::new(),
            kept_edges: 0,
            unseen_children: 0,
            starts,
            next_start: 0,
            is_unsolvable,
            is_seeded: false,
            backward: None,
            audit_work: 0,
            unreported_node: None,
            reopens: true,
            denied: None,
            entered: None,
            closest: None,
            best: None,
            lower_bound: None,
            partial: None,
        }
    }

    /// Returns the state of a node.
    #[inline]
    pub fn state(&self, node: NodeOf<S>) -> S::State {
        self.tables.registries[node.side].state::<S>(node.id).into_owned()
    }

    pub(crate) fn is_bidirectional(&self) -> bool {
        self.backward.is_some()
    }

    /// Stops the search if anything was cut off.
    pub(crate) fn confirm_uncut(&mut self) -> Step {
        self.cutoffs.reason.clone().map_or(Ok(()), |reason| Err(self.meter.stop(reason)))
    }

    pub(crate) fn lower_bound(&self) -> CostOf<S> {
        self.lower_bound.unwrap_or(Cost::ZERO)
    }

    /// Returns the starts from the one at `first` on, as they are stored, each with its position.
    pub(crate) fn starts_from(
        &self,
        space: &S,
        first: usize,
    ) -> impl Iterator<Item = (usize, S::State)> {
        let starts = self.starts.iter().enumerate().skip(first);
        let solvable = starts.filter(move |(_, start)| !(self.is_unsolvable)(space, start));
        solvable.map(move |(position, start)| (position, canonical(space, start)))
    }

    /// Returns the next start that has not been given.
    pub(crate) fn take_start(&mut self, space: &S) -> Step<Option<S::State>> {
        self.meter.tick(self.next_start)?;
        let next = self.starts_from(space, self.next_start).next();
        self.next_start = next.as_ref().map_or(self.starts.len(), |next| next.0 + 1);
        self.is_seeded = next.is_none();
        let has_one_root = self.starts.len() == 1 && self.backward.is_none();
        self.tables.registries[Side::Forward].has_one_root = has_one_root;
        Ok(next.map(|next| next.1))
    }
}
