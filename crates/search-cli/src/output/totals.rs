//! What each engine did over all the instances, for `compare --html`.

use search_core::Stats;
use search_trace::chart::{self, Contender};

use super::counted;
use crate::answer::{Answer, Verdict};

#[derive(Default)]
pub struct Totals {
    instances: u64,
    last_title: String,
    engines: Vec<Total>,
}

#[derive(Default)]
struct Total {
    name: String,
    last_result: String,
    answered: u64,
    stats: Option<Stats>,
}

impl Totals {
    pub fn add(&mut self, title: &str, answers: &[Answer]) {
        self.instances += 1;
        self.last_title = title.into();
        self.engines.resize_with(answers.len(), Total::default);
        for (total, Answer { label, verdict, stats, .. }) in self.engines.iter_mut().zip(answers) {
            total.name = label.to_string();
            total.last_result = match verdict {
                Verdict::Solved(solution) => format!(
                    "{}, {}",
                    counted(solution.answer.into(), solution.unit),
                    solution.guarantee
                ),
                verdict => verdict.to_string(),
            };
            total.answered +=
                u64::from(matches!(verdict, Verdict::Solved(_) | Verdict::Unsolvable));
            if !matches!(verdict, Verdict::Skipped(_)) {
                let sum = total.stats.get_or_insert_default();
                sum.expanded += stats.expanded;
                sum.elapsed += stats.elapsed;
                sum.peak_bytes = sum.peak_bytes.max(stats.peak_bytes);
            }
        }
    }

    /// The page, unless no instance was compared.
    pub fn to_html(&self, puzzle: &str) -> Option<String> {
        let is_batch = self.instances > 1;
        let contender = |total: &Total| {
            let tally = (is_batch && total.stats.is_some())
                .then(|| format!("answered {} of {}", total.answered, self.instances));
            Contender::new(&total.name, tally.as_ref().unwrap_or(&total.last_result), total.stats)
        };
        let subject = if is_batch {
            format!("totals over {}", counted(self.instances, "instance"))
        } else {
            self.last_title.clone()
        };
        (self.instances > 0).then(|| {
            chart::comparison(
                &format!("{puzzle}: {subject}"),
                &self.engines.iter().map(contender).collect::<Vec<_>>(),
            )
        })
    }
}
