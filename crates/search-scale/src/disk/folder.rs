//! Manages the folder of a search. This module checks that the folder belongs to the search, commits layers, and
//! removes files that are no longer needed.
//!
//! The files of a layer are written and synced first. The layer is committed only when a checkpoint that lists it is
//! renamed into place. A run can therefore be killed at any moment without damaging the folder.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::checkpoint::{Checkpoint, HEADER, Identity};
use super::stream::{Reader, Writer};
use crate::error::Error;
use crate::rules::Rules;

const LOCK: &str = "lock";
const CHECKPOINT: &str = "checkpoint";
const DRAFT: &str = "checkpoint.part";
/// Files that an operating system creates in the root of a disk, or that a file manager creates. They are ignored.
const SYSTEM_FILES: [&str; 10] = [
    "lost+found",
    ".DS_Store",
    ".localized",
    ".fseventsd",
    ".Spotlight-V100",
    ".Trashes",
    ".directory",
    "Thumbs.db",
    "desktop.ini",
    "System Volume Information",
];

/// The name of a file of sorted states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Name {
    /// One part of the states at a depth.
    Layer { depth: usize, part: usize },
    /// One part of all the states up to a depth. These files exist only if moves are not reversible.
    Seen { depth: usize, part: usize },
    /// Sorted runs of successors that have not been merged yet.
    Runs(usize),
}

impl Name {
    fn parse(text: &str) -> Option<Self> {
        let name = match text.split(['-', '.']).collect::<Vec<_>>()[..] {
            ["layer", depth, part] => {
                Self::Layer { depth: depth.parse().ok()?, part: part.parse().ok()? }
            }
            ["seen", depth, part] => {
                Self::Seen { depth: depth.parse().ok()?, part: part.parse().ok()? }
            }
            ["runs", number] => Self::Runs(number.parse().ok()?),
            _ => return None,
        };
        Some(name).filter(|name| name.to_string() == text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer { depth, part } => write!(f, "layer-{depth}.{part}"),
            Self::Seen { depth, part } => write!(f, "seen-{depth}.{part}"),
            Self::Runs(number) => write!(f, "runs-{number}"),
        }
    }
}

pub(super) struct Folder {
    path: PathBuf,
    pub checkpoint: Checkpoint,
    /// The locked file. The operating system releases the lock when the process ends, even after a crash.
    _lock: File,
}

