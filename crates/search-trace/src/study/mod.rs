//! Collects comparisons over many instances, and presents them as tables and plots.

mod export;
mod figures;
mod page;
mod summary;
mod table;
mod verdict;

use std::collections::HashMap;
use std::time::Duration;

use search_core::compare::{Comparison, Label, Row};
use search_core::prelude::*;
use search_core::{Cost, Stats};
pub use summary::Summary;

use crate::status::Status;

/// The results of every entrant of a lineup on every instance of a batch. An *entrant* is an algorithm with its
/// heuristic and store.
///
/// `Display` writes a table with one row for each entrant.
///
/// ```
/// use search_core::prelude::*;
/// use search_trace::Study;
///
/// let mut study = Study::new("Reach a number");
/// for target in [10, 30, 100] {
///     let moves = move |&n: &u32| [n + 1, n * 2].into_iter().filter(move |&next| next <= target);
///     let space = Space::new(moves).goal(target);
///     let lineup = lineup!(&space).repeat(1..=9);
///     study.add(&target.to_string(), &lineup.compare(&Search::new(&space, 1)));
/// }
/// assert_eq!(study.summaries()[0].solved, 3);
/// println!("{study}");
/// let (csv, markdown, page) = (study.to_csv(), study.to_markdown(), study.to_html());
/// # assert!(csv.contains("100,bfs,") && markdown.contains("needs a heuristic") && page.contains("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    title: String,
    instances: Vec<String>,
    trials: Vec<Trial>,
    settings: Vec<(String, String)>,
    warnings: Vec<String>,
    /// The index of each instance on which the entrants disagree, with a description of the disagreement.
    disagreements: Vec<(usize, String)>,
    /// The name of the puzzle's answer, such as "depth", if the answer is not the cost.
    answer_name: Option<String>,
    /// The size of the largest tables that each named heuristic has used.
    table_bytes: HashMap<String, usize>,
}

/// The result of one entrant on one instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The instance's position in the study, from 0.
    pub instance: usize,
    /// The entrant.
    pub label: Label,
    /// How the search ended.
    pub status: Status,
    /// The guarantee for the path, or the reason why there is no path.
    pub remark: String,
    /// The cost of the path, if the cost is a single number. For a stopped search, this is the cost of the best
    /// path that it had found, if any.
    pub cost: Option<f64>,
    /// The exact digits of the cost, which `cost` may have rounded.
    exact_cost: Option<String>,
    /// The cost in the puzzle's own format, if the puzzle has such a format.
    cost_text: Option<String>,
    /// The puzzle's answer, if the answer is not the cost.
    answer: Option<String>,
    /// Whether the entrant claims that no path is cheaper.
    pub is_optimal: bool,
    /// The cost divided by the optimal cost, if some entrant proved the optimal cost.
    pub cost_ratio: Option<f64>,
    /// The effective branching factor. A uniform tree with this branching factor, as deep as the path is long, has as
    /// many states as the search generated.
    pub branching: Option<f64>,
    /// The statistics of the search. The time is the median over all runs.
    pub stats: Stats,
    /// The number of runs that were timed.
    pub runs: usize,
    /// The median absolute deviation of the runs' times.
    pub spread: Duration,
    /// The time spent building or loading the heuristic's tables. The search time does not include it.
    pub table_time: Duration,
}

impl Study {
    /// Creates an empty study.
    pub fn new(title: impl Into<String>) -> Self {
        let (instances, trials, settings, warnings, disagreements, answer_name) =
            Default::default();
        Self {
            title: title.into(),
            instances,
            trials,
            settings,
            warnings,
            disagreements,
            answer_name,
            table_bytes: HashMap::new(),
        }
    }

    /// Adds a limit or a setting to the list on the page.
    pub fn setting(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.settings.push((name.into(), value.into()));
    }

    /// Records the size of the tables of the heuristic with this name. Every entrant that uses the heuristic is charged
    /// for that memory. If the size differs between instances, the study keeps the largest.
    pub fn table_bytes(&mut self, heuristic: &str, bytes: usize) {
        let largest = self.table_bytes.entry(heuristic.into()).or_default();
        *largest = bytes.max(*largest);
    }

    /// Adds a warning at the top of the page and of the Markdown, for example that some instances could not be read.
    pub fn warn(&mut self, sentence: impl Into<String>) {
        self.warnings.push(sentence.into());
    }

    /// Sets the puzzle's answer for each trial of the last instance. `name` is what the answer is called. A trial that
    /// has an answer counts as solved.
    #[doc(hidden)]
    pub fn answer_last(
        &mut self,
        name: &str,
        answers: impl DoubleEndedIterator<Item = Option<String>>,
    ) {
        self.answer_name = Some(name.into());
        for (trial, answer) in self.trials.iter_mut().rev().zip(answers.rev()) {
            if answer.is_some() && trial.status == Status::Unsolvable {
                (trial.status, trial.remark) = (Status::Solved, Guarantee::Optimal.to_string());
                (trial.is_optimal, trial.cost) = (true, Some(0.0));
            }
            trial.answer = answer;
        }
    }

