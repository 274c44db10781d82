//! Breadth-first search on numbered states, which all of the puzzles here share.

use search_core::prelude::*;

/// Lists the successors of a state.
pub(crate) type Moves<'a> = &'a dyn Fn(u32) -> Vec<u32>;

/// The levels of a search, up to the level of its goal.
pub(crate) struct Levels {
    /// The number of states on each level.
    pub sizes: Vec<usize>,
    /// The fewest moves to the goal, or `None` if it cannot be reached.
    pub answer: Option<f64>,
}

pub(crate) fn levels(start: u32, goal: u32, moves: Moves<'_>) -> Levels {
    let (mut sizes, mut is_found) = (Vec::new(), false);
    visit_levels(start, moves, &mut |level| {
        sizes.push(level.len());
        is_found = level.contains(&goal);
        !is_found
    });
    Levels { answer: is_found.then_some(sizes.len() as f64 - 1.0), sizes }
}

/// Returns the states on each level.
pub(crate) fn each_level(start: u32, moves: Moves<'_>) -> Vec<Vec<u32>> {
    let mut levels = Vec::new();
    visit_levels(start, moves, &mut |level| {
        levels.push(level);
        true
    });
    levels
}

/// Passes each level to `visit`, until it returns `false`.
fn visit_levels(start: u32, moves: Moves<'_>, visit: &mut dyn FnMut(Vec<u32>) -> bool) {
    let space = Space::new(|&state: &u32| moves(state));
    Search::new(&space, start)
        .layers()
        .all(|level| visit(level.expect("the search has no limits")));
}
