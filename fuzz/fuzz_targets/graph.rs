#![no_main]

use puzzles::graph::Graph;

mod dialect;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let formats = ["edge-list", "gephi", "networkx", "matrix", "dimacs", "matrix-market", "dot", "graphml"];
    let (format, dialect, text) = dialect::split(input, &formats);
    if let Ok(graph) = Graph::read_as(text, format, &dialect) {
        assert!(graph.nodes().take(100).all(|node| graph.node(&graph.name(node)) == Ok(node)));
        assert!(graph.length(1) > 0.0 && graph.notes().len() < 20 && !graph.summary().is_empty());
    }
});
