//! Why a search could not begin, or could not go on.

use std::io;
use std::path::{Path, PathBuf};

use search_core::StopReason;

use crate::key::MAX_BYTES;

/// A failure outside the search itself. Meeting a limit is not one: the result then says so.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("a state must take from 1 to {MAX_BYTES} bytes, not {0}")]
    UnsupportedWidth(usize),
    #[error("`decode` does not give back the state that `encode` was given")]
    BadEncoding,
    #[error("a search on disk needs a memory limit of at least {0} bytes")]
    TooLittleMemory(usize),
    #[error("{} is not part of a search: give a new or empty folder", .0.display())]
    ForeignFile(PathBuf),
    #[error("{} belongs to another search, of {theirs:?}: give a new or empty folder", folder.display())]
    #[non_exhaustive]
    OtherProblem { folder: PathBuf, theirs: String },
    #[error(
        "{} was written by another build of this program, or for another version of the rules: give a new folder, or state that the rules are the same",
        .0.display()
    )]
    OtherRules(PathBuf),
    #[error("{} is in use by another run", .0.display())]
    InUse(PathBuf),
    #[error("{} is in version {version} of the format, which is not known here", path.display())]
    #[non_exhaustive]
    UnknownVersion { path: PathBuf, version: String },
    #[error("{} is damaged or missing: restore it, or begin again in a new folder", .0.display())]
    Damaged(PathBuf),
    #[error("cannot use {}: {cause}; the last checkpoint still stands", path.display())]
    #[non_exhaustive]
    File { path: PathBuf, kind: io::ErrorKind, cause: String },
    #[error("there is no rank {rank} among {hosts} hosts, which count from 0")]
    #[non_exhaustive]
    NoSuchRank { rank: usize, hosts: usize },
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    CannotListen { address: String, cause: String },
    #[error("the process of rank {rank} disagrees on {subject}")]
    #[non_exhaustive]
    Disagreement { rank: usize, subject: &'static str },
    #[error("the process of rank {rank} at {address} {trouble}")]
    #[non_exhaustive]
    Peer { rank: usize, address: String, trouble: &'static str },
    #[error("{0}")]
    Unfit(StopReason),
}

impl Error {
    /// For `map_err`.
    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::File { path: path.into(), kind: error.kind(), cause: error.to_string() }
    }
}

/// Why work ended early.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Stopped(StopReason),
    Failed(Error),
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
