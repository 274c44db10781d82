//! A folder of saved tables, with a limit on its size.
//!
//! The folder may also hold a user's own files. A file is deleted only if its contents show that it is a table.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::file;

/// Loading is assumed to read this many bytes a second.
const LOAD_SPEED: f64 = 1e9;

/// A folder in which a [`Builder`](super::Builder) saves tables. Any number of processes may share it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cache {
    folder: PathBuf,
    max_bytes: u64,
    min_build_time: Option<Duration>,
}

/// The tables in a [`Cache`], or the ones that were deleted from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheUsage {
    /// The number of tables.
    pub tables: usize,
    /// The total size of their files.
    pub bytes: u64,
}

struct SavedTable {
    path: PathBuf,
    bytes: u64,
    last_used: SystemTime,
}

impl Cache {
    /// Creates a cache in `folder` that keeps every table. The folder is created when the first table is saved.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), max_bytes: u64::MAX, min_build_time: None }
    }

    /// Limits the total size of the tables. Saving a table deletes the least recently used ones to make room.
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes, ..self }
    }

    /// Saves a table only if it took at least this long to build, and longer than it would take to load.
    pub fn min_build_time(self, time: Duration) -> Self {
        Self { min_build_time: Some(time), ..self }
    }

    /// Returns the folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Counts the tables in the folder.
    pub fn usage(&self) -> CacheUsage {
        let tables = self.tables();
        CacheUsage { tables: tables.len(), bytes: tables.iter().map(|table| table.bytes).sum() }
    }

    /// Deletes every table, and leaves all other files alone.
    ///
    /// # Errors
    /// Returns an error if a table cannot be deleted.
    pub fn clear(&self) -> io::Result<CacheUsage> {
        self.shrink_to(0)
    }

    /// Returns the file for the table called `name`.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        stem.truncate(100);
        self.folder.join(format!("{stem}-{:08x}.pdb", crc32fast::hash(name.as_bytes())))
    }

    /// Records that the table at `path` was used just now.
    pub(super) fn touch(path: &Path) {
        // A cache that is read-only still works. Its tables are only evicted in a different order.
        let _ = File::options()
            .append(true)
            .open(path)
            .and_then(|file| file.set_modified(SystemTime::now()));
    }

    pub(super) fn is_worth_saving(&self, bytes: usize, build_time: Duration) -> bool {
        let load_time = Duration::from_secs_f64(bytes as f64 / LOAD_SPEED);
        self.min_build_time.is_none_or(|least| build_time >= least.max(load_time))
    }

    pub(super) fn save(&self, path: &Path, header: &[u8], entries: &[u8]) -> io::Result<()> {
        let bytes = file::length(header, entries);
        let room = self.max_bytes.checked_sub(bytes).ok_or(io::ErrorKind::QuotaExceeded)?;
        if path.exists() && !file::may_replace(path, header) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.shrink_to(room)?;
        file::write(path, header, entries)
    }

    /// Deletes the partial files of killed processes, and then the least recently used tables until the rest fit in
    /// `bytes`.
    fn shrink_to(&self, bytes: u64) -> io::Result<CacheUsage> {
        for path in self.files() {
            // A partial file is locked before anything is written to it, so the contents are tested before the lock.
            if file::stored_name(&path).is_some() && file::is_abandoned(&path) {
                remove(&path)?;
            }
        }
        let mut tables = self.tables();
        tables.sort_by_key(|table| table.last_used);
        let total: u64 = tables.iter().map(|table| table.bytes).sum();
        let mut deleted = CacheUsage::default();
        for table in tables {
            if total - deleted.bytes <= bytes {
                break;
            }
            remove(&table.path)?;
            deleted.tables += 1;
            deleted.bytes += table.bytes;
        }
        Ok(deleted)
    }

    /// Returns the ordinary files in the folder. Links are left out.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|entry| entry.path())
    }

    /// Returns the files that hold a table, under the file name that this cache gives that table. A renamed copy is the
    /// user's.
    fn tables(&self) -> Vec<SavedTable> {
        let inspect = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            let is_ours = self.path(&file::stored_name(&path)?) == path;
            is_ours.then_some(SavedTable {
                path,
                bytes: metadata.len(),
                last_used: metadata.modified().ok()?,
            })
        };
        self.files().filter_map(inspect).collect()
    }
}

/// Deletes a file, unless another process has deleted it first.
fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
