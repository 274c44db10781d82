#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(words) = puzzles::words::Words::read(text) {
        assert!(words.iter().all(|word| words.word(words.spelling(word)) == Ok(word)));
    }
});
