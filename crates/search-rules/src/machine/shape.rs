//! Samples the paths near the start, so that the command can choose a search algorithm and a table size.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Machine;
use crate::analysis::completions;
use crate::bits::Common;
use crate::lanes::{Lanes, Portable};

/// The number of paths to sample.
const PATHS: usize = 10_000;
/// A backward search is too slow if there are more goal states than this, or if one rule gives a state more
/// predecessors than this.
const FEW: usize = 1000;
/// A backward search is also too slow if listing the goal states takes more backtracking steps than this.
const LISTING_STEPS: usize = 30_000;

/// Statistics of the space near the start, from [`Psvn::shape`](crate::Psvn::shape).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The mean number of moves from a state, after move pruning.
    pub branching: f64,
    /// The mean number of paths to a state, after move pruning. If it is near 1, a visited set saves little work.
    pub paths_to_a_state: f64,
    /// Whether there are few goal states, and no rule gives a state many predecessors.
    pub suits_backward_search: bool,
}

impl Shape {
    /// Returns whether so few paths lead to each state that IDA* is likely to be faster than A*.
    pub fn is_tree_like(self) -> bool {
        self.paths_to_a_state < 1.25
    }
}

impl Machine {
    pub(crate) fn shape_from(&self, start: &[u8]) -> Shape {
        *self.shape.get_or_init(|| {
            let (pruning, mut queue) = (self.pruning(), VecDeque::from([(start.to_vec(), 0)]));
            let (mut states, mut paths, mut expanded) =
                (FxHashSet::from_iter([self.layout.pack(start)]), 1, 0);
            let mut set = vec![0; self.forward.words()];
            let mut unsampled = 0.0;
            while paths < PATHS
                && let Some((row, history)) = queue.pop_front()
            {
                expanded += 1;
                let applicable = self.forward.find(&row, &mut set);
                let rules = Common::new(applicable, pruning.allowed(history));
                for rule in rules.chain(self.forward.with_choices(applicable)) {
                    let operator = &self.forward.operators[rule];
                    // The first outcome is always followed. The others are followed until the sample is full.
                    let sampled = operator.ways.min(PATHS.saturating_sub(paths).max(1) as u64);
                    for way in 0..sampled {
                        let mut next = row.clone();
                        Portable.apply(&operator.rewrite, &row, &mut next);
                        operator.choose(way, |position, value| next[position] = value);
                        states.insert(self.layout.pack(&next));
                        queue.push_back((next, pruning.after(history, rule)));
                        paths += 1;
                    }
                    unsampled += (operator.ways - sampled) as f64;
                }
            }
            let steps = LISTING_STEPS / self.goals.len().max(1) + 4 * start.len();
            let has_few_goals = self.goals.iter().try_fold(FEW, |left, goal| {
                Some(left - completions(&self.invariants, goal).count_within(left, steps)?)
            });
            Shape {
                branching: (paths as f64 + unsampled) / f64::from(expanded),
                paths_to_a_state: paths as f64 / states.len() as f64,
                suits_backward_search: has_few_goals.is_some()
                    && self.backward.operators.iter().all(|operator| operator.ways <= FEW as u64),
            }
        })
    }
}
