//! Carries a Python exception out of a search.
//!
//! A goal test, a heuristic and `==` cannot return an error to an engine. So the first exception is kept here, and the
//! search is cancelled. No Python code runs after that, and the exception is raised again when the search has ended.

use std::cell::{Cell, RefCell};

use pyo3::prelude::*;
use search_core::Cancel;

thread_local! {
    /// The cancel flag of the innermost search on this thread, and its first exception.
    static CURRENT: RefCell<(Option<Cancel>, Option<PyErr>)> = const { RefCell::new((None, None)) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// Runs a search that `cancel` stops. Returns the first exception that the user's code raised, if there was one.
pub fn catching<T>(cancel: Cancel, search: impl FnOnce() -> T) -> PyResult<T> {
    // The user's functions may themselves run searches.
    let outer = CURRENT.replace((Some(cancel), None));
    let result = search();
    HAS_FAILED.set(false);
    CURRENT.replace(outer).1.map_or(Ok(result), Err)
}

/// Runs the user's code. Returns `None` if it raises an exception, or if earlier code has raised one.
#[inline]
pub fn guarded<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if HAS_FAILED.get() {
        return None;
    }
    Python::attach(work).map_err(keep).ok()
}

#[cold]
fn keep(error: PyErr) {
    // An exception from `==` may be followed by another while the same successors are still being listed.
    if !HAS_FAILED.replace(true) {
        CURRENT.with_borrow_mut(|(cancel, first)| {
            cancel.iter().for_each(Cancel::cancel);
            *first = Some(error);
        });
    }
}
