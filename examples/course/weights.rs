//! Shows that when moves have costs, the path with the fewest moves may not be the cheapest.

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

const ROADS: [(char, char, u32); 6] =
    [('s', 't', 10), ('s', 'a', 2), ('s', 'b', 5), ('a', 'b', 1), ('b', 'c', 2), ('c', 't', 2)];

pub fn run() -> Vec<Trace> {
    let roads = |&town: &char| ROADS.into_iter().filter(move |road| road.0 == town);
    // Each road's length is also its action, so that the picture shows the length.
    let map = Space::named_weighted(|town: &char| {
        roads(town).map(|(_, to, length)| (length, to, length))
    })
    .goal('t');
    vec![
        Recorder::display().record(Search::new(&unweighted(&map), 's'), Bfs::new()),
        Recorder::display().record(Search::new(&map, 's'), Dijkstra::new()),
    ]
}
