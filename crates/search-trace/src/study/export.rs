//! Every trial, for other programs. `docs/comparing.md` describes the fields.

use serde_json::{Value, json};

use super::{Status, Study, Trial};
use crate::render::escape;
use crate::render::object::{Field, Object};

impl Study {
    /// One JSON object a line, for each trial.
    pub fn to_json_lines(&self) -> String {
        self.trials.iter().map(|trial| format!("{}\n", self.object(trial))).collect()
    }

    /// A header, and a row for each trial. Text that a spreadsheet would take for a formula gets an
    /// apostrophe in front.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (index, trial) in self.trials.iter().enumerate() {
            let object = self.object(trial);
            let fields = object.fields();
            let cells = fields.values().map(|field| match field {
                Field::Value(Value::Null) => String::new(),
                Field::Value(Value::String(text)) => escape::spreadsheet(text),
                other => other.to_string(),
            });
            let header = if index == 0 { writer.write_record(fields.keys()) } else { Ok(()) };
            header
                .and_then(|()| writer.write_record(cells))
                .expect("rows are alike, and go to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }

    fn object(&self, trial: &Trial) -> Object {
        let Trial { label, stats, .. } = trial;
        let is_whole = |cost: &f64| cost.fract() == 0.0 && *cost < 9e15;
        let cost = trial.cost.filter(is_whole).map_or(json!(trial.cost), |cost| json!(cost as u64));
        let object = Object::default().with(json!({
            "instance": self.instances[trial.instance],
            "algorithm": label.algorithm, "heuristic": label.heuristic, "store": label.store,
            "status": trial.status.to_string(), "cost": cost, "optimal": trial.is_optimal,
            "cost_ratio": trial.cost_ratio, "expanded": stats.expanded, "generated": stats.generated,
            "branching": trial.branching, "peak_bytes": stats.peak_bytes,
            "seconds": stats.elapsed.as_secs_f64(), "spread_seconds": trial.spread.as_secs_f64(),
            "runs": trial.runs, "table_seconds": trial.table_time.as_secs_f64(),
            "guarantee": (trial.status == Status::Solved).then_some(&trial.remark),
            "reason": (!trial.is_answered()).then_some(&trial.remark),
        }));
        let object = trial
            .exact_cost
            .iter()
            .fold(object, |object, cost| object.with_number("cost", Some(cost)));
        self.answer_name
            .iter()
            .fold(object, |object, _| object.with_number("answer", trial.answer.as_deref()))
    }
}
