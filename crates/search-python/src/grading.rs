//! The marking of `search_grade`, with JSON in and out. The Python code runs the student's function.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_grade::{Attempt, Exercise, Look};
use serde_json::json;

fn parse_exercise(name: &str) -> PyResult<Exercise> {
    serde_json::from_value(name.into()).map_err(invalid)
}

fn invalid(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Returns the cases of an exercise as JSON.
#[pyfunction]
pub fn cases(exercise: &str) -> PyResult<String> {
    serde_json::to_string(&parse_exercise(exercise)?.cases()).map_err(invalid)
}

/// Marks the attempts. The JSON has the grade, and for a failure also the right answer and any replay.
#[pyfunction]
pub fn mark(exercise: &str, attempts: &str) -> PyResult<String> {
    let exercise = parse_exercise(exercise)?;
    let attempts: Vec<Attempt> = serde_json::from_str(attempts).map_err(invalid)?;
    let cases = exercise.cases();
    let grade = search_grade::grade(exercise, &cases, &attempts);
    let failed =
        grade.failure.as_ref().map(|failure| (&cases[failure.index], &attempts[failure.index]));
    let replay = failed.and_then(|(case, attempt)| {
        let replay =
            search_grade::replay(exercise, case, attempt, grade.mistake, &Look::default())?;
        Some(json!({
            "difference": replay.difference,
            "html": search_trace::page("Your search beside the right one", &replay.traces),
            "events": replay.traces.map(|trace| trace.to_json_lines()),
        }))
    });
    Ok(json!({ "grade": grade, "expected": failed.map(|(case, _)| case.expected), "replay": replay }).to_string())
}

/// Returns the memory that this process holds, or 0 if the system does not say.
#[pyfunction]
pub fn resident_bytes() -> usize {
    search_cli::embed::resident_bytes().unwrap_or_default()
}
