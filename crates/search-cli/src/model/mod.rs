//! Connects a user's problem, whose types are known, to the commands, which do not know them.
//!
//! [`instance!`](crate::instance!) detects the traits that the problem implements, and returns a [`Model`]. The model is
//! a builder around an `ErasedModel`, which implements the traits that the commands call.

// Each module imports only the modules that are below it in this list:
//
// probe         The `instance!` macro, which detects the traits of a problem.
// builder       `Model` and its public methods.
// jobs          The work of `solve`, `compare`, `explore`, `check` and `generate`.
// inspect       The work of `list`, `trace` and the playground.
// listing       Writes an instance out as a graph, for a student's own search.
// exact         Answers a batch from one backward search.
// methods       Chooses an algorithm, a heuristic and a store, and runs one search.
// plan          Runs the stages of a plan in turn.
// verdict       Converts a search's report to text and numbers.
// erased        `ErasedModel`, which holds everything that the builder collects.
// capabilities  The operations that need the problem's own types.
// mistakes      The classic wrong algorithms, for teaching.
// heuristics    Named heuristics and their tables.
// style         How states, moves and costs are written and drawn.
// engines       Lists of engines whose problem type is hidden.
// watcher       The observer of every search.
// any           States, actions and problems whose types are hidden.
// bounds        The trait bounds that a problem must meet.
// panics        Runs user code that may panic.

mod any;
mod bounds;
mod builder;
mod capabilities;
mod engines;
mod erased;
mod exact;
mod heuristics;
mod inspect;
#[cfg(not(target_family = "wasm"))]
mod jobs;
mod listing;
mod methods;
mod mistakes;
mod panics;
mod plan;
#[allow(missing_docs, missing_debug_implementations)]
pub mod probe;
mod style;
mod verdict;
mod watcher;

pub use builder::{Hint, Model};
pub use heuristics::in_place;
