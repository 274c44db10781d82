//! Summarises the trials of each entrant over all instances.

use std::time::Duration;

use indexmap::IndexMap;
use search_core::Stats;
use search_core::compare::Label;

use super::{Status, Study, Trial};

/// The results of one entrant over a whole [`Study`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The entrant.
    pub label: Label,
    /// The number of instances on which the entrant ran.
    pub tried: usize,
    /// The number of instances that the entrant answered, which is `found + unsolvable`.
    pub solved: usize,
    /// The number of instances on which the entrant found a path.
    pub found: usize,
    /// The number of instances that the entrant proved to have no path.
    pub unsolvable: usize,
    /// The number of instances on which the entrant reached a limit or gave up.
    pub stopped: usize,
    /// The mean of the trials' cost ratios.
    pub cost_ratio: Option<f64>,
    /// The number of trials that have a cost ratio.
    pub cost_ratios: usize,
    /// The median of the trials' effective branching factors.
    pub branching: Option<f64>,
    /// The total counts, the total time and the highest peak memory. Stopped trials are included.
    pub stats: Stats,
    /// The sum of the trials' spreads, if every trial was timed more than once.
    pub spread: Option<Duration>,
    /// The total time spent building or loading the heuristic's tables.
    pub table_time: Duration,
    /// The size of the heuristic's tables. The peak memory in `stats` does not include it.
    pub table_bytes: usize,
    /// The reason for the first trial that stopped or was skipped. If there is no such trial, this is the guarantee for
    /// the first path.
    pub remark: String,
}

impl Summary {
    /// Returns the time of the searches and of the tables together.
    pub(super) fn total_time(&self) -> Duration {
        self.stats.elapsed + self.table_time
    }

    /// Returns the memory of the largest search and of the tables together.
    pub(super) fn total_bytes(&self) -> usize {
        self.stats.peak_bytes + self.table_bytes
    }

    /// Returns whether the entrant's tables took enough time or memory to be worth reporting.
    pub(super) fn has_tables(&self) -> bool {
        self.table_bytes > 0 || self.table_time.as_micros() >= 100
    }
}

impl Trial {
    pub(super) fn is_answered(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }

    pub(super) fn is_proven(&self) -> bool {
        self.is_optimal || self.status == Status::Unsolvable
    }

    /// Returns the puzzle's answer if there is one, and otherwise the cost.
    pub(super) fn answer(&self) -> Option<String> {
        let rounded = self.cost.map(|cost| ((cost * 1e6).round() / 1e6).to_string());
        self.answer.clone().or(self.cost_text.clone()).or(self.exact_cost.clone()).or(rounded)
    }
}

impl Study {
    /// Returns a summary of each entrant, in the order in which the entrants first ran.
    pub fn summaries(&self) -> Vec<Summary> {
        let summarise = |(label, trials): (&Label, Vec<&Trial>)| {
            let table_bytes = label.heuristic.as_ref().and_then(|name| self.table_bytes.get(name));
            summary(label, &trials, table_bytes.copied().unwrap_or(0))
        };
        self.by_entrant().into_iter().map(summarise).collect()
    }

    pub(super) fn by_entrant(&self) -> IndexMap<&Label, Vec<&Trial>> {
        let mut entrants = IndexMap::<_, Vec<_>>::new();
        self.trials.iter().for_each(|trial| entrants.entry(&trial.label).or_default().push(trial));
        entrants
    }
}

fn summary(label: &Label, trials: &[&Trial], table_bytes: usize) -> Summary {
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
    let representative =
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
            .all(|trial| trial.runs > 1)
            .then(|| trials.iter().map(|trial| trial.spread).sum()),
        table_time: trials.iter().map(|trial| trial.table_time).sum(),
        table_bytes,
        remark: representative.map_or(String::new(), |trial| match trial.status {
            Status::Solved => trial.remark.clone(),
            Status::Unsolvable => trial.status.to_string(),
            Status::Stopped if trial.cost.is_some() => {
                format!("stopped: {}; its best path is not proven optimal", trial.remark)
            }
            status => format!("{status}: {}", trial.remark),
        }),
    }
}
