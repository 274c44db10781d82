//! The cases of each exercise. The modules for LeetCode's problems can also solve them under mistaken rules.

mod graphs;
pub(crate) mod levels;
pub(crate) mod lock;
pub(crate) mod sliding;
pub(crate) mod tree;

use crate::case::{Case, Purpose};
use crate::exercise::Exercise;
use crate::graph::Graph;

impl Exercise {
    /// Returns the cases, which are the same in every run. A host must try them in this order, because it gives up after
    /// [`MAX_UNFINISHED`](crate::MAX_UNFINISHED) attempts that do not finish.
    pub fn cases(self) -> Vec<Case> {
        match self {
            Self::Bfs | Self::Bidirectional | Self::Astar => graphs::cases(self),
            Self::Sliding => sliding::cases(),
            Self::Lock => lock::cases(),
            Self::MinDepth => tree::cases(),
        }
    }
}

/// Makes a case from the puzzle that the student has open. Append it to the exercise's own cases.
///
/// Returns `None` if the exercise has no callbacks, or if it is bidirectional and the graph has no goal.
pub fn own_case(exercise: Exercise, mut graph: Graph) -> Option<Case> {
    if exercise == Exercise::Bidirectional {
        graph.goals = vec![*graph.goals.first()?];
    }
    if !graph.is_consistent() {
        graph.estimates.fill(0.0);
    }
    let case = exercise.has_callbacks().then(|| graphs::case(exercise, graph))?;
    Some(Case { max_recorded: 6000, ..case.with_purpose(Purpose::Own) })
}
