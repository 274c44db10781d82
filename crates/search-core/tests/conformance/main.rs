//! One suite for every engine and store. An engine joins it by joining `lineup!`.

mod adapters;
mod analyses;
mod cases;
mod checker;
mod graph;
mod limits;
mod patterns;
mod pausing;
mod promises;
mod random;
mod speed_paths;

/// The engines that do not promise the cheapest path.
const INEXACT: [&str; 4] = ["dfs", "weighted-astar", "greedy", "beam"];

/// Every engine that fits the problem, on every store.
macro_rules! entrants {
    ($problem:expr) => {{
        let keyed = search_core::Hashed::with_hasher(ahash::RandomState::new());
        [search_core::lineup!($problem), search_core::lineup!($problem, store: keyed)]
    }};
}
use entrants;

/// The name and the report of each engine that fits, on every store.
macro_rules! reports {
    ($search:expr) => {{
        let search = $search;
        let rows = crate::entrants!(search.space())
            .into_iter()
            .flat_map(|lineup| lineup.compare(&search).rows);
        let reports: Vec<_> =
            rows.filter_map(|row| Some((row.label.algorithm, row.report.ok()?))).collect();
        assert!(reports.len() >= 6, "too few engines fit");
        reports
    }};
}
use reports;
