#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(stack) = text.parse::<puzzles::pancake::Stack>() {
        assert_eq!(stack.to_string().parse(), Ok(stack));
    }
});
