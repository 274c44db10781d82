//! What every engine of `lineup!` does with awkward spaces. `search-conformance` tries each on every store.

mod adapters;
mod analyses;
mod cases;
mod checker;
mod declarations;
mod graph;
mod kernel;
mod limits;
mod patterns;
mod pausing;
mod promises;
mod random;
mod speed_paths;
mod together;

/// The engines that do not promise the cheapest path.
const INEXACT: [&str; 4] = ["dfs", "weighted-astar", "greedy", "beam"];

/// The name and the report of each engine that fits.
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
