//! The planning heuristics. Each is valid for the states that can be reached from the task's start.

mod auto;
mod lmcut;
mod patterns;
mod queue;
mod relaxation;
mod relaxed_costs;

pub use auto::Auto;
pub use lmcut::LmCut;
pub use patterns::PatternDatabases;
pub use queue::DEAD_END;
pub use relaxed_costs::{Ff, HMax};
