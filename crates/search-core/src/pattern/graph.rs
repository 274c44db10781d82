//! Computes the cost to the goal in a space that has neither ranks nor predecessors. It lists every move that can be
//! reached from the starts, and then searches that list backward.

use crate::cost::EdgeCost;
use crate::hints;
use crate::runtime::{Meter, Step, bytes_of};
use crate::space::{CostOf, Problem, Successors};
use crate::stop::StopReason;
use crate::store::sealed::Keys;
use crate::store::{Hashed, Id, Lookup, NO_PARENT, Registry};

/// The cost of every state that costs this much or more, or reaches no goal.
pub(super) const FARTHEST: u16 = u16::MAX;

/// Each state's moves, as the other end and the cost.
#[derive(Default)]
struct Graph {
    /// For each state, the index at which its moves end.
    ends: Vec<u32>,
    others: Vec<Id>,
    costs: Vec<u16>,
}

/// Returns the states that `starts` lead to, and the cost from each to a goal.
pub(super) fn costs<A: Problem>(
    space: &A,
    starts: &[A::State],
    meter: &mut Meter,
) -> Step<(Vec<A::State>, Vec<u16>)>
where
    CostOf<A>: TryInto<u64>,
{
    let (states, forward) = explore(space, starts, meter)?;
    let goals =
        (0..).zip(&states).filter(|(_, state)| space.is_goal(state)).map(|(id, _)| id).collect();
    Ok((states, forward.reversed(meter)?.distances(goals, meter)?))
}

pub(super) fn shortened(cost: impl EdgeCost<Total: TryInto<u64>>) -> Result<u16, StopReason> {
    let cost = cost.total().try_into().map_err(|_| StopReason::InvalidCost)?;
    Ok(cost.try_into().unwrap_or(FARTHEST))
}

fn explore<A: Problem>(
    space: &A,
    starts: &[A::State],
    meter: &mut Meter,
) -> Step<(Vec<A::State>, Graph)>
where
    CostOf<A>: TryInto<u64>,
{
    const AHEAD: usize = 8;
    let (store, mut seen) = (Hashed::new(), Registry::<_, u32>::default());
    let (mut graph, mut moves) = (Graph::default(), Successors::new());
    let mut found =
        Vec::from_iter(starts.iter().map(|start| (store.key(space, start), start.clone())));
    let mut are_starts = true;
    loop {
        for (key, state) in found.drain(..) {
            let id = match seen.find::<A>(false, key, &state, &[]) {
                Lookup::Known(id) => id,
                Lookup::Vacant(slot) => {
                    seen.insert((space, &store), (slot, key), (state, &[], NO_PARENT), meter)?
                }
            };
            if !are_starts {
                meter.push(&mut graph.others, id)?;
            }
        }
        are_starts = false;
        if graph.ends.len() == seen.states.len() {
            return Ok((seen.states, graph));
        }
        // The moves of a few states are listed together, so that their look-ups overlap.
        let prefetch = seen.prefetcher(false);
        for state in seen.states[graph.ends.len()..].iter().take(AHEAD) {
            meter.expand()?;
            for (_, next, cost) in
                moves.of(space, state).map_err(|error| meter.stop(error.into()))?
            {
                let (key, cost) = (
                    store.key(space, &next),
                    shortened(cost).map_err(|reason| meter.stop(reason))?,
                );
                prefetch(key);
                found.push((key, next));
                meter.push(&mut graph.costs, cost)?;
            }
            meter.require(graph.costs.len() < u32::MAX as usize, || StopReason::TooManyStates)?;
            meter.push(&mut graph.ends, graph.costs.len() as u32)?;
        }
    }
}

impl Graph {
    fn moves(&self, id: usize) -> impl Iterator<Item = (Id, u16)> {
        let moves = id.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
            ..self.ends[id] as usize;
        self.others[moves.clone()].iter().copied().zip(self.costs[moves].iter().copied())
    }

    /// Reverses every move, using a counting sort.
    fn reversed(self, meter: &mut Meter) -> Step<Self> {
        let mut back = Self::default();
        meter.refill(&mut back.ends, self.ends.len(), || 0)?;
        meter.refill(&mut back.others, self.others.len(), || 0)?;
        meter.refill(&mut back.costs, self.costs.len(), || 0)?;
        self.others.iter().for_each(|&to| back.ends[to as usize] += 1);
        back.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        for from in 0..self.ends.len() {
            meter.tick(from)?;
            for (to, cost) in self.moves(from) {
                let end = &mut back.ends[to as usize];
                (back.others[*end as usize], back.costs[*end as usize]) = (from as Id, cost);
                *end += 1;
            }
        }
        meter.release(bytes_of(&self.ends) + bytes_of(&self.others) + bytes_of(&self.costs));
        Ok(back)
    }

    /// Returns the least cost from any of `sources` to each state, with a bucket for each cost (Dial 1969).
    fn distances(&self, sources: Vec<Id>, meter: &mut Meter) -> Step<Vec<u16>> {
        let mut least = Vec::new();
        meter.refill(&mut least, self.ends.len(), || FARTHEST)?;
        sources.iter().for_each(|&id| least[id as usize] = 0);
        let (mut buckets, mut cost) = (vec![sources], 0);
        while let Some(bucket) = buckets.get_mut(usize::from(cost)) {
            let Some(id) = bucket.pop() else {
                cost += 1;
                continue;
            };
            meter.tick(id as usize)?;
            if let Some(&next) = bucket.last() {
                hints::prefetch(&self.others, self.ends[next as usize] as usize);
            }
            for (to, step) in self.moves(id as usize) {
                let sum = u16::saturating_add(cost, step);
                if sum < least[to as usize] {
                    least[to as usize] = sum;
                    buckets.resize(buckets.len().max(usize::from(sum) + 1), Vec::new());
                    meter.push(&mut buckets[usize::from(sum)], to)?;
                }
            }
        }
        Ok(least)
    }
}
