#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(depth) = puzzles::tree::minimum_depth(text) {
        assert!(depth as usize <= text.len());
    }
});
