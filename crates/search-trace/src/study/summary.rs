//! One entrant over all instances.

use std::time::Duration;

use indexmap::IndexMap;
use search_core::Stats;
use search_core::compare::Label;

use super::{Status, Study, Trial};

/// What one entrant did over a whole [`Study`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The entrant.
    pub label: Label,
    /// The instances on which it ran.
    pub tried: usize,
    /// Those that it answered: `found` and `unsolvable` together.
    pub solved: usize,
    /// Those on which it found a path.
    pub found: usize,
    /// Those that it proved to have none.
    pub unsolvable: usize,
    /// Those on which it did neither.
    pub stopped: usize,
    /// The mean of its trials' cost ratios.
    pub cost_ratio: Option<f64>,
    /// How many ratios that mean rests on.
    pub cost_ratios: usize,
    /// The median of their effective branching factors.
    pub branching: Option<f64>,
    /// The total counts and time, stopped trials included, and the greatest memory.
    pub stats: Stats,
    /// The sum of the trials' spreads, if any was timed more than once.
    pub spread: Option<Duration>,
    /// The total time spent on tables.
    pub table_time: Duration,
    /// Why it first stopped or was skipped, or else its first path's guarantee.
    pub remark: String,
}

impl Trial {
    pub(super) fn is_answered(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }

    pub(super) fn is_proven(&self) -> bool {
        self.is_optimal || self.status == Status::Unsolvable
    }

    /// The puzzle's own answer, or else the cost.
    pub(super) fn answer(&self) -> Option<String> {
        let rounded = self.cost.map(|cost| ((cost * 1e6).round() / 1e6).to_string());
        self.answer.clone().or(self.cost_text.clone()).or(self.exact_cost.clone()).or(rounded)
    }
}

impl Study {
    /// A summary of each entrant, in the order in which they first ran.
    pub fn summaries(&self) -> Vec<Summary> {
        self.by_entrant().into_iter().map(|(label, trials)| summary(label, &trials)).collect()
    }

    pub(super) fn by_entrant(&self) -> IndexMap<&Label, Vec<&Trial>> {
        let mut entrants = IndexMap::<_, Vec<_>>::new();
        self.trials.iter().for_each(|trial| entrants.entry(&trial.label).or_default().push(trial));
        entrants
    }
}

fn summary(label: &Label, trials: &[&Trial]) -> Summary {
    let ratios: Vec<f64> = trials.iter().filter_map(|trial| trial.cost_ratio).collect();
    let mut factors: Vec<f64> = trials.iter().filter_map(|trial| trial.branching).collect();
    factors.sort_by(f64::total_cmp);
    let mut stats = Stats::default();
    for trial in trials {
        stats.expanded += trial.stats.expanded;
        stats.generated += trial.stats.generated;
        stats.elapsed += trial.stats.elapsed;
        stats.peak_bytes = stats.peak_bytes.max(trial.stats.peak_bytes);
    }
    let telling =
        trials.iter().min_by_key(|trial| (trial.is_answered(), trial.status != Status::Solved));
    let count = |status| trials.iter().filter(|trial| trial.status == status).count();
    let middle =
        factors.get(factors.len().saturating_sub(1) / 2).zip(factors.get(factors.len() / 2));
    Summary {
        label: label.clone(),
        tried: trials.iter().filter(|trial| trial.status != Status::Skipped).count(),
        solved: trials.iter().filter(|trial| trial.is_answered()).count(),
        found: count(Status::Solved),
        unsolvable: count(Status::Unsolvable),
        stopped: count(Status::Stopped),
        cost_ratios: ratios.len(),
        cost_ratio: (!ratios.is_empty()).then(|| ratios.iter().sum::<f64>() / ratios.len() as f64),
        branching: middle.map(|(&low, &high)| f64::midpoint(low, high)),
        stats,
        spread: trials
            .iter()
            .any(|trial| trial.runs > 1)
            .then(|| trials.iter().map(|trial| trial.spread).sum()),
        table_time: trials.iter().map(|trial| trial.table_time).sum(),
        remark: telling.map_or(String::new(), |trial| match trial.status {
            Status::Solved => trial.remark.clone(),
            Status::Unsolvable => trial.status.to_string(),
            status => format!("{status}: {}", trial.remark),
        }),
    }
}
