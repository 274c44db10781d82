//! The objects that `--json` prints. Scripts depend on them: fields may be added, never changed.

use search_core::Stats;
use search_core::analysis::Census;
use search_core::check::Findings;
use search_trace::{Object, Trial};
use serde_json::{Value, json};

use crate::answer::{Answer, Solution, Stop, Verdict};
use crate::number::Number;

trait WithCost {
    /// Adds the field `key` as a number. If the puzzle shows costs in a form of its own, it adds `key_text` too.
    fn with_cost(self, key: &str, cost: Option<&Number>) -> Self;
}

impl WithCost for Object {
    fn with_cost(self, key: &str, cost: Option<&Number>) -> Self {
        let object = self.with_number(key, cost.map(|cost| &*cost.digits));
        match cost.and_then(|cost| cost.text.as_ref()) {
            Some(text) => object.with(json!({ format!("{key}_text"): text })),
            None => object,
        }
    }
}

pub fn answer(answer: &Answer, hint: Option<String>, with_path: bool) -> Object {
    let object = with_answer(Object::default(), answer, with_path);
    hint.iter().fold(object, |object, hint| object.with(json!({ "advice": hint })))
}

fn with_answer(
    object: Object,
    Answer { label, store, verdict, stats, table_time, better }: &Answer,
    with_path: bool,
) -> Object {
    let mut object = object.with(json!({
        "status": null, "answer": null, "cost": null, "optimal": false, "algorithm": label.algorithm, "store": store,
    }));
    if let Some(heuristic) = &label.heuristic {
        object = object.with(json!({ "heuristic": heuristic }));
    }
    object = match verdict {
        Verdict::Solved(Solution { answer, cost, guarantee, .. }) => object
            .with(json!({ "status": "solved", "optimal": guarantee.is_optimal(), "guarantee": guarantee.to_string() }))
            .with_number("answer", Some(&answer.digits))
            .with_cost("cost", Some(cost)),
        Verdict::Unsolvable => object.with(json!({ "status": "unsolvable", "answer": -1 })),
        Verdict::Stopped(stop) => object
            .with(json!({ "status": "stopped", "reason": stop.to_string() }))
            .with_cost("cost", stop.best.as_ref().map(|best| &best.cost))
            .with_cost("lower_bound", stop.lower_bound.as_ref())
            .with(json!({ "advice": stop.advice })),
        Verdict::Skipped(missing) => {
            object.with(json!({ "status": "skipped", "reason": missing.to_string() }))
        }
    };
    object = object.with(work(stats));
    if !table_time.is_zero() {
        object = object.with(json!({ "table_seconds": table_time.as_secs_f64() }));
    }
    if !better.is_empty() {
        let step = |[cost, bound]: &[Number; 2]| {
            Object::default().with_cost("cost", Some(cost)).with_cost("lower_bound", Some(bound))
        };
        object = object.with_objects("better_paths", better.iter().map(step));
    }
    match verdict {
        Verdict::Solved(Solution { actions, states, .. })
        | Verdict::Stopped(Stop { best: Some(Solution { actions, states, .. }), .. })
            if with_path =>
        {
            object.with(json!({ "actions": actions, "states": states }))
        }
        _ => object,
    }
}

/// An answer, with what a comparison adds.
pub fn trial(instance: &str, answer: &Answer, trial: &Trial, with_path: bool) -> Object {
    with_answer(object(json!({ "instance": instance })), answer, with_path).with(json!({
        "cost_ratio": trial.cost_ratio, "branching": trial.branching,
        "runs": trial.runs, "spread_seconds": trial.spread.as_secs_f64(),
    }))
}

/// Work that was stopped outside a search.
pub fn stopped(reason: &str) -> Object {
    object(json!({ "status": "stopped", "answer": null, "reason": reason }))
}

pub fn object(fields: Value) -> Object {
    Object::default().with(fields)
}

pub fn census(Census { layers, stopped, stats, .. }: &Census, store: &str) -> Object {
    let states: u64 = layers.iter().sum();
    let mut object = object(json!({
        "status": "complete", "states": states, "radius": layers.len().checked_sub(1), "layers": layers, "store": store,
    }));
    if let Some(reason) = stopped {
        object = object
            .with(json!({ "status": "stopped", "radius": null, "reason": reason.to_string() }));
    }
    object.with(work(stats))
}

pub fn findings(findings: &Findings<String>) -> Object {
    let counterexamples = findings.counterexamples.iter().map(|counterexample| {
        json!({ "fault": format!("{:?}", counterexample.fault), "message": counterexample.message, "path": counterexample.path })
    });
    let object = object(json!({
        "status": if findings.passed() { "passed" } else { "failed" },
        "states": findings.states, "exhaustive": findings.is_exhaustive,
        "counterexamples": counterexamples.collect::<Value>(),
    }));
    match findings.stopped.as_ref().filter(|_| findings.counterexamples.is_empty()) {
        Some(reason) => object.with(json!({ "status": "stopped", "reason": reason.to_string() })),
        None => object,
    }
}

fn work(stats: &Stats) -> Value {
    json!({
        "expanded": stats.expanded, "generated": stats.generated,
        "peak_bytes": stats.peak_bytes, "seconds": stats.elapsed.as_secs_f64(),
    })
}
