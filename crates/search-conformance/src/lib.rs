//! A test suite that checks that an engine follows the rules of `search-core`. Every bundled engine passes it.
//!
//! ```
//! search_conformance::check!(search_core::Dijkstra::new());
//! ```
//!
//! The suite runs the engine on small graphs that expose bugs in other libraries, and on seeded random graphs. It
//! checks the following:
//!
//! - A returned path is valid, and its cost meets the guarantee in the report.
//! - The engine reports `Unreachable` only if there is no path, and every lower bound is correct.
//! - The engine obeys each limit, and reports that limit as its reason for stopping.
//! - The engine reports a failure to list successors, a cost overflow and an invalid cost.
//! - The path and the counts do not change with the store, or with pausing, a workspace, an observer or a lineup.
//! - The counts in the report match the events that an observer receives.

#![warn(missing_debug_implementations)]

mod cases;
mod graph;
mod suite;

pub use graph::Graph;

/// Runs the whole suite on an engine. It tests unit, integer and floating-point costs, and skips any of these that the
/// engine does not support.
///
/// The engine must implement `Clone`, and is run on a [`Graph`]. If the engine needs a heuristic, it must use the
/// problem's own heuristic.
///
/// # Panics
/// Panics at the first check that fails. The message includes the graph on which the check failed.
#[macro_export]
macro_rules! check {
    ($engine:expr) => {{
        #[allow(unused_imports)]
        use $crate::probe::{Algorithm as _, Trial, Unsupported as _};
        let engine = $engine;
        let (keyed, dense) = $crate::probe::stores();
        let engines =
            (Clone::clone(&engine), Clone::clone(&engine).store(keyed), engine.store(dense));
        let ran = [
            Trial(&engines, $crate::probe::Unit).run(),
            Trial(&engines, 1_u32).run(),
            Trial(&engines, 1_f64).run(),
        ];
        assert!(
            ran.contains(&true),
            "the engine must implement `Clone` and `Engine<search_conformance::Graph<_>>`"
        );
    }};
}

/// Lets [`check!`] detect the cost types that an engine supports. This module is not a public API.
///
/// Rust prefers an inherent method to a trait method, but only if the bounds of the inherent method hold. `Trial::run`
/// therefore runs the suite for a supported cost type, and otherwise falls back to `Unsupported::run`.
#[doc(hidden)]
#[allow(missing_docs, missing_debug_implementations)]
pub mod probe {
    use std::hash::RandomState;

    pub use search_core::Unit;
    pub use search_core::kernel::Algorithm;
    use search_core::{Dense, Engine, Hashed};

    use crate::graph::{Graph, Weight};

    pub fn stores() -> (Hashed<RandomState>, Dense) {
        (Hashed::with_hasher(RandomState::new()), Dense)
    }

    pub struct Trial<'a, Engines, C>(pub &'a Engines, pub C);

    impl<
        C: Weight,
        E: Engine<Graph<C>> + Clone,
        K: Engine<Graph<C>> + Clone,
        D: Engine<Graph<C>> + Clone,
    > Trial<'_, (E, K, D), C>
    {
        pub fn run(self) -> bool {
            crate::suite::run(self.0);
            true
        }
    }

    pub trait Unsupported: Sized {
        fn run(self) -> bool {
            false
        }
    }

    impl<Engines, C> Unsupported for Trial<'_, Engines, C> {}
}
