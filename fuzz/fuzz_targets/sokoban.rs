#![no_main]

use search_core::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let levels = puzzles::sokoban::levels(bytes, &Default::default()).unwrap_or_default();
    for puzzle in levels.iter().flat_map(|level| level.puzzle()) {
        let again: puzzles::sokoban::Sokoban = puzzle.text(&puzzle.start()).parse().unwrap();
        assert_eq!(again.start(), puzzle.start());
        let search = Search::new(&puzzle, puzzle.start()).max_expansions(20);
        search.run(AStar::new()).path().map(|path| puzzle.lurd(path));
    }
});
