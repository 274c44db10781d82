//! Output files, which are checked before the work and written after it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

use super::replace::Draft;
use crate::error::Failure;

/// A path that is known to be writable.
pub struct Destination(PathBuf);

impl Destination {
    /// Checks that `path` can be written, without changing it.
    pub fn check(path: Option<PathBuf>) -> Result<Option<Self>, Failure> {
        let Some(path) = path else { return Ok(None) };
        let try_out = || match path.metadata() {
            _ if is_stream(&path) => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            Err(_) => Draft::of(&path).map(drop),
            Ok(_) => {
                OpenOptions::new().append(true).open(&path).and_then(|_| Draft::of(&path).map(drop))
            }
        };
        try_out().map_err(|error| Failure::file("write", &path, error))?;
        Ok(Some(Self(path)))
    }

    /// Replaces the file atomically.
    pub fn write(self, contents: &str) -> Result<(), Failure> {
        let written = if is_stream(&self.0) {
            OpenOptions::new()
                .append(true)
                .open(&self.0)
                .and_then(|mut stream| stream.write_all(contents.as_bytes()))
        } else {
            Draft::of(&self.0).and_then(|draft| {
                draft.file().write_all(contents.as_bytes())?;
                draft.file().sync_all()?;
                draft.persist()
            })
        };
        written.map_err(|error| Failure::file("write", &self.0, error))
    }
}

/// Returns whether `path` is a device, a pipe or this program's own output. These are appended to instead of replaced.
fn is_stream(path: &Path) -> bool {
    let is_own = |file: Handle| {
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|own| own == file)
    };
    fs::metadata(path).is_ok_and(|kind| {
        !kind.is_dir() && (!kind.is_file() || Handle::from_path(path).is_ok_and(is_own))
    })
}

/// Returns an error if an output file is also an input, or if two outputs are the same file.
pub fn check_distinct(matches: &ArgMatches) -> Result<(), Failure> {
    let given = |option| matches.try_get_one::<PathBuf>(option).ok().flatten();
    const OUTPUTS: [&str; 5] = ["csv", "markdown", "html", "dot", "plan-file"];
    let inputs =
        matches.ids().map(clap::Id::as_str).filter(|id| !OUTPUTS.contains(id)).filter_map(given);
    let inputs = inputs.map(|path| if path == "-" { "/dev/stdin".into() } else { path.clone() });
    let mut taken: Vec<_> = inputs.map(|path| (canonical(path), "is also being read")).collect();
    for option in OUTPUTS {
        let Some(path) = given(option) else { continue };
        let refuse = |cause| Err(Failure::input(format!("--{option}"), cause));
        let file = canonical(path.clone());
        if path == "-" {
            return refuse("give a file, such as /dev/stdout".to_owned());
        } else if let Some((_, conflict)) = taken.iter().find(|(other, _)| is_same(other, &file)) {
            return refuse(format!("this file {conflict}"));
        }
        taken.push((file, "is also another output"));
    }
    Ok(())
}

/// Returns whether two paths refer to the same regular file, possibly through hard links. The file need not exist yet.
fn is_same(first: &Path, second: &Path) -> bool {
    if first.is_file() && second.is_file() {
        same_file::is_same_file(first, second).unwrap_or(first == second)
    } else {
        first == second && !first.exists()
    }
}

/// Returns the canonical path of a file, which need not exist yet.
fn canonical(path: PathBuf) -> PathBuf {
    let by_folder = || {
        let path = std::path::absolute(&path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(by_folder).unwrap_or(path)
}
