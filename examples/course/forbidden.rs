//! Shows forbidden states. The lock has one wheel, and a dead end blocks the shorter direction.

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let wheel =
        Space::named(|&digit: &u8| [("up", (digit + 1) % 10), ("down", (digit + 9) % 10)]).goal(4);
    let lock = filtered(wheel, |&digit| digit != 3);
    // If the start is a dead end, the lock cannot be opened, even though the target is one turn away.
    assert_eq!(Search::new(&lock, 3).run(Bfs::new()).outcome, Outcome::Unreachable);
    vec![Recorder::new().record(Search::new(&lock, 0), Bfs::new())]
}
