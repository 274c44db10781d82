//! Expanding a *run* of consecutive nodes of a queue, for an algorithm that
//! [discovers every child](super::Profile::discovers_all).
//!
//! The kernel lists the children of the whole run, and stores the new ones before `expand` returns. The first node of the
//! run returns all of those children, and the others return none. States are stored in the same order as they would be
//! one by one, and the counts are corrected if a goal is among them.
//!
//! Without runs, a BFS of the whole 2x5 sliding puzzle takes 2.9 times as long.

use std::ops::Range;

use super::batch::{Batch, ListBackward};
use super::collector::{MoveBack, RejectIf, SlowPath};
use super::{Context, Kernel, Mode, NodeOf, Origin};
use crate::event::Side;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::store::{Id, Lookup, Registry, Store};

/// The most nodes in a run on one thread.
const MAX_NODES: u32 = 256;
/// In a large table, the slots of about this many edges are prefetched before any is read.
const PREFETCHED_EDGES: usize = 128;
/// The batch is emptied when it has no room for this many more edges.
const SPARE_EDGES: usize = 8;

/// The nodes that were expanded together most recently.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// The id after its last node.
    end: Id,
    /// How many of its nodes the algorithm has yet to take from the queue.
    remaining: u32,
}

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Returns the ids of the states that are new to the algorithm.
    #[inline(always)]
    pub(super) fn expand_in_run(&mut self, node: NodeOf<S>) -> Step<Range<Id>> {
        if self.last_run.remaining > 0 {
            self.last_run.remaining -= 1;
            return Ok(0..0);
        }
        if !self.context.begin_expansion(node)? {
            return Ok(0..0);
        }
        let first_new = self.registry(node.side).len();
        self.expand_run(node.side, node.id, node.followers)?;
        Ok(first_new..self.registry(node.side).len())
    }

    #[inline(never)]
    fn expand_run(&mut self, side: Side, first: Id, followers: u32) -> Step {
        self.context.tables.registries[side].forget_recent::<S>();
        let end = match self.threads {
            Some(threads) if followers >= threads.min_run => {
                (threads.expand_run)(self, first, followers)?
            }
            _ => {
                let backward = self.context.backward_lister(side);
                let Context { meter, tables, .. } = self.context;
                // A run grows with the search, so that the work past the goal is a small share of the whole.
                let followers = followers.min(first / 4).min(MAX_NODES - 1);
                let parents =
                    first..first + 1 + meter.unchecked_expansions().min(followers.into()) as u32;
                let (batch, registry) = (&mut tables.batch, &mut tables.registries[side]);
                let mut end = first;
                if self.store.is_dense() && backward.is_none() {
                    end =
                        store_by_ranks(self.space, &self.store, parents.clone(), registry, meter)?;
                }
                if end == first {
                    end = store_children(
                        (self.space, &self.store),
                        backward,
                        parents,
                        batch,
                        registry,
                        meter,
                    )?;
                }
                end
            }
        };
        self.last_run = Run { end, remaining: end - first - 1 };
        self.context.meter.expanded += u64::from(self.last_run.remaining);
        Ok(())
    }

    /// Takes back the counts of the work that came after `goal` was found, because a plain loop would not have done it.
    #[inline]
    pub(super) fn uncount_after(&mut self, goal: &NodeOf<S>) -> Step {
        let mut later_children = 0;
        if goal.origin == Origin::Discovered {
            later_children = self.context.unseen_children as u64;
        } else if goal.origin == Origin::DiscoveredInRun {
            // A run does not record where each child came among its siblings, so the last nodes are listed again.
            let (parent, generated) =
                (self.registry(goal.side).nodes.parent(goal.id), self.context.meter.generated);
            for node in (parent..self.last_run.end).rev() {
                self.list_children(goal.side, node)?;
            }
            let state = self.state(*goal);
            let siblings = self.context.tables.batch.edges();
            let position = siblings.iter().position(|edge| edge.state.as_ref() == Some(&state));
            let meter = &mut self.context.meter;
            let listed_again = std::mem::replace(&mut meter.generated, generated) - generated;
            later_children =
                listed_again.saturating_sub(position.map_or(0, |position| position as u64 + 1));
            meter.expanded =
                meter.expanded.saturating_sub(self.last_run.end.saturating_sub(parent + 1).into());
        }
        self.context.meter.generated = self.context.meter.generated.saturating_sub(later_children);
        Ok(())
    }
}

type RegistryOf<S> = Registry<<S as StateSpace>::State, CostOf<S>>;

