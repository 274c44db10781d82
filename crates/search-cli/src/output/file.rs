//! A file that is written once the work is done.

use std::fs::OpenOptions;
use std::path::PathBuf;

use clap::ArgMatches;

use crate::failure::Failure;

pub struct Destination(pub(super) PathBuf);

impl Destination {
    /// Finds out before the work whether `path` can be written, and leaves it as it was.
    pub fn check(path: Option<PathBuf>) -> Result<Option<Self>, Failure> {
        let Some(path) = path else { return Ok(None) };
        let existed = path.symlink_metadata().is_ok();
        let opened = OpenOptions::new().append(true).create(true).open(&path).map(drop);
        let restored =
            opened.and_then(|()| if existed { Ok(()) } else { std::fs::remove_file(&path) });
        restored.map_err(|error| Failure::file("write", &path, error))?;
        Ok(Some(Self(path)))
    }

    pub fn write(self, contents: &str) -> Result<(), Failure> {
        std::fs::write(&self.0, contents).map_err(|error| Failure::file("write", &self.0, error))
    }
}

/// Refuses to write one file twice, or over one that is being read.
pub fn keep_apart(matches: &ArgMatches) -> Result<(), Failure> {
    let given = |option| matches.try_get_one::<PathBuf>(option).ok().flatten();
    let inputs = ["file", "source", "scen", "hosts"].into_iter().filter_map(given);
    let inputs = inputs.map(|path| if path == "-" { "/dev/stdin".into() } else { path.clone() });
    let mut taken: Vec<_> = inputs.map(|path| (identity(path), "is also being read")).collect();
    for option in ["csv", "markdown", "html", "dot"] {
        let Some(path) = given(option) else { continue };
        let refuse = |cause| Err(Failure::input(format!("--{option}"), cause));
        let file = identity(path.clone());
        if path == "-" {
            return refuse("give a file, such as /dev/stdout".to_owned());
        } else if let Some((_, fate)) = taken.iter().find(|(other, _)| *other == file)
            && (file.is_file() || !file.exists())
        {
            return refuse(format!("this file {fate}"));
        }
        taken.push((file, "is also another output"));
    }
    Ok(())
}

/// One path for all the names of a file, which need not exist yet.
fn identity(path: PathBuf) -> PathBuf {
    let by_folder = || {
        let path = std::path::absolute(&path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(by_folder).unwrap_or(path)
}