    /// Adds the comparison for one instance, and returns one trial for each row of the comparison.
    pub fn add<S: StateSpace>(&mut self, instance: &str, comparison: &Comparison<S>) -> &[Trial] {
        self.add_showing(instance, comparison, Cost::to_float)
    }

    /// Adds a comparison like [`add`](Self::add), and converts each cost with `to_number`.
    pub fn add_showing<S: StateSpace>(
        &mut self,
        instance: &str,
        comparison: &Comparison<S>,
        to_number: impl Fn(CostOf<S>) -> Option<f64>,
    ) -> &[Trial] {
        let first = self.trials.len();
        self.trials
            .extend(comparison.rows.iter().map(|row| trial(self.instances.len(), row, &to_number)));
        let disagreement = comparison
            .disagreement()
            .map(|description| (self.instances.len(), description.to_string()));
        self.disagreements.extend(disagreement);
        self.instances.push(instance.into());
        let trials = &mut self.trials[first..];
        let optimal = trials
            .iter()
            .filter(|trial| trial.is_optimal)
            .filter_map(|trial| trial.cost)
            .reduce(f64::min);
        for trial in &mut *trials {
            let ratio = trial
                .cost
                .zip(optimal)
                .map(|(cost, optimal)| if cost == optimal { 1.0 } else { cost / optimal });
            trial.cost_ratio = ratio.filter(|ratio| ratio.is_finite());
        }
        trials
    }

    /// Adds a comparison like [`add`](Self::add), for costs that have more digits than an `f64` can hold.
    ///
    /// `to_number` approximates a cost for ratios and sorting. `digits` writes the exact number. Tables show that
    /// number, unless `text` returns another form.
    #[doc(hidden)]
    pub fn add_exactly<S: StateSpace>(
        &mut self,
        instance: &str,
        comparison: &Comparison<S>,
        to_number: impl Fn(CostOf<S>) -> Option<f64>,
        digits: impl Fn(CostOf<S>) -> String,
        text: impl Fn(CostOf<S>) -> Option<String>,
    ) -> &[Trial] {
        let first = self.trials.len();
        self.add_showing(instance, comparison, to_number);
        for (trial, row) in self.trials[first..].iter_mut().zip(&comparison.rows) {
            let cost = row.best_path().map(|path| path.cost());
            trial.exact_cost = cost.map(&digits);
            trial.cost_text = cost.and_then(&text);
        }
        &self.trials[first..]
    }

    /// Returns every trial, ordered by instance and then by entrant.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// Returns the name of each instance.
    pub fn instances(&self) -> &[String] {
        &self.instances
    }
}

fn trial<S: StateSpace>(
    instance: usize,
    row: &Row<S>,
    to_number: impl Fn(CostOf<S>) -> Option<f64>,
) -> Trial {
    let report = row.report.as_ref();
    let (status, remark) = match report.map(|report| (&report.outcome, report.guarantee)) {
        Ok((Outcome::Found(_), guarantee)) => (Status::Solved, guarantee.to_string()),
        Ok((Outcome::Unreachable, _)) => (Status::Unsolvable, "proven".into()),
        Ok((Outcome::Stopped(reason), _)) => (Status::Stopped, reason.to_string()),
        Err(missing) => (Status::Skipped, missing.to_string()),
    };
    let (path, stats) = report.map(|report| (report.path(), report.stats)).unwrap_or_default();
    Trial {
        instance,
        label: row.label.clone(),
        status,
        remark,
        cost: row.best_path().and_then(|path| to_number(path.cost())),
        exact_cost: None,
        cost_text: None,
        answer: None,
        is_optimal: path.is_some() && report.is_ok_and(|report| report.guarantee.is_optimal()),
        cost_ratio: None,
        branching: path
            .and_then(|path| branching(stats.generated as f64, path.actions().len() as f64)),
        stats,
        runs: row.runs,
        spread: row.spread,
        table_time: row.table_time,
    }
}

/// Solves `states` = *b* + *b*² + … + *b*^`depth` by bisection.
fn branching(states: f64, depth: f64) -> Option<f64> {
    let (mut low, mut high) = (1.0, states.powf(depth.recip()).max(1.0));
    for _ in 0..40 {
        let middle: f64 = f64::midpoint(low, high);
        let tree = middle * (middle.powf(depth) - 1.0) / (middle - 1.0);
        if tree < states { low = middle } else { high = middle }
    }
    (depth > 0.0).then_some((high * 1e6).round() / 1e6)
}
