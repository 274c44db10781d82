//! The settings of a search on disk or on a cluster.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use search_core::analysis::Census;
use search_core::{Encoded, Search, StopReason, Unit};
use search_scale::{Disk, Error};

use crate::error::Failure;

/// The folder that `--disk` names.
pub struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) has_same_rules: bool,
}

/// What distinguishes a search from any other that could have used the same folder or the same hosts.
pub struct Identity {
    pub name: String,
    pub rules_version: Option<&'static str>,
    /// See [`Source::unknown_input`](super::Source::unknown_input).
    pub unknown_input: Option<String>,
}

impl Folder {
    pub fn open(&self, identity: Identity) -> Disk {
        let mut disk = Disk::new(identity.name, &self.path);
        if let Some(version) = identity.unknown_input.or(identity.rules_version.map(String::from)) {
            disk = disk.rules_version(version);
        }
        if self.has_same_rules { disk.assume_same_rules() } else { disk }
    }
}

/// Where a census keeps its states, if they are not in the memory of this process.
pub enum Place {
    Disk(Folder),
    #[cfg_attr(not(feature = "cluster"), allow(dead_code))]
    Cluster {
        hosts: Vec<SocketAddr>,
        rank: usize,
        timeout: Duration,
    },
}

pub(crate) fn no_cluster() -> Failure {
    Failure::input(
        "--hosts",
        "this build has no cluster support; build or install it with `--features cluster`",
    )
}

impl Place {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Disk(_) => "disk",
            Self::Cluster { .. } => "cluster",
        }
    }

    /// Returns whether another process prints the result.
    pub fn is_silent(&self) -> bool {
        matches!(self, Self::Cluster { rank: 1.., .. })
    }

    /// Returns the flag that selected this place.
    pub fn flag(&self) -> &'static str {
        if let Self::Disk(_) = self { "--disk" } else { "--hosts" }
    }

    pub fn census<S: Encoded<Cost = Unit> + Sync>(
        &self,
        search: Search<&S>,
        identity: Identity,
    ) -> Result<Census, Failure> {
        Ok(match self {
            Self::Disk(folder) => folder.open(identity).census(&search)?,
            #[cfg(feature = "cluster")]
            Self::Cluster { hosts, rank, timeout } => {
                let mut cluster = search_scale::Cluster::new(identity.name, hosts.clone(), *rank);
                if let Some(version) = identity.rules_version {
                    cluster = cluster.rules_version(version);
                }
                cluster.timeout(*timeout).census(&search)?
            }
            #[cfg(not(feature = "cluster"))]
            Self::Cluster { .. } => return Err(no_cluster()),
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Damaged(_)
            | Error::File { .. }
            | Error::CannotListen { .. }
            | Error::InvalidSpace(StopReason::FalseDeclaration(..))
            | Error::Peer { .. } => Self::Failed(error.to_string()),
            Error::OtherRules(_) => Self::BadInput(format!("{error} with --same-rules")),
            refusal => Self::BadInput(refusal.to_string()),
        }
    }
}
