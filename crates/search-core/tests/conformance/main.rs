//! Tests every engine of `lineup!` on difficult spaces. The crate `search-conformance` also tests
//! each engine with every store.

mod adapters;
mod analyses;
mod batching;
mod checker;
mod contracts;
mod declarations;
mod edge_cases;
mod graph;
mod kernel;
mod limits;
mod optimisations;
mod patterns;
mod pausing;
mod perimeter;
mod random;

/// The engines that do not guarantee the cheapest path.
const INEXACT: [&str; 4] = ["dfs", "weighted-astar", "greedy", "beam"];

/// Runs every engine that supports the problem, and returns the name and the report of each.
macro_rules! reports {
    ($search:expr) => {{
        let search = $search;
        let rows = search_core::lineup!(search.space()).compare(&search).rows.into_iter();
        let reports: Vec<_> =
            rows.filter_map(|row| Some((row.label.algorithm, row.report.ok()?))).collect();
        assert!(reports.len() >= 4, "too few engines fit");
        reports
    }};
}
use reports;
