//! Opens files, and names them in messages.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::error::{Error, Failure, Location};
use crate::{sandbox, terminal};

/// Values that are read one at a time, each of which may fail.
pub(crate) type Stream<T> = Box<dyn Iterator<Item = Result<T, Failure>> + Send>;

/// An open file, or standard input.
pub type Bytes = Box<dyn Read + Send>;

/// Returns the name that messages use for the file at `path`.
pub fn name(path: &Path) -> String {
    match path == "-" {
        true if sandbox::is_on() => sandbox::TEXT.into(),
        true => "standard input".into(),
        false => path.display().to_string(),
    }
}

/// Opens the file at `path`, or standard input if `path` is `-`.
///
/// # Errors
/// Returns an error if the file cannot be read.
pub fn open(path: &Path) -> Result<Bytes, Error> {
    if path == "-" {
        return Ok(match sandbox::text() {
            Some(text) => Box::new(io::Cursor::new(text)),
            None => Box::new(io::stdin()),
        });
    } else if !sandbox::allows(path) {
        return Err(Error::about(name(path), "the playground reads no files"));
    }
    // Opening a folder succeeds, so read from the file to find out whether it is one.
    let file = File::open(path)
        .map(BufReader::new)
        .and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    Ok(Box::new(file.map_err(|error| Failure::file("read", path, error))?))
}

/// Opens a file that holds one thing, such as a map, and passes it to `read`.
///
/// # Errors
/// Returns an error if the file cannot be opened or if `read` fails. The message names the file.
pub fn whole<T, F: Display>(
    path: &Path,
    read: impl FnOnce(Bytes) -> Result<T, search_formats::Error<F>>,
) -> Result<T, Error> {
    read(open(path)?).map_err(|error| fault(path, error))
}

/// Prints a note about the file at `path` on standard error.
pub fn note(path: &Path, message: impl Display) {
    terminal::note(format!("{}: {message}", name(path)));
}

/// Converts a reader's error to an error that names the file at `path`, the line and the column.
pub fn fault<F: Display>(path: &Path, error: search_formats::Error<F>) -> Error {
    let line = error.place.map(|place| place.line);
    let column = error.place.map(|place| place.column).filter(|&column| column > 1);
    Failure::in_file(&name(path), line, column, error.fault).into()
}

/// Builds the error for a flag, such as `--from`, whose value is not in the file at `path`.
pub fn lacks<F: Display>(option: &str, path: &Path, error: search_formats::Error<F>) -> Error {
    let flag = option.strip_prefix("--").map(String::from);
    let location = Location { flag, file: Some(name(path)), ..error.place.into() };
    Failure::BadInput(format!("{option}, in {}", fault(path, error))).at(location).into()
}
