#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = text.parse::<puzzles::sliding::Board>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
