//! Fills a table by searching backward from the goals, one cost at a time, on all threads.
//!
//! A move that costs 1 marks the next layer. A free move's state belongs to this layer, and the
//! thread that first reaches it expands it. Dearer moves wait in a list for their layer.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::cost::EdgeCost;
use crate::frontier::BitLayers;
use crate::path::canonical;
use crate::runtime::{Meter, Step, Team, map_on_all_threads};
use crate::space::{CostOf, Goals, Predecessors, Ranked, Successors};
use crate::stop::StopReason;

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
    let mut layers = BitLayers::new(ranks, meter)?;
    meter.refill_with(&mut costs, entries, || AtomicU8::new(FARTHEST))?;

    let mut waiting = vec![Vec::new(); FARTHEST.into()];
    waiting[0].extend(space.goals().into_iter().map(|goal| space.rank(&canonical(space, &goal))));
    for cost in 0..FARTHEST {
        layers
            .mark(&std::mem::take(&mut waiting[usize::from(cost)]))
            .map_err(|reason| meter.stop(reason))?;
        let (_, blocks) = layers.advance();
        let team = meter.team();
        let sweep =
            Sweep { space, layers: &layers, costs: &costs, ranks_per_entry, cost, team: &team };
        let tasks = map_on_all_threads(BitLayers::tasks(&blocks), |blocks| {
            sweep.expand(blocks).inspect_err(|reason| team.end(Some(reason.clone())))
        });
        team.reason().map_or(Ok(()), |reason| Err(meter.stop(reason)))?;
        for (expanded, later) in tasks.into_iter().flatten() {
            meter.add_work(expanded, 0);
            later.into_iter().try_for_each(|(cost, rank)| meter.push(&mut waiting[cost], rank))?;
        }
    }
    Ok(costs.into_iter().map(AtomicU8::into_inner).collect())
}

/// The expansion of the states at one cost.
struct Sweep<'a, A> {
    space: &'a A,
    layers: &'a BitLayers,
    costs: &'a [AtomicU8],
    ranks_per_entry: u64,
    cost: u8,
    team: &'a Team,
}

/// Ranks, each with the cost at which it was reached.
type Later = Vec<(usize, u64)>;

impl<A: Ranked + Predecessors> Sweep<'_, A>
where
    CostOf<A>: TryInto<u64>,
{
    /// Expands the layer's states in `blocks`. Returns how many, and what they lead to after the
    /// next layer.
    fn expand(&self, blocks: &[usize]) -> Result<(u64, Later), StopReason> {
        let Self { space, layers, .. } = *self;
        let (mut stack, mut next, mut later) = (Vec::new(), Vec::new(), Vec::new());
        let (mut moves, mut expanded) = (Successors::new(), 0);
        for &block in blocks {
            layers.list(block, &mut stack);
            while !stack.is_empty() {
                let batch = stack.len().min(256) as u64;
                if self.team.grant(batch) < batch {
                    return Ok((expanded, later));
                }
                for _ in 0..batch {
                    let Some(rank) = stack.pop() else { break };
                    // Every thread that writes an entry in this layer writes the same cost.
                    let entry = &self.costs[(rank / self.ranks_per_entry) as usize];
                    if entry.load(Relaxed) > self.cost {
                        entry.store(self.cost, Relaxed);
                    }
                    for (_, mut state, step) in moves.leading_to(space, &space.unrank(rank))? {
                        space.canonicalize(&mut state);
                        let rank = space.rank(&state);
                        match step.total().try_into().map_err(|_| StopReason::InvalidCost)? {
                            0 => stack.extend(layers.claim(rank)?.then_some(rank)),
                            1 => {
                                layers.prefetch(rank);
                                next.push(rank);
                            }
                            step if step < u64::from(FARTHEST - self.cost) => {
                                later.push((usize::from(self.cost) + step as usize, rank));
                            }
                            _ => {}
                        }
                    }
                }
                layers.mark(&next)?;
                next.clear();
                expanded += batch;
            }
        }
        Ok((expanded, later))
    }
}
