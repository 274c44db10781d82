//! Where instances come from: the arguments, a file with one a line, or a file that is one.

mod batch;
mod dialect;
mod feed;
mod reading;
mod rows;
mod values;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

pub use batch::Layout;
pub(crate) use batch::{Batch, Parser};
pub use dialect::{Comments, Encoding, Table, Text};
pub(crate) use feed::Feed;
pub use reading::Reading;
pub(crate) use rows::lines;
pub use values::{array, values};

use crate::error::{Error, Failure, Location};
use crate::instance::{Instance, Instances};
use crate::{sandbox, terminal};

pub(crate) type Stream<T> = Box<dyn Iterator<Item = Result<T, Failure>> + Send>;
/// A file or standard input, opened.
pub type Bytes = Box<dyn Read + Send>;

/// What a message calls the file at `path`.
pub fn name(path: &Path) -> String {
    match path == "-" {
        true if sandbox::is_on() => sandbox::TEXT.into(),
        true => "standard input".into(),
        false => path.display().to_string(),
    }
}

/// The file at `path`, or standard input for `-`.
///
/// # Errors
/// It cannot be read.
pub fn open(path: &Path) -> Result<Bytes, Error> {
    if path == "-" {
        return Ok(match sandbox::text() {
            Some(text) => Box::new(io::Cursor::new(text)),
            None => Box::new(io::stdin()),
        });
    } else if !sandbox::allows(path) {
        return Err(Error::about(name(path), "the playground reads no files"));
    }
    // A folder opens, and fails only when it is read.
    let file = File::open(path)
        .map(BufReader::new)
        .and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    Ok(Box::new(file.map_err(|error| Failure::file("read", path, error))?))
}

/// Reads a file that is one thing, such as a map.
///
/// # Errors
/// It cannot be opened, or `read` finds a fault in it.
pub fn whole<T, F: Display>(
    path: &Path,
    read: impl FnOnce(Bytes) -> Result<T, search_formats::Error<F>>,
) -> Result<T, Error> {
    read(open(path)?).map_err(|error| fault(path, error))
}

/// The instances that `read` makes of each line of the file at `path`, as for `--file`. `noun` is what one is called.
pub fn each_line(
    path: &Path,
    dialect: search_formats::Dialect,
    reading: &Reading,
    noun: &'static str,
    read: impl Fn(&str) -> Result<Instance, Error> + Send + Sync + 'static,
) -> Instances {
    let batch = Batch {
        name: noun,
        layout: Layout::Plain,
        parser: Arc::new(read),
        reading: reading.clone(),
    };
    Box::new(batch.of_lines(path.into(), dialect).map(|instance| Ok(instance?)))
}

/// Tells the user something about the file at `path`.
pub fn note(path: &Path, message: impl Display) {
    terminal::note(format!("{}: {message}", name(path)));
}

/// A fault in the file at `path`.
pub fn fault<F: Display>(path: &Path, error: search_formats::Error<F>) -> Error {
    let line = error.place.map(|place| place.line);
    let column = error.place.map(|place| place.column).filter(|&column| column > 1);
    Failure::in_file(&name(path), line, column, error.fault).into()
}

/// The file at `path` does not have what `option` names.
pub fn lacks<F: Display>(option: &str, path: &Path, error: search_formats::Error<F>) -> Error {
    let flag = option.strip_prefix("--").map(String::from);
    let location = Location { flag, file: Some(name(path)), ..error.place.into() };
    Failure::BadInput(format!("{option}, in {}", fault(path, error))).at(location).into()
}
