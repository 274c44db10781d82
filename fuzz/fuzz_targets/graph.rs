#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(graph) = puzzles::graph::Graph::read(text) {
        assert!(graph.nodes().take(100).all(|node| graph.node(&graph.name(node)) == Ok(node)));
    }
});
