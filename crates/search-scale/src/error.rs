//! The errors that prevent a search from starting or continuing.

use std::io;
use std::path::{Path, PathBuf};

use search_core::StopReason;

use crate::key::MAX_BYTES;

/// An error in a search on disk or on a cluster. Reaching a limit is not an error, and is reported in the result
/// instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("an encoded state must take from 1 to {MAX_BYTES} bytes, not {0}")]
    UnsupportedWidth(usize),
    #[error("`decode` does not return the state that was passed to `encode`")]
    BadEncoding,
    #[error("a search on disk needs a memory limit of at least {0} bytes")]
    TooLittleMemory(usize),
    #[error("{} was not written by a search; use a new or empty folder", .0.display())]
    ForeignFile(PathBuf),
    #[error("{} belongs to another search ({theirs}); use a new or empty folder", folder.display())]
    #[non_exhaustive]
    OtherProblem { folder: PathBuf, theirs: String },
    #[error(
        "{} was written by another build of this program, or for another version of the rules; use a new folder, or state that the rules are the same",
        .0.display()
    )]
    OtherRules(PathBuf),
    #[error("{} is in use by another run", .0.display())]
    InUse(PathBuf),
    #[error("{} has format version {version}, which this program cannot read", path.display())]
    #[non_exhaustive]
    UnknownVersion { path: PathBuf, version: String },
    #[error("{} is damaged or missing; restore it, or start again in a new folder", .0.display())]
    Damaged(PathBuf),
    #[error("cannot use {}: {cause}; the last checkpoint is still valid", path.display())]
    #[non_exhaustive]
    File { path: PathBuf, kind: io::ErrorKind, cause: String },
    #[error("there is no rank {rank} among {hosts} hosts; ranks start at 0")]
    #[non_exhaustive]
    NoSuchRank { rank: usize, hosts: usize },
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    CannotListen { address: String, cause: String },
    #[error("the process of rank {rank} disagrees on {subject}")]
    #[non_exhaustive]
    Disagreement { rank: usize, subject: &'static str },
    #[error("the process of rank {rank} at {address} {cause}")]
    #[non_exhaustive]
    Peer { rank: usize, address: String, cause: &'static str },
    #[error("{0}")]
    InvalidSpace(StopReason),
}

impl Error {
    /// Returns a function for `map_err` that converts an I/O error on `path`.
    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::File { path: path.into(), kind: error.kind(), cause: error.to_string() }
    }
}

/// The reason why a search ended early, which is either a limit or an error.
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
