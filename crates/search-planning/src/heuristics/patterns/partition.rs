//! Saturated cost partitioning (Seipp, Keller and Helmert 2020).
//!
//! The projections take turns. Each keeps only as much of every operator's cost as its distances need, and leaves the rest
//! to the later ones. The sum of their distances is then admissible. The order matters, so one order is chosen for the
//! start, and others for states that random walks reach.

use fastrand::Rng;
use search_core::{StopReason, Successors};

use super::projection::Projection;
use super::selection::Selection;
use crate::encoding::State;
use crate::heuristics::queue::{DEAD_END, INFINITE, Queue};
use crate::task::Task;

/// The number of orders. The estimates of one abstract state in all of them fill half a cache line.
pub(super) const ORDERS: usize = 8;

/// Returns the estimates of each projection's states in each order. A table is empty if it has only zeros.
pub(super) fn partition(
    task: &Task,
    selection: &mut Selection<'_>,
) -> Result<Vec<Vec<[u32; ORDERS]>>, StopReason> {
    let Selection { projector, projections, costs, random, .. } = selection;
    let projections = Vec::from_iter(projections.values());
    let mut queue = Queue::default();
    let mut alone = Vec::new();
    for projection in &projections {
        projector.watch.step(projection.transitions())?;
        alone.push(projection.distances(costs, &mut queue, |_, _, _| {}));
    }
    let stolen = stolen_costs(&projections, &alone, costs);

    let mut tables = vec![Vec::new(); projections.len()];
    let (mut sample, mut start_estimate) = (task.start(), 0);
    for order in 0..ORDERS {
        // A projection comes early if its estimate is high, and if it takes little from the others.
        let score = |index: usize| {
            let estimate =
                f64::from(alone[index][projections[index].abstraction.state(&task.data, &sample)]);
            let noise = if order == 0 { 1.0 } else { 1.0 + random.f64() * order as f64 / 4.0 };
            (estimate / stolen[index].max(1.0) * noise, index)
        };
        let mut scores = Vec::from_iter((0..projections.len()).map(score));
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut remaining = costs.clone();
        for (_, index) in scores {
            let projection = projections[index];
            projector.watch.step(projection.transitions())?;
            let distances = projection.distances(&remaining, &mut queue, |_, _, _| {});
            subtract(projection, &distances, &mut remaining);
            // State 0 is always a dead end, and says nothing about the states that a search meets.
            if distances[1..].iter().any(|&distance| distance > 0) {
                tables[index].resize(projection.states, [0; ORDERS]);
                tables[index]
                    .iter_mut()
                    .zip(&distances)
                    .for_each(|(entry, &distance)| entry[order] = distance.min(DEAD_END));
            }
            start_estimate += if order == 0 { u64::from(distances[1]) } else { 0 };
        }
        let mean_cost = costs.iter().map(|&cost| u64::from(cost)).sum::<u64>() as f64
            / costs.len().max(1) as f64;
        let length = (2.0 * random.f64() * start_estimate as f64 / mean_cost.max(0.1)).min(500.0);
        let is_dead_end = |state: &State| {
            projections.iter().zip(&alone).any(|(projection, distances)| {
                distances[projection.abstraction.state(&task.data, state)] == INFINITE
            })
        };
        sample = random_walk(task, length as usize, &is_dead_end, random);
    }
    Ok(tables)
}

/// Takes the costs that the distances need out of the remaining costs.
fn subtract(projection: &Projection, distances: &[u32], remaining: &mut [u32]) {
    for (label, needed) in (0..).zip(projection.saturated_costs(distances)) {
        for &operator in projection.labels.get(label) {
            let cost = &mut remaining[operator as usize];
            *cost = match needed {
                Some(needed) if *cost != INFINITE => {
                    (i64::from(*cost) - needed).min(DEAD_END.into()) as u32
                }
                _ => INFINITE,
            };
        }
    }
}

/// Returns how much of the cost that each projection wants is also wanted by the others.
fn stolen_costs(projections: &[&Projection], distances: &[Vec<u32>], costs: &[u32]) -> Vec<f64> {
    let wanted = Vec::from_iter(
        projections
            .iter()
            .zip(distances)
            .map(|(projection, distances)| projection.saturated_costs(distances)),
    );
    let each_want = |index: usize| {
        let labels = (0..)
            .zip(&wanted[index])
            .filter_map(|(label, wanted)| Some((label, wanted.filter(|&wanted| wanted > 0)?)));
        labels.flat_map(move |(label, wanted)| {
            projections[index]
                .labels
                .get(label)
                .iter()
                .map(move |&operator| (operator as usize, wanted))
        })
    };
    let mut excess = Vec::from_iter(costs.iter().map(|&cost| -i64::from(cost)));
    (0..projections.len())
        .flat_map(each_want)
        .for_each(|(operator, wanted)| excess[operator] += wanted);
    let stolen = |index| {
        each_want(index).map(|(operator, wanted)| excess[operator].clamp(0, wanted) as f64).sum()
    };
    (0..projections.len()).map(stolen).collect()
}

/// Returns the end of a random walk that avoids known dead ends.
fn random_walk(
    task: &Task,
    length: usize,
    is_dead_end: &dyn Fn(&State) -> bool,
    random: &mut Rng,
) -> State {
    let (mut state, mut successors) = (task.start(), Successors::new());
    for _ in 0..length {
        let Ok(mut moves) = successors.of(task, &state) else { break };
        let choice = moves.nth(random.u32(..moves.len().max(1) as u32) as usize);
        state = choice.map(|(_, next, _)| next).filter(|next| !is_dead_end(next)).unwrap_or(state);
    }
    state
}
