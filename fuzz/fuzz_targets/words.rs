#![no_main]

use puzzles::words::Words;

mod dialect;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (format, dialect, text) = dialect::split(input, &["list", "table", "hunspell", "sgb", "leetcode"]);
    if let Ok(words) = Words::read_as(text, format, &dialect) {
        assert!(words.iter().all(|word| words.word(words.spelling(word)) == Ok(word)));
        let _ = words.require_unambiguous("cat", "dog");
    }
});
