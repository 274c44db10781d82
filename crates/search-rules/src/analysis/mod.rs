//! Facts that are derived from the rules without searching.
//!
//! The analyses build on `invariants`, which finds what all the states that are reachable from a start have in common.
//! `slots` and `pieces` find values that move together, and their invariants. `ranking` and `piece_ranking` number the
//! states that obey the invariants, and `completions` lists the goal states among them. `feasibility` and `parity` prove
//! that a start cannot reach a goal. `pruning` finds sequences of moves that a search can skip. `symmetry` finds the
//! symmetries, with the search in `automorphisms`.

mod automorphisms;
mod completions;
mod feasibility;
mod invariants;
mod parity;
mod piece_ranking;
mod pieces;
mod pruning;
mod ranking;
mod slots;
mod symmetry;

pub(crate) use automorphisms::mix;
pub(crate) use completions::completions;
pub(crate) use feasibility::Feasibility;
pub(crate) use invariants::{Group, Invariants};
pub(crate) use piece_ranking::PieceRanking;
pub(crate) use pieces::Pieces;
pub(crate) use pruning::Pruning;
pub(crate) use ranking::{Feature, Ranking};
pub(crate) use symmetry::{MAX_SYMMETRIES, Symmetries};
