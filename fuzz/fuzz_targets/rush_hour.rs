#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(puzzle) = text.parse::<puzzles::rush_hour::RushHour>() {
        let again: puzzles::rush_hour::RushHour = puzzle.board(puzzle.start()).parse().unwrap();
        assert_eq!(again.start(), puzzle.start());
    }
});
