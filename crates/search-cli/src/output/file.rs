//! A file that is written once the work is done.

use std::fs::OpenOptions;
use std::path::PathBuf;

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
