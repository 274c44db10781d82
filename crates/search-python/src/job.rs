//! One call of `solve`, `compare`, `explore`, `check` or `trace`.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use search_cli::embed::{self, Fault, Options, Output};
use search_cli::{Instance, Puzzle};
use search_core::Cancel;

/// The JSON, the text and the page of a result.
pub type Texts = (String, String, String);

/// The attributes of `statespace._searchable.Job`.
#[derive(FromPyObject)]
pub struct Job {
    name: String,
    algorithms: Vec<String>,
    /// The most states that `check` explores, or the most events that `trace` records.
    size: usize,
    time_limit: Option<f64>,
    max_expansions: Option<u64>,
    /// A size such as `512MB`, or a number of bytes.
    memory_limit: Option<String>,
    heuristic: Option<String>,
    weight: Option<f64>,
    width: Option<NonZeroUsize>,
}

impl Job {
    pub fn is_solve(&self) -> bool {
        self.name == "solve"
    }

    pub fn run(
        self,
        instance: &Instance,
        puzzle: Option<&Puzzle>,
        cancel: Cancel,
    ) -> PyResult<Texts> {
        let invalid = |name, cause: String| PyValueError::new_err(format!("{name}: {cause}"));
        let memory = self.memory_limit.map(|size| size.parse::<ByteSize>()).transpose();
        let memory = memory.map_err(|cause| invalid("memory_limit", cause))?;
        let mut options = Options::default();
        options.puzzle = puzzle;
        (options.heuristic, options.weight, options.width) =
            (self.heuristic, self.weight, self.width);
        // A time that is too long for a `Duration` is no limit.
        options.limits.time =
            self.time_limit.and_then(|time| Duration::try_from_secs_f64(time).ok());
        options.limits.memory = memory.map(|size| size.as_u64().try_into().unwrap_or(usize::MAX));
        options.limits.expansions = self.max_expansions;
        options.limits.cancel = Some(cancel);
        let output = match &*self.name {
            "solve" => {
                embed::solve(instance, self.algorithms.first().map(String::as_str), &options)
            }
            "compare" => embed::compare(instance, self.algorithms, &options),
            "explore" => embed::explore(instance, &options),
            "check" => embed::check(instance, self.size, &options),
            "trace" => embed::trace(instance, self.algorithms, self.size, &options),
            other => return Err(invalid("job", format!("there is no job {other:?}"))),
        };
        let Output { json, text, html, .. } = output.map_err(exception)?;
        Ok((json, text, html))
    }
}

pub fn exception(fault: Fault) -> PyErr {
    match fault {
        Fault::BadInput(message) => PyValueError::new_err(as_keywords(&message)),
        Fault::Failed(message) => PyRuntimeError::new_err(as_keywords(&message)),
    }
}

/// Rewrites the command's flags in a message as Python keywords. For example, `--time-limit` becomes `time_limit`.
#[pyfunction]
pub fn as_keywords(message: &str) -> String {
    let word = |word: &str| match word.strip_prefix("--") {
        Some(flag) if flag.starts_with(|first: char| first.is_ascii_lowercase()) => {
            flag.replace('-', "_").replacen("algo", "algorithm", 1)
        }
        _ => word.into(),
    };
    Vec::from_iter(message.split(' ').map(word)).join(" ")
}
