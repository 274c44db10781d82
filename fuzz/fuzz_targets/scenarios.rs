#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let map = puzzles::grid::Map::read(".#\n..".as_bytes()).unwrap();
    for scenario in map.scenarios(text).flatten() {
        assert!(map.open(scenario.start).is_ok() && map.open(scenario.goal).is_ok());
    }
});
