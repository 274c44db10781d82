//! Isolates a playground request from the machine.
//!
//! While a request is being answered, these rules apply on its thread:
//!
//! - Standard input is replaced by the request's text.
//! - Only the files that were named when the playground was started can be opened.
//! - Tables are neither cached nor shared.
//! - Notes go to the page instead of standard error.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

struct Sandbox {
    text: String,
    files: Vec<PathBuf>,
    notes: Vec<String>,
}

thread_local! {
    static CURRENT: RefCell<Option<Sandbox>> = const { RefCell::new(None) };
}

/// The name that messages use for a request's text.
pub const TEXT: &str = "the text";

/// Runs `work` in a sandbox. Returns its result and the notes that it produced.
pub fn run<T>(text: String, files: Vec<PathBuf>, work: impl FnOnce() -> T) -> (T, Vec<String>) {
    CURRENT.set(Some(Sandbox { text, files, notes: Vec::new() }));
    let result = work();
    (result, CURRENT.take().map_or(Vec::new(), |sandbox| sandbox.notes))
}

/// Returns whether this thread is in a sandbox.
pub fn is_on() -> bool {
    CURRENT.with_borrow(Option::is_some)
}

/// Returns the text that replaces standard input, if this thread is in a sandbox.
pub fn text() -> Option<String> {
    CURRENT.with_borrow(|sandbox| Some(sandbox.as_ref()?.text.clone()))
}

/// Returns whether the file at `path` may be opened.
pub fn allows(path: &Path) -> bool {
    CURRENT.with_borrow(|sandbox| {
        sandbox.iter().all(|sandbox| sandbox.files.iter().any(|file| file == path))
    })
}

/// Saves a note for the page.
pub fn note(message: String) {
    CURRENT.with_borrow_mut(|sandbox| sandbox.as_mut().map(|sandbox| sandbox.notes.push(message)));
}
