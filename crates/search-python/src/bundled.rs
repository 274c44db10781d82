//! The bundled puzzles, which are read and searched wholly in Rust.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use search_cli::{Instance, Puzzle, embed};
use search_core::{Cancel, Limits};

use crate::job::{Job, Texts, exception};

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(statespace::puzzles);

/// How often Python handles its signals while Rust works.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// The stack size of a main thread, which is what the command's searches have.
const STACK_BYTES: usize = 8 << 20;

/// An instance of a bundled puzzle.
#[pyclass(frozen, module = "statespace._native")]
pub struct Bundled {
    puzzle: &'static Puzzle,
    instance: Arc<Mutex<Instance>>,
    /// What the reader assumed about the text.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Bundled {
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        text: String,
        flags: BTreeMap<String, String>,
    ) -> PyResult<Self> {
        let puzzle = embed::find(&PUZZLES, name).map_err(exception)?;
        let (instance, notes) = interruptible(py, move |cancel| {
            let mut limits = Limits::default();
            limits.cancel = Some(cancel);
            embed::read(puzzle, text, flags, limits).map_err(exception)
        })?;
        Ok(Self { puzzle, instance: Arc::new(Mutex::new(instance)), notes })
    }

    fn run(&self, py: Python<'_>, job: Job) -> PyResult<Texts> {
        let (puzzle, instance) = (self.puzzle, self.instance.clone());
        interruptible(py, move |cancel| {
            job.run(&instance.lock().unwrap_or_else(PoisonError::into_inner), Some(puzzle), cancel)
        })
    }
}

/// Runs `work` on a new thread, and waits for it without the GIL.
///
/// Python handles Ctrl-C only on its main thread, so that thread must stay free. After a Ctrl-C the work is cancelled, and
/// it frees its memory in the background.
fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let ((reply, result), cancel) = (mpsc::channel(), Cancel::new());
    let flag = cancel.clone();
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || reply.send(work(flag)).is_ok())?;
    py.detach(move || {
        loop {
            match result.recv_timeout(SIGNAL_INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "statespace failed; standard error has the details",
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
                }
            }
        }
    })
}
