//! Fills a table by searching backward from the goals, one cost at a time.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::cost::EdgeCost;
use crate::path::canonical;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, Goals, Predecessors, Ranked};
use crate::stop::StopReason;
use crate::sweep::Sweep;

/// The entry of every state that costs this much or more.
const FARTHEST: u8 = u8::MAX;

pub(super) fn costs<A>(
    space: &A,
    ranks: u64,
    ranks_per_entry: u64,
    meter: &mut Meter,
) -> Step<Vec<u8>>
where
    A: Ranked + Predecessors + Goals + Sync,
    CostOf<A>: TryInto<u64>,
{
    let (mut costs, entries) = (Vec::new(), ranks.div_ceil(ranks_per_entry) as usize);
    meter.reserve(&mut costs, entries)?;
    let mut sweep = Sweep::new(ranks, meter)?;
    meter.refill(&mut costs, entries, || AtomicU8::new(FARTHEST))?;

    // Its predecessors are then its successors, and all cost `Unit`, the one cost that is smaller than its sums.
    let is_symmetric = space.is_reversible() && size_of::<A::Cost>() < size_of::<CostOf<A>>();
    // What a move of 2 or more leads to waits here for its layer.
    let mut waiting = vec![Vec::new(); FARTHEST.into()];
    waiting[0].extend(space.goals().into_iter().map(|goal| space.rank(&canonical(space, &goal))));
    for cost in 0..FARTHEST {
        sweep
            .mark(&mut std::mem::take(&mut waiting[usize::from(cost)]))
            .map_err(|reason| meter.stop(reason))?;
        sweep.advance();
        let later = sweep.expand(meter, |rank, moves, reached| {
            // Every thread that writes an entry in this layer writes the same cost.
            let entry = &costs[(rank / ranks_per_entry) as usize];
            if entry.load(Relaxed) > cost {
                entry.store(cost, Relaxed);
            }
            if is_symmetric && space.successor_ranks(rank, |next| reached.next_layer(next)) {
                return Ok(());
            }
            for (_, mut state, step) in moves.leading_to(space, &space.unrank(rank))? {
                space.canonicalize(&mut state);
                let rank = space.rank(&state);
                match step.total().try_into().map_err(|_| StopReason::InvalidCost)? {
                    0 => reached.same_layer(rank)?,
                    1 => reached.next_layer(rank),
                    step if step < u64::from(FARTHEST - cost) => {
                        reached.later.push((cost + step as u8, rank))
                    }
                    _ => {}
                }
            }
            Ok(())
        })?;
        for (cost, rank) in later.into_iter().flatten() {
            meter.push(&mut waiting[usize::from(cost)], rank)?;
        }
    }
    Ok(costs.into_iter().map(AtomicU8::into_inner).collect())
}
