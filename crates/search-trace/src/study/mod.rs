//! Comparisons over many instances, as tables and plots.

mod export;
mod figures;
mod page;
mod summary;
mod table;
mod verdict;

use std::time::Duration;

use search_core::compare::{Comparison, Label, Row};
use search_core::prelude::*;
use search_core::{Cost, Stats};
pub use summary::Summary;

use crate::status::Status;

/// What the entrants of a lineup did on each instance of a batch. It displays as a table with a row
/// for each entrant.
///
/// ```
/// use search_core::{lineup, prelude::*};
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
    /// Each instance on which the entrants disagree, and how.
    disagreements: Vec<(usize, String)>,
    /// What the answers are called, where they are not the costs.
    answer_name: Option<String>,
}

/// What one entrant did on one instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The instance's position in the study, from 0.
    pub instance: usize,
    /// The entrant.
    pub label: Label,
    /// How it ended.
    pub status: Status,
    /// The path's guarantee, or why there is no path.
    pub remark: String,
    /// The path's cost, if that is a number.
    pub cost: Option<f64>,
    exact_cost: Option<String>,
    /// The cost as people are to read it, if the puzzle has a form for that.
    cost_text: Option<String>,
    /// The puzzle's own answer, where that is not the cost.
    answer: Option<String>,
    /// Whether the entrant claims that no path is cheaper.
    pub is_optimal: bool,
    /// The cost over the least, where some entrant proved the least.
    pub cost_ratio: Option<f64>,
    /// The effective branching factor: that of a uniform tree as deep as the path is long, with as
    /// many states as were generated.
    pub branching: Option<f64>,
    /// The work, with the median time of the runs.
    pub stats: Stats,
    /// How many runs were timed.
    pub runs: usize,
    /// The median distance of a run's time from the median.
    pub spread: Duration,
    /// The time spent on its heuristic's tables, apart from the search.
    pub table_time: Duration,
}

impl Study {
    /// A study with no instances yet.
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
        }
    }

    /// Names a limit or a setting on the page.
    pub fn setting(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.settings.push((name.into(), value.into()));
    }

    /// Puts a sentence at the head of the page and of the Markdown, such as that some instances could not be read.
    pub fn warn(&mut self, sentence: impl Into<String>) {
        self.warnings.push(sentence.into());
    }

    /// Gives the last instance's trials the puzzle's own answers, which are called `name`. One with an answer is solved.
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

    /// Adds the comparison on one instance, and returns a trial for each of its rows.
    pub fn add<S: StateSpace>(&mut self, instance: &str, comparison: &Comparison<S>) -> &[Trial] {
        self.add_showing(instance, comparison, Cost::to_float)
    }

    /// [`add`](Self::add), for costs that are to be shown as what `number` makes of them.
    pub fn add_showing<S: StateSpace>(
        &mut self,
        instance: &str,
        comparison: &Comparison<S>,
        number: impl Fn(search_core::CostOf<S>) -> Option<f64>,
    ) -> &[Trial] {
        let first = self.trials.len();
        self.trials
            .extend(comparison.rows.iter().map(|row| trial(self.instances.len(), row, &number)));
        let disagreement =
            comparison.disagreement().map(|how| (self.instances.len(), how.to_string()));
        self.disagreements.extend(disagreement);
        self.instances.push(instance.into());
        let trials = &mut self.trials[first..];
        let least = trials
            .iter()
            .filter(|trial| trial.is_optimal)
            .filter_map(|trial| trial.cost)
            .reduce(f64::min);
        for trial in &mut *trials {
            let ratio = trial
                .cost
                .zip(least)
                .map(|(cost, least)| if cost == least { 1.0 } else { cost / least });
            trial.cost_ratio = ratio.filter(|ratio| ratio.is_finite());
        }
        trials
    }

    /// [`add`](Self::add), for costs with more digits than an `f64` has. `digits` writes a cost as a number.
    /// The tables show that number, unless `text` gives another form.
    #[doc(hidden)]
    pub fn add_exactly<S: StateSpace>(
        &mut self,
        instance: &str,
        comparison: &Comparison<S>,
        digits: impl Fn(search_core::CostOf<S>) -> String,
        text: impl Fn(search_core::CostOf<S>) -> Option<String>,
    ) -> &[Trial] {
        let first = self.trials.len();
        self.add_showing(instance, comparison, |cost| digits(cost).parse().ok());
        for (trial, row) in self.trials[first..].iter_mut().zip(&comparison.rows) {
            let cost = row.report.as_ref().ok().and_then(|report| report.cost());
            trial.exact_cost = cost.map(&digits);
            trial.cost_text = cost.and_then(&text);
        }
        &self.trials[first..]
    }

    /// Every trial, by instance and then by entrant.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The name of each instance.
    pub fn instances(&self) -> &[String] {
        &self.instances
    }
}

fn trial<S: StateSpace>(
    instance: usize,
    row: &Row<S>,
    number: impl Fn(search_core::CostOf<S>) -> Option<f64>,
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
        cost: path.and_then(|path| number(path.cost())),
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
