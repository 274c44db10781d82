//! Replaces a file whole or not at all.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const SUFFIX: &str = ".statespace.part";

/// A file that takes the place of another once it is complete. Dropped before that, it leaves no trace.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// An empty draft for `path`, or for the file that it links to.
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

    /// The draft, to write to.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts the draft in the file's place.
    pub fn persist(self) -> io::Result<()> {
        Ok(self.file.persist(self.path).map(drop)?)
    }
}
