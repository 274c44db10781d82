//! The module `statespace._native`. It connects Python objects to `search_cli::embed` and to `search_grade`.
//!
//! The public names of the package are in `python/statespace`, and `_native.pyi` there declares the types of this module.

#![cfg(feature = "python")]

mod bundled;
mod errors;
mod grading;
mod job;
mod number;
mod problem;
mod state;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `statespace` command, and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    // The Python code handles `grade`. It is declared here so that the help lists it.
    let grade =
        search_cli::clap::Command::new("grade").about("Mark a Python solution from LeetCode");
    let command = statespace::command().subcommand(grade);
    py.detach(|| search_cli::run_with_arguments(command, statespace::puzzles(), arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_UNFINISHED", search_grade::MAX_UNFINISHED)?;
    module.add_class::<bundled::Bundled>()?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(problem::run_problem, module)?)?;
    module.add_function(wrap_pyfunction!(job::as_keywords, module)?)?;
    module.add_function(wrap_pyfunction!(state::check_state, module)?)?;
    module.add_function(wrap_pyfunction!(grading::cases, module)?)?;
    module.add_function(wrap_pyfunction!(grading::mark, module)?)?;
    module.add_function(wrap_pyfunction!(grading::resident_bytes, module)?)
}
