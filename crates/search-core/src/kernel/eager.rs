//! Expanding several nodes of a queue at once, for an algorithm that [discovers every child](super::Profile::discovers_all).
//!
//! The kernel stores the children of the next few nodes together, in loops that do nothing else. The first of those
//! nodes gives the algorithm all that are new, as a range of ids, and the rest give none. The order is the same, so no
//! path changes, and the counts are put right if a goal is among them.

use std::ops::Range;

use super::expand::LARGE;
use super::together::{by_ranks, fetching, sifting};
use super::{Context, Kernel, Mode, NodeOf, Origin, Plan};
use crate::event::Side::Forward;
use crate::runtime::Step;
use crate::space::StateSpace;
use crate::store::Id;
use crate::store::sealed::Keys;

/// A search that ends before this node is not worth setting up for.
const FIRST: Id = 16;
/// The most nodes to expand together.
const MOST: u32 = 256;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Whether states are cheap enough to copy for the loops that serve one thread.
    const IS_PLAIN: bool =
        size_of::<S::State>() <= 32 && !std::mem::needs_drop::<S::State>() && S::PACKING.is_none();

    /// Whether [`expand_eagerly`](Self::expand_eagerly) serves this node.
    #[inline(always)]
    pub(super) fn is_eager(&self, node: NodeOf<S>) -> bool {
        M::Plan::MAY_BE_EAGER && self.is_eager && node.id >= FIRST
    }

    /// Counts the expansion of a queue's node, and gives the ids of the new states, unless it must be expanded alone.
    #[inline(always)]
    pub(super) fn expand_eagerly(&mut self, node: NodeOf<S>) -> Step<Option<Range<usize>>> {
        let (Origin::Queued { followers, step }, context) = (node.origin, &mut *self.context)
        else {
            return Ok(None);
        };
        if node.id < context.stored_ahead.end {
            context.count(node)?;
            context.stored_ahead.start = node.id + 1;
            return Ok(Some(0..0));
        }
        let is_shared = self.on_all_threads.is_some_and(|(_, least)| followers >= least);
        if !(Self::IS_PLAIN || is_shared) || !context.allows_children(node, step) {
            return Ok(None);
        }
        context.count(node)?;
        self.store_ahead(node.id, followers)
    }

    #[inline(never)]
    fn store_ahead(&mut self, first: Id, followers: u32) -> Step<Option<Range<usize>>> {
        self.context.confirm_listed()?;
        let known = self.stored(Forward);
        let end = match self.on_all_threads {
            Some((store, least)) if followers >= least => store(self, first, followers)?,
            _ if const { Self::IS_PLAIN } => self.store_alone(first, followers)?,
            _ => first,
        };
        self.context.stored_ahead = first + 1..end;
        if end == first {
            // This space does not suit the loops.
            self.context.confirm_listed()?;
            (self.is_eager, self.context.meter.expanded) = (false, self.expanded() - 1);
        }
        Ok((end > first).then(|| known..self.stored(Forward)))
    }

    /// Returns the first node that it did not expand.
    #[inline(always)]
    fn store_alone(&mut self, first: Id, followers: u32) -> Step<Id> {
        let (space, store, Context { meter, tables, .. }) =
            (self.space, &self.store, &mut *self.context);
        let (registry, failure) = (&mut tables.registries[Forward], &mut tables.batch.failure);
        // Early on, work past the goal would be a noticeable share of the whole.
        let ahead = meter.allowance().min(followers.min(first / 8).min(MOST - 1).into()) as Id;
        let parents = first..first + ahead + 1;
        if !registry.is_indexed(space) {
            Ok(first)
        } else if store.is_dense()
            && let end = by_ranks(space, store, registry, parents.clone(), meter)?
            && end > first
        {
            Ok(end)
        } else if registry.slot_count(store.is_dense()) > LARGE {
            fetching(space, store, registry, parents, meter, failure)
        } else {
            sifting(space, store, registry, parents, meter, failure)
        }
    }

    /// Counts the expansions up to the one that gave the state `goal`, and takes back the successors of those after it.
    pub(super) fn settle_at(&mut self, goal: Id) {
        for node in std::mem::take(&mut self.context.stored_ahead) {
            if node <= self.registry(Forward).parent(goal) {
                self.context.meter.expanded += 1;
            } else {
                self.clear_batch();
                let later = self.collect(Forward, node).len() as u64;
                self.context.meter.generated = self.context.meter.generated.saturating_sub(later);
            }
        }
    }
}
