//! All that a search keeps while it is paused, whichever algorithm runs it.

use super::batch::{Batch, Collector};
use super::{NodeOf, Sides, Solution};
use crate::cost::Cost;
use crate::debug::opaque_debug;
use crate::event::{EventKind, Side};
use crate::limits::Limits;
use crate::path::canonical;
use crate::runtime::{Cutoffs, Meter, Step, bytes_of};
use crate::space::{CostOf, StateSpace};
use crate::store::{Id, Registry};

/// The memory that a [`Workspace`](crate::Workspace) carries from one search to the next.
pub(crate) struct Tables<State, C> {
    pub registries: Sides<Registry<State, C>>,
    pub batch: Batch<State, C>,
}

impl<State, C> Tables<State, C> {
    pub fn new() -> Self {
        Self { registries: Sides::default(), batch: Batch::default() }
    }

    /// Empties them, and returns the bytes that they still hold.
    pub fn clear(&mut self) -> usize {
        let Self { registries: Sides(registries), batch } = self;
        registries.iter_mut().for_each(|registry| registry.forget(registry.len()));
        (_, _, batch.failure) = (batch.edges.clear(), batch.ahead.clear(), None);
        registries[0].bytes()
            + registries[1].bytes()
            + bytes_of(&batch.edges)
            + bytes_of(&batch.ahead)
    }
}

type Lister<S> = fn(&S, &<S as StateSpace>::State, &mut Collector<'_, S, true>);

/// The states of a search, in which a [`Frontier`](crate::frontier::Frontier) can look its nodes up.
pub struct Context<S: StateSpace> {
    pub(crate) meter: Meter,
    pub(crate) cutoffs: Cutoffs<CostOf<S>>,
    pub(crate) tables: Tables<S::State, CostOf<S>>,
    /// One for each edge if there is an observer to show them to, else none.
    pub(crate) actions: Vec<S::Action>,
    /// The edges that a stack still needs.
    pub(crate) kept_edges: usize,
    /// The nodes of a queue that are yet to be expanded, and whose children are stored already.
    pub(crate) stored_ahead: std::ops::Range<Id>,

    pub(crate) starts: Vec<S::State>,
    pub(crate) next_start: usize,
    pub(crate) is_unsolvable: fn(&S, &S::State) -> bool,
    /// Whether every start, and every goal if it takes those, has been looked at.
    pub(crate) is_seeded: bool,
    /// Once the search has a backward side: the way back, and the goals yet to be taken.
    pub(super) backward: Option<(Lister<S>, std::vec::IntoIter<S::State>)>,

    /// For the audit of a bidirectional search.
    pub(super) predecessors: Option<crate::declarations::Lister<S>>,
    /// The number of moves that the audit of a census has listed so far.
    pub(super) audit_work: u64,

    /// For an observer: the node relaxed last, with its edge.
    pub(crate) relaxed: Option<(EventKind, NodeOf<S>, usize)>,

    pub(crate) reopens: bool,
    /// The node that a limit or a pause kept from being expanded.
    pub(crate) denied: Option<NodeOf<S>>,
    /// The node entered last, until it is on a stack.
    pub(crate) entered: Option<NodeOf<S>>,
    /// The last relaxed node to be expanded with the least estimate.
    pub(crate) closest: Option<(Id, CostOf<S>)>,
    pub(crate) best: Option<Solution<S>>,
    pub(crate) lower_bound: Option<CostOf<S>>,
    /// The most promising path of an engine that stores no states.
    pub(crate) partial: Option<Vec<S::State>>,
}

opaque_debug!(Context<S: StateSpace>);

impl<S: StateSpace> Context<S> {
    /// A search whose clock has started.
    pub(crate) fn new(
        starts: Vec<S::State>,
        limits: Limits,
        max_cost: Option<CostOf<S>>,
        is_unsolvable: fn(&S, &S::State) -> bool,
    ) -> Self {
        let (denied, entered, closest, best, lower_bound, partial, backward) = Default::default();
        let (actions, kept_edges, next_start, is_seeded) = Default::default();
        let (cutoffs, meter) = (Cutoffs::new(max_cost, limits.depth), Meter::new(limits));
        let (tables, reopens, relaxed) = (Tables::new(), true, None);
        Self {
            meter,
            cutoffs,
            tables,
            actions,
            kept_edges,
            stored_ahead: 0..0,
            starts,
            next_start,
            is_unsolvable,
            is_seeded,
            backward,
            predecessors: None,
            audit_work: 0,
            relaxed,
            reopens,
            denied,
            entered,
            closest,
            best,
            lower_bound,
            partial,
        }
    }

    /// A node's state.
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

    /// The starts from the one at `first` on, as they are stored, each with its position.
    pub(crate) fn starts_from(
        &self,
        space: &S,
        first: usize,
    ) -> impl Iterator<Item = (usize, S::State)> {
        let starts = self.starts.iter().enumerate().skip(first);
        let solvable = starts.filter(move |(_, start)| !(self.is_unsolvable)(space, start));
        solvable.map(move |(position, start)| (position, canonical(space, start)))
    }

    /// The next start that has not been given.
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
