//! Where instances come from: the arguments, a file with one a line, or a file that is one.

mod batch;
mod dialect;
mod feed;
mod reading;
mod rows;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub use batch::{Batch, Layout, Parsed};
pub use dialect::{Comments, Table, Text};
pub use feed::Feed;
pub use reading::{Reading, Spent};
pub use rows::lines;

use crate::failure::Failure;
use crate::terminal;

pub type Stream<T> = Box<dyn Iterator<Item = Result<T, Failure>> + Send>;
pub type Bytes = Box<dyn Read + Send>;

/// What a message calls the file at `path`.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The file at `path`, or standard input for `-`.
pub fn open(path: &Path) -> Result<Bytes, Failure> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    // A folder opens, and fails only when it is read.
    let file = File::open(path)
        .map(BufReader::new)
        .and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    Ok(Box::new(file.map_err(|error| Failure::file("read", path, error))?))
}

/// Reads a file that is one thing, such as a map.
pub fn whole<T, F: Display>(
    path: &Path,
    read: impl FnOnce(Bytes) -> Result<T, puzzles::Error<F>>,
) -> Result<T, Failure> {
    read(open(path)?).map_err(|error| failure(path, error))
}

/// Tells the user something about the file at `path`.
pub fn note(path: &Path, message: impl Display) {
    terminal::note(format!("{}: {message}", name(path)));
}

/// A fault in the file at `path`.
pub fn failure<F: Display>(path: &Path, error: puzzles::Error<F>) -> Failure {
    let place = error.place.map(|place| match place.column {
        1 => format!(", line {}", place.line),
        column => format!(", line {}, column {column}", place.line),
    });
    Failure::input(name(path) + &place.unwrap_or_default(), error.fault)
}

/// The file at `path` does not have what `option` names.
pub fn lacks<F: Display>(option: &str, path: &Path, error: puzzles::Error<F>) -> Failure {
    Failure::BadInput(format!("{option}, in {}", failure(path, error)))
}
