//! What a puzzle looks like near its start, which says how best to search it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::analysis::completions;
use crate::bits::Ones;
use crate::machine::{Lanes, Machine, lanes::Portable};
use crate::puzzle::{Psvn, RuleCost};

/// The paths that are followed.
const PATHS: usize = 10_000;
/// More goals or predecessors than this would swamp a search backward.
const FEW: usize = 1000;

/// What [`Psvn::shape`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The mean number of moves from a state, after move pruning.
    pub branching: f64,
    /// The mean number of paths to a state, after move pruning. Near 1, a visited set saves little.
    pub paths_to_a_state: f64,
    /// Whether it has few goals, and no rule that gives a state many predecessors.
    pub suits_backward_search: bool,
}

impl<C: RuleCost> Psvn<C> {
    /// Follows the shortest 10,000 paths from the start. Puzzles with the same rules and invariants share the answer.
    pub fn shape(&self) -> Shape {
        self.machine.shape_from(&self.machine.row(&self.start()))
    }
}

impl Machine {
    pub(crate) fn shape_from(&self, start: &[u8]) -> Shape {
        *self.shape.get_or_init(|| {
            let (pruning, mut queue) = (self.pruning(), VecDeque::from([(start.to_vec(), 0)]));
            let (mut states, mut paths, mut expanded) =
                (FxHashSet::from_iter([self.layout.pack(start)]), 1, 0);
            while paths < PATHS
                && let Some((row, history)) = queue.pop_front()
            {
                expanded += 1;
                for block in self.forward.blocks() {
                    for bit in Ones(
                        self.forward.applicable_in(block, &row) & pruning.allowed(history, block),
                    ) {
                        let (rule, mut next) = (block * 64 + bit, row.clone());
                        Portable.apply(&self.forward.operators[rule], &row, &mut next);
                        states.insert(self.layout.pack(&next));
                        queue.push_back((next, pruning.after(history, rule)));
                        paths += 1;
                    }
                }
            }
            let mut goals = self.goals.iter().flat_map(|goal| completions(&self.invariants, goal));
            Shape {
                branching: paths as f64 / f64::from(expanded),
                paths_to_a_state: paths as f64 / states.len() as f64,
                suits_backward_search: goals.nth(FEW).is_none()
                    && self.backward.operators.iter().all(|operator| operator.ways <= FEW as u64),
            }
        })
    }
}
