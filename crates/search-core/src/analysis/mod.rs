//! Analyses of a whole space or of many paths. Each analysis is a method of [`Search`](crate::Search), and obeys the
//! limits of that search.
//!
//! | Method | Returns |
//! |---|---|
//! | [`layers`](crate::Search::layers) | the states at each depth, lazily |
//! | [`census`](crate::Search::census), [`dense_census`](crate::Search::dense_census) | the number of states at each depth |
//! | [`reachable`](crate::Search::reachable) | each state with its cost, nearest first, lazily |
//! | [`distances`](crate::Search::distances) | the cost and a path to every state, and the farthest ones |
//! | [`shortest_paths`](crate::Search::shortest_paths) | all the cheapest paths to a goal |
//! | [`simple_paths`](crate::Search::simple_paths) | the paths that repeat no state, cheapest first |

mod census;
mod dense_census;
mod distances;
mod layers;
mod path_graph;
mod reachable;
mod shortest_paths;
mod simple_paths;

pub use census::Census;
pub use distances::Distances;
pub use layers::Layers;
pub use path_graph::CountError;
pub use reachable::Reachable;
pub use shortest_paths::ShortestPaths;
pub use simple_paths::SimplePaths;
