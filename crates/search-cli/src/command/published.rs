//! Compares answers with the optimal lengths that a scenario file lists.

use search_trace::format;

use crate::instance::{Answer, Verdict};
use crate::terminal;

/// Published lengths are rounded, some to only two decimal places.
const TOLERANCE: f64 = 0.02;

/// Counts the answers that were compared, and those that differed.
#[derive(Default)]
pub struct Tally {
    compared: u64,
    different: u64,
}

impl Tally {
    /// Compares the first of `answers` that is proven optimal or unsolvable.
    pub fn add(&mut self, published: Option<f64>, answers: &[Answer]) {
        let proven = answers.iter().find_map(|answer| match &answer.verdict {
            Verdict::Solved(solution) if solution.guarantee.is_optimal() => {
                Some(solution.cost.as_f64())
            }
            Verdict::Unsolvable => Some(f64::INFINITY),
            _ => None,
        });
        if let Some((published, proven)) = published.zip(proven) {
            self.compared += 1;
            self.different += u64::from((published - proven).abs() > TOLERANCE);
        }
    }

    pub fn report(self) {
        if self.different > 0 {
            let (different, compared) =
                (format::count(self.different), format::counted(self.compared, "length"));
            terminal::note(format!(
                "the scenario file differs from the answer in {different} of {compared}"
            ));
        }
    }
}
