//! A Python object as a state.

use std::fmt;
use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::guarded;

/// A hashable Python object. Its hash is computed once, so a table can grow without calling Python.
pub struct State {
    pub object: Py<PyAny>,
    hash: u32,
    /// An estimate of the memory that the object holds.
    pub bytes: u32,
}

impl State {
    #[inline]
    pub fn new(object: Bound<'_, PyAny>, bytes: u32) -> PyResult<Self> {
        let hash = object.hash().map_err(|error| explain_unhashable(&object, error))? as u64;
        Ok(Self { object: object.unbind(), hash: (hash ^ hash >> 32) as u32, bytes })
    }
}

/// Raises `TypeError` if an object cannot be a state.
#[pyfunction]
pub fn check_state(object: Bound<'_, PyAny>) -> PyResult<()> {
    State::new(object, 0).map(drop)
}

/// Adds advice to Python's own error about an unhashable type. An error from the user's `__hash__` stays as it is.
#[cold]
fn explain_unhashable(object: &Bound<'_, PyAny>, error: PyErr) -> PyErr {
    let py = object.py();
    if !error.is_instance_of::<PyTypeError>(py) || error.traceback(py).is_some() {
        return error;
    }
    PyTypeError::new_err(format!(
        "a state must be hashable, but {} is not ({}). Use a tuple instead of a list, and a frozenset instead of a set, \
         also inside the state",
        short_repr(object),
        error.value(py)
    ))
}

/// Returns the beginning of an object's `repr`, for a message.
pub fn short_repr(object: &Bound<'_, PyAny>) -> String {
    let text = format!("{object:?}");
    text.char_indices().nth(80).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), ..*self }
    }
}

/// States are compared as a `dict` compares its keys: by hash, then by identity, and then with `==`.
impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_equal = |py: Python<'_>| self.object.bind(py).eq(other.object.bind(py));
        self.hash == other.hash
            && (self.object.is(&other.object) || guarded(is_equal) == Some(true))
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.hash);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&guarded(|py| Ok(self.object.bind(py).repr()?.to_string())).unwrap_or_default())
    }
}
