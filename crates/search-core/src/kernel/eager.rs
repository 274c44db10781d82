//! Expanding several nodes of a queue at once, for an algorithm that [discovers every child](super::Profile::discovers_all).
//!
//! The kernel stores the children of the next few nodes together, in loops that do nothing else. The first of those
//! nodes gives the algorithm all that are new, as a range of ids, and the rest give none. The order is the same, so no
//! path changes, and the counts are put right if a goal is among them.

use std::ops::Range;

use super::expand::LARGE;
use super::together::{by_ranks, fetching, sifting};
use super::{Context, Kernel, Mode, Plan};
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
    /// Whether [`store_ahead`](Self::store_ahead) serves this node. States must be cheap to copy.
    #[inline(always)]
    pub(super) fn is_eager(&self, node: Id) -> bool {
        let may_be = const {
            let is_plain = size_of::<S::State>() <= 32 && !std::mem::needs_drop::<S::State>();
            is_plain && S::PACKING.is_none() && M::Plan::MAY_BE_EAGER
        };
        may_be && self.is_eager && node >= FIRST
    }

    /// Stores the children of the node `first`, whose expansion has been counted, and of some of its `followers`.
    /// Returns the ids of the new ones, unless the node has too many or the space keeps no index.
    #[inline(never)]
    pub(super) fn store_ahead(&mut self, first: Id, followers: u32) -> Step<Option<Range<usize>>> {
        self.context.confirm_listed()?;
        let (space, store, Context { meter, tables, stored_ahead, .. }) =
            (self.space, &self.store, &mut *self.context);
        let (registry, failure) = (&mut tables.registries[Forward], &mut tables.batch.failure);
        if !registry.is_indexed(space) {
            return Ok(None);
        }
        // Early on, work past the goal would be a noticeable share of the whole.
        let ahead = meter.allowance().min(followers.min(first / 8).min(MOST - 1).into()) as Id;
        let (known, parents) = (registry.len() as usize, first..first + ahead + 1);
        let is_dense = store.is_dense();
        let mut end = if is_dense {
            by_ranks(space, store, registry, parents.clone(), meter)?
        } else {
            first
        };
        if end == first {
            end = match registry.slot_count(is_dense) > LARGE {
                true => fetching(space, store, registry, parents, meter, failure)?,
                false => sifting(space, store, registry, parents, meter, failure)?,
            };
        }
        *stored_ahead = first + 1..end;
        if end == first {
            return self.context.confirm_listed().map(|()| None);
        }
        Ok(Some(known..registry.len() as usize))
    }

    /// Counts the expansions up to the one that gave the state `goal`, and takes back the successors of those after it.
    pub(super) fn settle_at(&mut self, goal: Id) -> Step {
        for node in std::mem::take(&mut self.context.stored_ahead) {
            if node <= self.registry(Forward).parent(goal) {
                self.context.meter.expand()?;
            } else {
                self.clear_batch();
                let later = self.collect(Forward, node).len() as u64;
                self.context.meter.generated = self.context.meter.generated.saturating_sub(later);
            }
        }
        Ok(())
    }
}
