#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for code in puzzles::lock::Code::parse_list(text, 4).into_iter().flatten().chain(text.parse()) {
        assert_eq!(code.to_string().parse(), Ok(code));
    }
    if let Ok(case) = text.parse::<puzzles::lock::TestCase>() {
        let wheels = case.target.wheels();
        assert!(case.dead_ends.iter().flatten().all(|code| code.wheels() == wheels));
    }
});
