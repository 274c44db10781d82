//! Replaces a file whole or not at all. The command uses this too; it is not a public API.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

const SUFFIX: &str = ".statespace.part";
/// A draft is empty and unlocked for a moment after it is made, but never for this long.
const GRACE: Duration = Duration::from_secs(60);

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
        clear_stale(folder);
        // The file is opened here so that it has the usual permissions, and not private ones.
        let file = tempfile::Builder::new()
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Where files cannot be locked, no draft is ever taken for stale.
        let _ = file.as_file().try_lock();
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

/// Removes the drafts that killed processes have left in `folder`. A writer that lives holds a lock.
pub(crate) fn clear_stale(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_stale = || {
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let is_begun = metadata.len() > 0 || metadata.modified().ok()?.elapsed().ok()? > GRACE;
            is_begun.then(|| File::open(entry.path()).ok()?.try_lock().ok())?
        };
        if entry.file_name().to_str().is_some_and(is_draft) && is_stale().is_some() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Version 0.1 called a table's draft `NAME-CHECKSUM.PROCESS-TURN.part`.
fn is_draft(name: &str) -> bool {
    let is_hex = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    match name.rsplit(['.', '-']).take(4).collect::<Vec<_>>()[..] {
        ["part", turn, process, checksum] if checksum.len() == 8 => {
            [turn, process, checksum].into_iter().all(is_hex) || name.ends_with(SUFFIX)
        }
        _ => name.ends_with(SUFFIX),
    }
}
