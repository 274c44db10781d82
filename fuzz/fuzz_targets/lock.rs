#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for code in puzzles::lock::Code::parse_list(text, 4).into_iter().flatten().chain(text.parse()) {
        assert_eq!(code.to_string().parse(), Ok(code));
    }
});
