//! Facts that are derived from the rules without searching.
//!
//! The analyses build on `invariants`, which finds what all the states that are reachable from a start have in common.
//! `ranking` numbers the states that obey the invariants, and `completions` lists the goal states among them.
//! `feasibility` and `parity` prove that a start cannot reach a goal. `pruning` finds sequences of moves that a search
//! can skip.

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
