//! Fills a table by searching backward from the goals, one cost at a time.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Numbering;
use crate::cost::EdgeCost;
use crate::hints;
use crate::path::canonical;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, Goals, Predecessors, Ranked, Successors};
use crate::stop::StopReason;
use crate::sweep::{BATCH, OUT_OF_RANGE, Reached, Sweep};

/// The entry of every state that costs this much or more.
const FARTHEST: u8 = u8::MAX;

/// Builds the table of an abstraction by searching its ranks.
pub(super) fn by_ranks<A>(space: &A, ranks_per_entry: u64, meter: &mut Meter) -> Step<Vec<u8>>
where
    A: Ranked + Predecessors + Goals + Sync,
    CostOf<A>: TryInto<u64>,
{
    // In a reversible space with unit costs, the predecessors are the successors. `Unit` is the only cost type that is
    // smaller than its total.
    let is_symmetric = space.is_reversible() && size_of::<A::Cost>() < size_of::<CostOf<A>>();
    let goals = space.goals().into_iter().map(|goal| space.rank(&canonical(space, &goal)));
    let sizes = (space.rank_count(), space.rank_count().div_ceil(ranks_per_entry));
    let goals = meter.collect(goals)?;
    fill(sizes, goals, meter, &|ranks, cost, entries, reached| {
        let mut moves = Successors::new();
        for (&rank, entry) in ranks.iter().zip(entries) {
            *entry = rank / ranks_per_entry;
            if is_symmetric && space.successor_ranks(rank, |next| reached.next_layer(next)) {
                continue;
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
        }
        Ok(())
    })
}

/// Builds the table of an abstraction by searching a [`Numbering`] of its states.
pub(super) fn by_numbers(
    numbering: &impl Numbering,
    entries: u64,
    meter: &mut Meter,
) -> Step<Vec<u8>> {
    meter.charge(numbering.heap_bytes())?;
    fill((numbering.count(), entries), numbering.goals(), meter, &|numbers, _, entries, reached| {
        for (&number, entry) in numbers.iter().zip(entries) {
            *entry = numbering.entry(number);
            numbering.predecessors(number, |previous| reached.next_layer(previous));
        }
        Ok(())
    })
}

/// Writes the entries of some states that have the same cost, and reports their predecessors.
type Expand<'a> =
    dyn Fn(&[u64], u8, &mut [u64], &mut Reached<'_>) -> Result<(), StopReason> + Sync + 'a;

#[inline]
fn fill(
    (states, entries): (u64, u64),
    goals: Vec<u64>,
    meter: &mut Meter,
    expand: &Expand<'_>,
) -> Step<Vec<u8>> {
    let mut costs = Vec::new();
    meter.reserve(&mut costs, entries as usize)?;
    let mut sweep = Sweep::new(states, meter)?;
    meter.refill(&mut costs, entries as usize, || AtomicU8::new(FARTHEST))?;

    // A state that is reached by a move of cost 2 or more waits here until the search gets to its cost.
    let mut waiting = vec![Vec::new(); FARTHEST.into()];
    waiting[0] = goals;
    for cost in 0..FARTHEST {
        sweep
            .mark(&mut std::mem::take(&mut waiting[usize::from(cost)]))
            .map_err(|reason| meter.stop(reason))?;
        sweep.advance();
        let later = sweep.expand(meter, &|states, reached| {
            let entries = &mut [0; BATCH][..states.len()];
            expand(states, cost, entries, reached)?;
            entries.iter().for_each(|&entry| hints::prefetch(&costs, entry as usize));
            for &entry in &*entries {
                // Every thread that writes an entry in this layer writes the same cost.
                let entry = costs.get(entry as usize).ok_or(OUT_OF_RANGE)?;
                entry.store(entry.load(Relaxed).min(cost), Relaxed);
            }
            Ok(())
        })?;
        for (cost, rank) in later.into_iter().flatten() {
            meter.push(&mut waiting[usize::from(cost)], rank)?;
        }
    }
    Ok(costs.into_iter().map(AtomicU8::into_inner).collect())
}
