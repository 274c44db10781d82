//! Samples the paths near the start, so that the command can choose a search algorithm and a table size.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Machine;
use crate::analysis::completions;
use crate::bits::Common;
use crate::lanes::{Lanes, Portable};
use crate::rule::{Term, variables};

/// The number of paths to sample.
const PATHS: usize = 10_000;
/// The number of moves in the walk that gives a rough branching factor.
const WALK: u32 = 50;
/// A backward search is too slow if there are more goal states than this.
const MAX_GOALS: usize = 50_000;
/// The most goal states to count one by one. A backward search is also too slow if one rule gives a state more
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
}

impl Shape {
    /// Returns whether so few paths lead to each state that IDA* is likely to be faster than A*.
    pub fn is_tree_like(self) -> bool {
        self.paths_to_a_state < 1.25
    }
}

impl Machine {
    /// Returns whether there are few goal states, and no rule gives a state many predecessors.
    pub(crate) fn suits_backward_search(&self) -> bool {
        self.goal_count().is_some()
            && self.backward.operators.iter().all(|operator| operator.ways <= FEW as u64)
    }

    /// Returns an upper bound on the number of goal states, or `None` if listing them would take a noticeable time.
    pub(crate) fn goal_count(&self) -> Option<usize> {
        *self.goal_count.get_or_init(|| {
            let combinations = |goal: &Vec<Term>| {
                let options = variables(goal)
                    .into_iter()
                    .map(|(_, holders)| self.invariants.options(goal, &holders).len());
                options.fold(1, usize::saturating_mul)
            };
            let bound = self.goals.iter().map(combinations).fold(0, usize::saturating_add);
            // The bound is far too high if the variables compete for the values of a group, so then the states are counted.
            let steps = LISTING_STEPS / self.goals.len().max(1) + 4 * self.invariants.values.len();
            let count = |count: usize, goal: &Vec<Term>| {
                Some(count + completions(&self.invariants, goal).count_within(FEW - count, steps)?)
            };
            Some(bound)
                .filter(|&bound| bound <= MAX_GOALS)
                .or_else(|| self.goals.iter().try_fold(0, count))
        })
    }

    /// Returns the mean number of moves along a short walk from `start`, without move pruning.
    pub(crate) fn rough_branching(&self, start: &[u8]) -> f64 {
        let (mut row, mut set, mut moves) = (start.to_vec(), vec![0; self.forward.words()], 0.0);
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..WALK {
            let applicable = self.forward.find(&row, &mut set);
            let operators = Vec::from_iter(
                Common::new(applicable, applicable).map(|rule| &self.forward.operators[rule]),
            );
            moves += operators.iter().map(|operator| operator.ways as f64).sum::<f64>();
            let mut next = start.to_vec();
            if let Some(operator) = random.choice(operators).filter(|operator| operator.ways > 0) {
                Portable.apply(&operator.rewrite, &row, &mut next);
                operator
                    .choose(random.u64(..operator.ways), |position, value| next[position] = value);
            }
            row = next;
        }
        moves / f64::from(WALK)
    }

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
            Shape {
                branching: (paths as f64 + unsampled) / f64::from(expanded),
                paths_to_a_state: paths as f64 / states.len() as f64,
            }
        })
    }
}
