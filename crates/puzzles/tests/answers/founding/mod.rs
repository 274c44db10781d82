//! The three founding problems, on every engine.

mod lock;
mod sliding;
mod tree;

use search_core::compare::Comparison;
use search_core::prelude::*;

/// Checks each engine's answer. Only a beam, or one with no visited set, may give up.
fn assert_answer<S: Problem<Cost = Unit>>(comparison: Comparison<S>, expected: Option<u32>) {
    for row in comparison.rows {
        let Ok(report) = row.report else { continue };
        match report.outcome {
            Outcome::Found(path) if report.guarantee.is_optimal() => {
                assert_eq!(Some(path.cost()), expected, "{}", row.label)
            }
            Outcome::Found(path) => assert!(path.cost() >= expected.unwrap(), "{}", row.label),
            Outcome::Unreachable => assert_eq!(None, expected, "{}", row.label),
            Outcome::Stopped(_) => {
                assert!(
                    ["branch-and-bound", "iddfs", "idastar", "beam"]
                        .contains(&&*row.label.algorithm)
                )
            }
        }
    }
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(111),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_is_read_or_refused_with_a_place_inside_it(text in r#"([0-5_]{1,3}|[ ,;/\[\]="é\n-]|null){0,12}"#) {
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
