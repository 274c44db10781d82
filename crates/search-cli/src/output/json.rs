//! The objects that `--json` prints. Scripts depend on them: fields may be added, never changed.

use search_core::Stats;
use search_core::analysis::Census;
use search_core::check::Findings;
use search_trace::Trial;
use serde_json::{Value, json};

use crate::answer::{Answer, Verdict};

pub fn answer(
    Answer { label, store, verdict, stats, table_time }: &Answer,
    with_path: bool,
) -> Value {
    let mut object = json!({ "status": null, "answer": null, "cost": null, "optimal": false, "algorithm": label.algorithm, "store": store });
    if let Some(heuristic) = &label.heuristic {
        object["heuristic"] = json!(heuristic);
    }
    merge(
        &mut object,
        match verdict {
            Verdict::Solved(solution) => json!({
                "status": "solved", "answer": solution.answer, "cost": solution.cost,
                "optimal": solution.guarantee.is_optimal(), "guarantee": solution.guarantee.to_string(),
            }),
            Verdict::Unsolvable => json!({ "status": "unsolvable", "answer": -1 }),
            Verdict::Stopped(stop) => json!({
                "status": "stopped", "reason": stop.to_string(), "lower_bound": stop.lower_bound, "advice": stop.advice,
            }),
            Verdict::Skipped(missing) => {
                json!({ "status": "skipped", "reason": missing.to_string() })
            }
        },
    );
    merge(&mut object, work(stats));
    if !table_time.is_zero() {
        object["table_seconds"] = json!(table_time.as_secs_f64());
    }
    if let (Verdict::Solved(solution), true) = (verdict, with_path) {
        merge(&mut object, json!({ "actions": solution.actions, "states": solution.states }));
    }
    object
}

/// An answer, with what a comparison adds.
pub fn trial(instance: &str, answer: &Answer, trial: &Trial, with_path: bool) -> Value {
    let mut object = json!({ "instance": instance });
    merge(&mut object, self::answer(answer, with_path));
    let figures = json!({
        "cost_ratio": trial.cost_ratio, "branching": trial.branching,
        "runs": trial.runs, "spread_seconds": trial.spread.as_secs_f64(),
    });
    merge(&mut object, figures);
    object
}

/// JSON leaves the control characters from U+007F up as they are, and a terminal obeys some.
pub fn text(object: &Value) -> String {
    let spell = |mark: char| {
        if mark.is_control() { format!("\\u{:04x}", u32::from(mark)) } else { mark.to_string() }
    };
    let text = object.to_string();
    if text.contains(char::is_control) { text.chars().map(spell).collect() } else { text }
}

pub fn census(Census { layers, stopped, stats, .. }: &Census, store: &str) -> Value {
    let states: u64 = layers.iter().sum();
    let mut object = json!({ "status": "complete", "states": states, "radius": layers.len().checked_sub(1), "layers": layers, "store": store });
    if let Some(reason) = stopped {
        merge(
            &mut object,
            json!({ "status": "stopped", "radius": null, "reason": reason.to_string() }),
        );
    }
    merge(&mut object, work(stats));
    object
}

pub fn findings(findings: &Findings<String>) -> Value {
    let counterexamples = findings.counterexamples.iter().map(|counterexample| {
        json!({ "fault": format!("{:?}", counterexample.fault), "message": counterexample.message, "path": counterexample.path })
    });
    json!({
        "status": if findings.passed() { "passed" } else { "failed" },
        "states": findings.states, "exhaustive": findings.is_exhaustive,
        "counterexamples": counterexamples.collect::<Value>(),
    })
}

fn work(stats: &Stats) -> Value {
    json!({
        "expanded": stats.expanded, "generated": stats.generated,
        "peak_bytes": stats.peak_bytes, "seconds": stats.elapsed.as_secs_f64(),
    })
}

fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
