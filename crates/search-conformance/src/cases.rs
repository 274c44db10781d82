//! The test graphs.

use crate::graph::{Graph, Weight};

/// Graphs that expose common mistakes. The start is `a` and the goal is `z`. `a>b:3` is an edge of weight 3, and `a-b`
/// is an edge in each direction. The default weight is 1.
const EDGE_CASES: [&str; 10] = [
    "",
    "a-b b-c c-a",
    "a-b:6 b-z:6 a-z:10",
    "a>z:10 a>b b>z",
    "a>b b>z z>a",
    "a>b b>b:0 b>z",
    "a>b:0 b>c:0 c>a:0 c>z:0",
    "a>b a>c b>d c>d:5 d>z:9 d>z",
    "a>b:3 b>c:3 c>z:3 a>c:8 a>z:10",
    "a>b:4294967295 b>z:5 a>c c>z",
];

/// Parses a graph in the notation of [`EDGE_CASES`]. Returns `None` if `C` cannot represent one of the weights.
pub(crate) fn parse<C: Weight>(text: &str) -> Option<Graph<C>> {
    let edges = text.split_whitespace().flat_map(|edge| {
        let [from, to] = [0, 2].map(|at| u32::from(edge.as_bytes()[at] - b'a'));
        let weight = edge.get(4..).and_then(|weight| weight.parse().ok()).unwrap_or(1);
        [(from, to, weight), (to, from, weight)].into_iter().take(if &edge[1..2] == "-" {
            2
        } else {
            1
        })
    });
    Graph::new(edges, vec![0], vec![25])
}

/// Returns the edge cases, followed by random graphs with up to two starts and two goals. If `is_consistent` is true,
/// every graph has a consistent heuristic.
pub(crate) fn small<C: Weight>(is_consistent: bool) -> impl Iterator<Item = Graph<C>> {
    let mut random = fastrand::Rng::with_seed(773);
    let graphs = std::iter::repeat_with(move || {
        let [edges, starts, goals] = [random.usize(..24), random.usize(..3), random.usize(1..3)];
        // A few edges are too expensive for a bucket queue, so that the other open lists are tested too.
        let edge = |_| {
            (
                random.u32(..9),
                random.u32(..9),
                if random.u8(..12) == 0 { random.i64(2000..4000) } else { random.i64(0..6) },
            )
        };
        let edges = Vec::from_iter((0..edges).map(edge));
        let [starts, goals] =
            [starts, goals].map(|count| (0..count).map(|_| random.u32(..9)).collect());
        let (mut graph, quarters) = (Graph::new(edges, starts, goals)?, random.u32(..=4));
        graph.set_estimates(|| if is_consistent { quarters } else { random.u32(..=4) });
        Some(graph).filter(|graph| !is_consistent || search_core::Informed::is_consistent(graph))
    });
    EDGE_CASES.into_iter().filter_map(parse).chain(graphs.flatten().take(250))
}
