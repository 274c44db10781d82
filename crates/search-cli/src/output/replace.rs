//! Replaces a file atomically.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const SUFFIX: &str = ".statespace.part";

/// A temporary file that replaces another file once it is complete. If it is dropped before that, it is deleted.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// Creates an empty draft for `path`. If `path` is a symbolic link, the draft is for its target.
    pub fn of(path: &Path) -> io::Result<Self> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let links = std::iter::successors(Some(std::path::absolute(path)?), follow);
        let path = links.take(40).last().unwrap_or_default();
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        // The file is opened here so that it has the usual permissions, and not private ones.
        let file = tempfile::Builder::new()
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = path.metadata() {
            // Some file systems have no permissions.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self { file, path })
    }

    /// Returns the file to write to.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Replaces the original file with the draft.
    pub fn persist(self) -> io::Result<()> {
        Ok(self.file.persist(self.path).map(drop)?)
    }
}