impl Folder {
    /// Opens and locks the folder. If the folder is new, its layers will be split into `parts` files.
    pub fn open(
        path: &Path,
        identity: Identity,
        rules: &Rules,
        parts: usize,
    ) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Error::ForeignFile(path.into()),
            _ => Error::file(path)(error),
        })?;
        // Inspect the folder before creating the lock file, so that a refused folder stays unchanged. Inspect it again
        // with the lock held, because another run may have changed it in between.
        inspect(path, &identity, rules)?;
        let lock = path.join(LOCK);
        // Windows locks only a file that is open for reading or writing.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&lock);
        let file = file.map_err(Error::file(&lock))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::InUse(path.into()),
            TryLockError::Error(error) => Error::file(&lock)(error),
        })?;
        let found = inspect(path, &identity, rules)?;
        let stamp = rules.stamp();
        let is_current = found.as_ref().is_some_and(|found| found.rules == stamp);
        let checkpoint = found.unwrap_or(Checkpoint {
            identity,
            rules: stamp.clone(),
            parts,
            layers: Vec::new(),
            is_complete: false,
        });
        let mut folder = Self { path: path.into(), checkpoint, _lock: file };
        if is_current {
            folder.remove_unneeded_files()?;
        } else {
            folder.commit(|checkpoint| checkpoint.rules = stamp)?;
        }
        Ok(folder)
    }

    pub fn path_of(&self, name: Name) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// Returns the initial value of a file's checksum. It depends on the search and on the file's name, so a file that
    /// was renamed or copied from another search fails the check.
    pub fn seed(&self, name: Name) -> u32 {
        let Identity { name: problem, fingerprint, .. } = &self.checkpoint.identity;
        crc32fast::hash(format!("{problem} {fingerprint} {name}").as_bytes())
    }

    pub fn read<const N: usize>(&self, name: Name) -> Result<Reader<'static, N>, Error> {
        let path = self.path_of(name);
        match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::Damaged(path)),
            Err(error) => Err(Error::file(&path)(error)),
            Ok(file) => {
                Reader::new(Box::new(file), path, self.seed(name), self.checkpoint.identity.width)
            }
        }
    }

    pub fn write<const N: usize>(&self, name: Name) -> Result<Writer<File, N>, Error> {
        let path = self.path_of(name);
        let file = File::create(&path).map_err(Error::file(&path))?;
        Ok(Writer::new(file, path, self.seed(name), self.checkpoint.identity.width))
    }

    /// Returns the files that new successors must be checked against. They hold every visited state that a move from
    /// the last layer can reach.
    pub fn visited_files(&self, part: usize) -> Vec<Name> {
        let depths = (0..self.checkpoint.layers.len()).rev();
        if self.checkpoint.identity.is_reversible {
            depths.take(2).map(|depth| Name::Layer { depth, part }).collect()
        } else {
            depths.take(1).map(|depth| Name::Seen { depth, part }).collect()
        }
    }

    /// Changes the checkpoint and writes it durably. The files that the new checkpoint needs must already be synced.
    pub fn commit(&mut self, change: impl FnOnce(&mut Checkpoint)) -> Result<(), Error> {
        let (mut changed, draft) = (self.checkpoint.clone(), self.path.join(DRAFT));
        change(&mut changed);
        let sync_folder = || if cfg!(unix) { File::open(&self.path)?.sync_all() } else { Ok(()) };
        File::create(&draft)
            .and_then(|mut file| {
                file.write_all(changed.to_text().as_bytes()).and_then(|()| file.sync_all())
            })
            .and_then(|()| sync_folder())
            .and_then(|()| fs::rename(&draft, self.path.join(CHECKPOINT)))
            .map_err(Error::file(&draft))?;
        // The files of the old checkpoint must not be removed until the new checkpoint is safely on disk.
        self.checkpoint = changed;
        sync_folder().map_err(Error::file(&self.path))?;
        self.remove_unneeded_files()
    }

    /// Removes the files that the checkpoint does not need.
    pub fn remove_unneeded_files(&self) -> Result<(), Error> {
        let Checkpoint { identity, layers, .. } = &self.checkpoint;
        for entry in self.path.read_dir().map_err(Error::file(&self.path))? {
            let path = entry.map_err(Error::file(&self.path))?.path();
            let is_needed = match path.file_name().and_then(|name| Name::parse(name.to_str()?)) {
                Some(Name::Layer { depth, .. })
                    if depth + 1 == layers.len() || identity.wants_path =>
                {
                    depth < layers.len()
                }
                Some(name @ (Name::Layer { part, .. } | Name::Seen { part, .. })) => {
                    self.visited_files(part).contains(&name)
                }
                Some(Name::Runs(_)) => false,
                None => true,
            };
            if !is_needed {
                fs::remove_file(&path).map_err(Error::file(&path))?;
            }
        }
        Ok(())
    }
}

/// Returns the folder's checkpoint, if it has one. Returns an error if the folder does not belong to this search.
fn inspect(folder: &Path, identity: &Identity, rules: &Rules) -> Result<Option<Checkpoint>, Error> {
    let (path, mut stream) = (folder.join(CHECKPOINT), None);
    for entry in folder.read_dir().map_err(Error::file(folder))? {
        let entry = entry.map_err(Error::file(folder))?;
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        match entry.file_name().to_str() {
            Some(name) if SYSTEM_FILES.contains(&name) || name.starts_with("._") => {}
            Some(CHECKPOINT) if is_file => {}
            Some(DRAFT) if is_file && is_our_draft(&entry.path()) => {}
            Some(LOCK) if is_file && entry.metadata().is_ok_and(|lock| lock.len() == 0) => {}
            Some(name) if is_file && Name::parse(name).is_some() => stream = Some(entry.path()),
            _ => return Err(Error::ForeignFile(entry.path())),
        }
    }
    let checkpoint = match fs::read(&path) {
        Ok(bytes) => Checkpoint::parse(&bytes, &path)?,
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(Error::file(&path)(error)),
        Err(_) => return stream.map_or(Ok(None), |stream| Err(Error::ForeignFile(stream))),
    };
    if checkpoint.identity != *identity {
        let Identity { name, wants_path, .. } = checkpoint.identity;
        let theirs = format!(
            "{} {name:?}",
            if wants_path { "the path search for" } else { "the census of" }
        );
        return Err(Error::OtherProblem { folder: folder.into(), theirs });
    }
    if checkpoint.rules != rules.stamp() && !rules.are_assumed_same {
        return Err(Error::OtherRules(folder.into()));
    }
    Ok(Some(checkpoint))
}

/// Returns whether the file at `path` could be a partly written checkpoint. A missing file also counts, because another
/// run may have just renamed it.
fn is_our_draft(path: &Path) -> bool {
    let mut start = Vec::new();
    match File::open(path).and_then(|file| file.take(HEADER.len() as u64).read_to_end(&mut start)) {
        Ok(_) => HEADER.as_bytes().starts_with(&start),
        Err(error) => error.kind() == ErrorKind::NotFound,
    }
}
