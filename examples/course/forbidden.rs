//! Forbidden states: a lock of one wheel, with a dead end on the short way round.

use search_core::filtered;
use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let wheel =
        Space::named(|&digit: &u8| [("up", (digit + 1) % 10), ("down", (digit + 9) % 10)]).goal(4);
    let lock = filtered(wheel, |&digit| digit != 3);
    // A dead start opens nothing, though the target is one turn away.
    assert_eq!(Search::new(&lock, 3).run(Bfs::new()).outcome, Outcome::Unreachable);
    vec![Recorder::new().record(Search::new(&lock, 0), Bfs::new())]
}
