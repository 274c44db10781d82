//! Tests that an engine keeps the promises of `search-core`. Every bundled engine passes it.
//!
//! ```
//! search_conformance::check!(search_core::Dijkstra::new());
//! ```
//!
//! On small graphs that trip other libraries, and on seeded random ones, it checks that:
//!
//! - a path is real and is worth what the report says, `Unreachable` is true, and a lower bound holds;
//! - each limit is obeyed and named, and so is a failed successor, an overflow or an invalid cost;
//! - no store, pause, workspace, observer or lineup changes a path or a count;
//! - the counts are those of the events.

#![warn(missing_debug_implementations)]

mod cases;
mod graph;
mod suite;

pub use graph::Graph;

/// Runs the whole suite on an engine, with whichever of unit, whole-number and float costs it takes.
///
/// The engine must be `Clone`, and must use the problem's own heuristic if it uses one. Its problem is a [`Graph`].
///
/// # Panics
/// At the first promise that is broken, with the graph that shows it.
#[macro_export]
macro_rules! check {
    ($engine:expr) => {{
        #[allow(unused_imports)]
        use $crate::probe::{Algorithm as _, Skips as _, Trial};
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
            "it is not an `Engine` for `search_conformance::Graph`, or is not `Clone`"
        );
    }};
}

/// How [`check!`] finds the costs that an engine takes: an inherent method whose bounds hold is preferred
/// to a trait's. Not a public API.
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

    pub trait Skips: Sized {
        fn run(self) -> bool {
            false
        }
    }

    impl<Engines, C> Skips for Trial<'_, Engines, C> {}
}
