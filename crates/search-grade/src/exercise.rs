//! The functions that a student can write.

use serde::{Deserialize, Serialize};

/// A function to write. Unless a variant says otherwise, it returns the fewest moves, or -1 if there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exercise {
    /// Breadth-first search: `f(start, successors, is_goal)`.
    Bfs,
    /// Bidirectional breadth-first search: `f(start, goal, successors, predecessors)`.
    Bidirectional,
    /// A*: `f(start, successors, is_goal, heuristic)`. Each successor comes with a cost, and the answer is the least cost.
    Astar,
    /// LeetCode 773, the 2x3 sliding puzzle: `f(board)`.
    Sliding,
    /// LeetCode 752, Open the Lock: `f(deadends, target)`.
    Lock,
    /// LeetCode 111: `f(root)`. The answer is the number of nodes on the shortest path from the root to a leaf.
    MinDepth,
}

impl Exercise {
    /// Returns whether the function gets its moves from callbacks. Only then can its search be recorded.
    pub fn has_callbacks(self) -> bool {
        matches!(self, Self::Bfs | Self::Bidirectional | Self::Astar)
    }
}
