//! Keeps a playground's request from the machine. While one is answered, standard input is its text, no other
//! file opens unless the playground was started with it, no tables are kept, and notes go to the page.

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

/// What a message calls a request's text.
pub const TEXT: &str = "the text";

/// Does `work` in a sandbox, and gives its notes too.
pub fn run<T>(text: String, files: Vec<PathBuf>, work: impl FnOnce() -> T) -> (T, Vec<String>) {
    CURRENT.set(Some(Sandbox { text, files, notes: Vec::new() }));
    let result = work();
    (result, CURRENT.take().map_or(Vec::new(), |sandbox| sandbox.notes))
}

pub fn is_on() -> bool {
    CURRENT.with_borrow(Option::is_some)
}

/// What stands for standard input.
pub fn text() -> Option<String> {
    CURRENT.with_borrow(|sandbox| Some(sandbox.as_ref()?.text.clone()))
}

pub fn allows(path: &Path) -> bool {
    CURRENT.with_borrow(|sandbox| {
        sandbox.iter().all(|sandbox| sandbox.files.iter().any(|file| file == path))
    })
}

pub fn note(message: String) {
    CURRENT.with_borrow_mut(|sandbox| sandbox.as_mut().map(|sandbox| sandbox.notes.push(message)));
}
