//! Tests of the PDDL reader and of the planning heuristics.

mod published;
mod random;
mod reading;
