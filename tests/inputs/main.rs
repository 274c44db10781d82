//! Tests for the puzzles that are read from files. They check the answers, and the ways in which people save files.

mod graph;
mod graph_formats;
mod graph_sources;
mod grid;
mod rush_hour;
mod sokoban;
mod words;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Returns `text` with the line endings, encodings and extra white space that editors give it.
fn saved(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    [
        text.into(),
        format!("\n{text}\n\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

/// Generates text from `pieces`, which are separated by `¦`, in any order.
fn jumble(pieces: &'static str) -> impl Strategy<Value = String> {
    let piece = proptest::sample::select(pieces.split('¦').collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

#[test]
fn an_endless_line_is_refused() {
    let mut lines = search_formats::text::Lines::new(std::io::repeat(b'['), &Default::default());
    assert_eq!(lines.next().unwrap().unwrap_err().fault, puzzles::TextFault::LineTooLong);
    assert_eq!(lines.next(), None);
}

#[test]
fn nested_brackets_are_refused_at_the_third_level() {
    let error = "[".repeat(1 << 20).parse::<puzzles::tree::BinaryTree>().unwrap_err();
    assert_eq!(error.to_string(), "column 3: brackets are nested too deeply");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(111), ..seeded(3000) })]

    #[test]
    fn any_text_is_read_or_refused_with_a_position_inside_the_text(text in r#"([0-5_]{1,3}|[ ,;/\[\]="é\n-]|null){0,12}"#) {
        let places = [
            text.parse::<puzzles::sliding::Board>().err().and_then(|error| error.place),
            text.parse::<puzzles::tree::BinaryTree>().err().and_then(|error| error.place),
            puzzles::lock::Code::parse_list(&text, 2).err().and_then(|error| error.place),
        ];
        for place in places.into_iter().flatten() {
            assert!(text.lines().nth(place.line - 1).unwrap().chars().nth(place.column - 1).is_some());
        }
    }
}