/// Stores the new children of `parents`, and counts all of their children. Returns the first parent that it left out.
#[inline(never)]
fn store_children<S: StateSpace>(
    (space, store): (&S, &impl Store<S>),
    backward: Option<ListBackward<S>>,
    parents: Range<Id>,
    batch: &mut Batch<S::State, CostOf<S>>,
    registry: &mut RegistryOf<S>,
    meter: &mut Meter,
) -> Step<Id> {
    let prefetches = registry.needs_prefetching::<S>(store.is_dense());
    // If most children are duplicates and the table is in the cache, it is cheaper to check each child's first slot as it
    // is pushed, and to buffer only the misses. Without this, BFS on the combination lock takes 1.5 times as long.
    let has_small_states = size_of::<S::State>() <= 32 && !std::mem::needs_drop::<S::State>();
    let looks_up_on_push = has_small_states
        && !prefetches
        && !store.is_dense()
        && meter.generated > 4 * meter.expanded;
    batch.truncate(0);
    // Room for prefetching is reserved only from node 512 on, so that a small search allocates little.
    batch.reserve(SPARE_EDGES + if parents.start < 512 { 0 } else { PREFETCHED_EDGES }, meter)?;
    let max_edges =
        if looks_up_on_push { 4 } else { PREFETCHED_EDGES.min(batch.room() - SPARE_EDGES) };

    let mut next = parents.start;
    while next < parents.end {
        let (unlisted, known) = (next..parents.end, &*registry);
        let mut slow_path = SlowPath::new(meter, None);
        let (end, generated) = if let Some(predecessors) = backward {
            collect_each(unlisted, max_edges, batch, |parent, batch| {
                let (state, filter) = (known.state::<S>(parent), MoveBack::from(known, parent));
                batch.collect(parent, filter, &mut slow_path, |sink| {
                    predecessors(space, &state, sink)
                })
            })
        } else if looks_up_on_push {
            let holds = known.first_slot_test();
            collect_each(unlisted, max_edges, batch, |parent, batch| {
                let state = known.state::<S>(parent);
                let filter = RejectIf::<_, false>(|child: &S::State, _| {
                    holds(store.key(space, child), child)
                });
                batch.collect(parent, filter, &mut slow_path, |sink| space.successors(&state, sink))
            })
        } else {
            collect_each(unlisted, max_edges, batch, |parent, batch| {
                let (state, MoveBack(grandparent)) =
                    (known.state::<S>(parent), MoveBack::from(known, parent));
                // A start has no parent, so its self-loops are filtered instead.
                let back = grandparent.unwrap_or(&state);
                let filter = RejectIf::<_, true>(|child: &S::State, _| {
                    S::PACKING.is_none() && child == back
                });
                batch.collect(parent, filter, &mut slow_path, |sink| space.successors(&state, sink))
            })
        };
        let mut failure = slow_path.into_failure();
        meter.generated += generated;
        next = end;
        if prefetches && let Err(reason) = batch.compute_keys(0, space, store, registry) {
            // No filter applies to packed states, so each edge that is dropped here was counted once.
            let (at_fault, dropped) = batch.drop_unpackable::<S>();
            meter.generated -= dropped as u64;
            (next, failure) = (at_fault, Some(reason));
        }
        batch.store_new(0..batch.len(), prefetches, (space, store), registry, meter)?;
        batch.truncate(0);
        match failure {
            Some(reason) if next == parents.start || meter.is_stopped() => {
                return Err(meter.stop(reason));
            }
            // The search may end before it reaches the parent at fault. If it does not, that parent fails again.
            Some(_) => break,
            None => {}
        }
    }
    Ok(next)
}

/// Calls `collect` for each of `parents` until it fails or the batch has more than `max_edges` edges. Returns the first parent
/// that it left out, and the number of successors.
#[inline(always)]
fn collect_each<State, C>(
    parents: Range<Id>,
    max_edges: usize,
    batch: &mut Batch<State, C>,
    mut collect: impl FnMut(Id, &mut Batch<State, C>) -> Option<u64>,
) -> (Id, u64) {
    let (mut next, mut generated) = (parents.start, 0);
    while next < parents.end && batch.len() <= max_edges {
        let Some(listed) = collect(next, batch) else { break };
        generated += listed;
        next += 1;
    }
    (next, generated)
}

/// Like [`store_children`], but uses [`Ranked::successor_ranks`](crate::Ranked::successor_ranks) for as long as the space
/// provides it. Only the new states are then created. Without this, BFS on the combination lock in the dense store takes 1.8 times as long.
#[inline(never)]
fn store_by_ranks<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    parents: Range<Id>,
    registry: &mut RegistryOf<S>,
    meter: &mut Meter,
) -> Step<Id> {
    const MOST_NEW: usize = 32;
    if S::PACKING.is_some() || !registry.is_indexed(space) {
        return Ok(parents.start);
    }
    let mut new_ranks = [0; MOST_NEW];
    for parent in parents.clone() {
        let (mut new, mut listed, is_vacant) = (0, 0, registry.vacancy_test());
        let is_provided = store.successor_keys(space, &registry.state::<S>(parent), |rank| {
            listed += 1;
            if is_vacant(rank) {
                new_ranks[new % MOST_NEW] = rank;
                new += 1;
            }
        });
        drop(is_vacant);
        if !is_provided || new > MOST_NEW {
            return Ok(parent);
        }
        meter.generated += listed;
        for &rank in &new_ranks[..new] {
            meter.require(registry.has_slot(rank), || {
                StopReason::BrokenContract(Contract::RankOutOfRange)
            })?;
            if let Some(state) = store.state_of(space, rank)
                && let Lookup::Vacant(slot) = registry.find::<S>(true, rank, &state, &[])
            {
                registry.insert((space, store), (slot, rank), (state, &[], parent), meter)?;
            }
        }
    }
    Ok(parents.end)
}
