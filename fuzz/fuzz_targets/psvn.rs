#![no_main]

use search_core::{pattern::Builder, prelude::*};
use search_rules::{Psvn, Rules, TableSize, Tables};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rules) = text.parse::<Rules>() else { return };
    let start = rules.scramble(3, &mut fastrand::Rng::with_seed(1));
    // A puzzle is refused if one state would have too many successors.
    let Ok(puzzle) = Psvn::<u64>::new(&rules, &start) else { return };
    assert_eq!(puzzle.text(&puzzle.start()), start);
    let tables = Tables::new(&puzzle, TableSize::Entries(30), &Builder::new()).unwrap();
    let search = Search::new(&puzzle, puzzle.start()).max_expansions(50);
    let costs = [search.clone().run(Dijkstra::new()).cost(), search.run(IdaStar::new().heuristic(tables).in_place()).cost()];
    assert!(costs[0] == costs[1] || costs.contains(&None));
});
