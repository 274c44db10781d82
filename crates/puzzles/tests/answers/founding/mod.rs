//! The three founding problems, on every engine.

mod lock;
mod sliding;
mod tree;

use search_core::compare::Comparison;
use search_core::prelude::*;

/// Checks each engine's answer. Only beam search and the engines without duplicate detection may stop early.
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
