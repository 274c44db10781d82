#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(map) = puzzles::grid::Map::read(text) {
        assert!(map.start().into_iter().chain(map.goal()).all(|cell| map.open(cell).is_ok()));
    }
});
