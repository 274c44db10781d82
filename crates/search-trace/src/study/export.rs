//! Writes the trials of a study as JSON Lines or CSV. `docs/comparing.md` describes the fields.

use serde::{Serialize, Serializer};

use super::{Status, Study, Trial};
use crate::render::escape;
use crate::render::json::{Exact, push_line};

/// The exported fields of one trial. `N` is the type in which the format holds a cost or an answer.
#[derive(Serialize)]
struct Row<N> {
    instance: String,
    algorithm: String,
    heuristic: Option<String>,
    store: Option<String>,
    status: &'static str,
    cost: Option<N>,
    optimal: bool,
    cost_ratio: Option<f64>,
    expanded: u64,
    generated: u64,
    branching: Option<f64>,
    peak_bytes: usize,
    seconds: f64,
    spread_seconds: f64,
    runs: usize,
    table_seconds: f64,
    guarantee: Option<String>,
    reason: Option<String>,
    /// This field is present only if the puzzle's answer differs from the cost. It is null in a trial with no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Option<N>>,
}

/// A cost or an answer.
#[derive(Serialize)]
#[serde(untagged)]
enum Number<'a> {
    Integer(u64),
    Float(f64),
    Exact(Exact<'a>),
}

impl Number<'_> {
    /// Returns a whole number as an integer, so that a cost of 3 is not written as `3.0`.
    fn from_float(value: f64) -> Self {
        let is_integer = value.fract() == 0.0 && value < 9e15;
        if is_integer { Self::Integer(value as u64) } else { Self::Float(value) }
    }
}

/// A number as a cell of a CSV file.
struct CsvNumber<'a>(Number<'a>);

impl Serialize for CsvNumber<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Number::Exact(exact) if exact.is_number() => serializer.serialize_str(exact.0),
            Number::Exact(Exact(text)) => serializer.serialize_str(&escape::spreadsheet(text)),
            number => number.serialize(serializer),
        }
    }
}

impl Study {
    /// Returns JSON Lines, with one object for each trial.
    pub fn to_json_lines(&self) -> String {
        let mut lines = String::new();
        for trial in &self.trials {
            push_line(&mut lines, &self.row(trial, str::to_owned, |number| number));
        }
        lines
    }

    /// Returns CSV, with a header and one row for each trial.
    ///
    /// If a spreadsheet would read some text as a formula, an apostrophe is written before that text.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for trial in &self.trials {
            let row = self.row(trial, escape::spreadsheet, CsvNumber);
            writer.serialize(row).expect("all rows have the same fields");
        }
        let bytes = writer.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("every cell is UTF-8")
    }

    /// Builds the row of a trial. `text` and `number` convert the fields for the output format.
    fn row<'a, N>(
        &self,
        trial: &'a Trial,
        text: fn(&str) -> String,
        number: fn(Number<'a>) -> N,
    ) -> Row<N> {
        let Trial { label, stats, .. } = trial;
        let exact = |digits: &'a Option<String>| digits.as_deref().map(Exact).map(Number::Exact);
        Row {
            instance: text(&self.instances[trial.instance]),
            algorithm: text(&label.algorithm),
            heuristic: label.heuristic.as_deref().map(text),
            store: label.store.as_deref().map(text),
            status: trial.status.name(),
            cost: exact(&trial.exact_cost).or(trial.cost.map(Number::from_float)).map(number),
            optimal: trial.is_optimal,
            cost_ratio: trial.cost_ratio,
            expanded: stats.expanded,
            generated: stats.generated,
            branching: trial.branching,
            peak_bytes: stats.peak_bytes,
            seconds: stats.elapsed.as_secs_f64(),
            spread_seconds: trial.spread.as_secs_f64(),
            runs: trial.runs,
            table_seconds: trial.table_time.as_secs_f64(),
            guarantee: (trial.status == Status::Solved).then(|| text(&trial.remark)),
            reason: (!trial.is_answered()).then(|| text(&trial.remark)),
            answer: self.answer_name.is_some().then(|| exact(&trial.answer).map(number)),
        }
    }
}
