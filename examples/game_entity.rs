//! A game character that owns a paused A* search. In each frame, the character advances the search
//! by 500 expansions, and follows the best path found so far.

use std::sync::Arc;

use search_core::Paused;
use search_core::prelude::*;

type Cell = (i32, i32);

/// An open field with a long wall between the start and the exit.
struct Level {
    exit: Cell,
}

impl StateSpace for Level {
    type State = Cell;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, &(x, y): &Cell, out: &mut impl Sink<Self>) {
        for (x, y) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            if x != 30 || y.abs() > 40 {
                out.push((), (x, y), Unit);
            }
        }
    }
}

impl Problem for Level {
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.exit
    }
}

impl Informed for Level {
    fn estimate(&self, &(x, y): &Cell) -> u32 {
        x.abs_diff(self.exit.0) + y.abs_diff(self.exit.1)
    }
}

struct Scout {
    plan: Paused<Arc<Level>, AStar>,
    /// The cells that the character has walked through. It retraces them when the plan changes.
    trail: Vec<Cell>,
}

impl Scout {
    fn frame(&mut self) {
        self.plan.step(500);
        let Some(path) = self.plan.best_path() else { return };
        if path.states().starts_with(&self.trail) {
            self.trail.extend(path.states().get(self.trail.len()));
        } else {
            self.trail.pop();
        }
    }
}

fn main() {
    let level = Arc::new(Level { exit: (60, 0) });
    let plan = Search::new(Arc::clone(&level), (0, 0)).paused(AStar::new());
    let mut scout = Scout { plan, trail: vec![(0, 0)] };
    while scout.trail.last() != Some(&level.exit) {
        scout.frame();
    }
    println!("arrived in {} steps", scout.trail.len() - 1);
    assert_eq!(scout.trail.len() - 1, 60 + 2 * 41);
}
