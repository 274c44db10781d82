//! What can be worked out from the rules, with no search.

mod completions;
mod feasibility;
mod invariants;
mod parity;
mod pruning;
mod ranking;

pub(crate) use completions::completions;
pub(crate) use feasibility::Feasibility;
pub(crate) use invariants::{Group, Invariants};
pub(crate) use pruning::Pruning;
pub(crate) use ranking::{Feature, Ranking};
