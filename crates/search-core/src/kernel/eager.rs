//! Expanding the nodes of a queue by their ranks, for an algorithm that [discovers every child](super::Profile::discovers_all).
//!
//! The kernel stores the children of the next few nodes together, and makes only the states that are new. The first of
//! those nodes gives the algorithm all of them, as a range of ids, and the rest give none. The order is the same, so no
//! path changes, and the counts are put right if a goal is among them.

use std::ops::Range;

use super::{Context, Kernel, Mode};
use crate::event::Side::Forward;
use crate::runtime::Step;
use crate::space::StateSpace;
use crate::stop::{Contract, StopReason};
use crate::store::Id;
use crate::store::sealed::Keys;

/// The most nodes to expand together, and the most new children of one.
const MOST: u32 = 64;
const ROOM: usize = 32;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Stores the children of the node `first`, whose expansion has been counted, and of some of its `followers`.
    /// Returns the ids of the new ones, unless the space does not give their ranks.
    #[inline(never)]
    pub(super) fn store_ahead(&mut self, first: Id, followers: u32) -> Step<Option<Range<usize>>> {
        let (space, store, Context { meter, tables, stored_ahead, .. }) =
            (self.space, &self.store, &mut *self.context);
        let registry = &mut tables.registries[Forward];
        // Early on, work past the goal would be a noticeable share of the whole.
        let ahead = meter.allowance().min(followers.min(first / 8).min(MOST - 1).into()) as Id;
        let (known, mut end, mut new) = (registry.len() as usize, first, [0; ROOM]);
        while end <= first + ahead && registry.is_indexed(space) {
            let (mut found, mut count) = (0, 0);
            let visit = |key| {
                new[found % ROOM] = key;
                (found, count) = (found + usize::from(registry.ranked.is_vacant(key)), count + 1);
            };
            if !store.successor_keys(space, &registry.states[end as usize], visit) || found >= ROOM
            {
                break;
            }
            meter.generated += count;
            for &key in &new[..found] {
                meter.require(key < registry.slot_count(true) as u64, || {
                    StopReason::BrokenContract(Contract::RankOutOfRange)
                })?;
                if registry.ranked.is_vacant(key)
                    && let Some(state) = store.state_of(space, key)
                {
                    registry.insert(
                        (space, store),
                        (key as usize, key),
                        (state, &[], end),
                        meter,
                    )?;
                }
            }
            end += 1;
        }
        *stored_ahead = first + 1..end;
        Ok((end > first).then_some(known..registry.len() as usize))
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
