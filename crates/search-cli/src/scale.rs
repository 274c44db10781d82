//! Searches on disk and across machines: their options, and what a puzzle gives them.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::time::Duration;

use search_core::analysis::Census;
use search_core::{Encoded, Search, StopReason, Unit};
use search_scale::{Disk, Error};

use crate::failure::Failure;
use crate::input;
use crate::options::parse_time;

#[derive(clap::Args)]
#[command(next_help_heading = "Past memory")]
pub struct Options {
    /// Keep the layers in this folder, within the memory limit; the same command resumes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["hosts", "store"])]
    disk: Option<PathBuf>,

    #[command(flatten)]
    resuming: Resuming,

    /// Share the work between the hosts in this file, an address:port a line; run it once on each
    #[arg(long, value_name = "FILE", requires = "rank", conflicts_with = "store")]
    hosts: Option<PathBuf>,

    /// This host's line in that file, from 0; rank 0 prints the result
    #[arg(long, value_name = "N", requires = "hosts")]
    rank: Option<usize>,

    /// Give up on a host that has not come, or has been silent, for this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time, requires = "hosts")]
    peer_timeout: Duration,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Resuming {
    /// Resume the --disk folder although another build of this program wrote it, because the rules have not changed
    #[arg(long, requires = "disk")]
    same_rules: bool,
}

impl Resuming {
    pub fn folder(&self, path: PathBuf) -> Folder {
        Folder { path, has_same_rules: self.same_rules }
    }
}

/// The folder that `--disk` names.
pub struct Folder {
    path: PathBuf,
    has_same_rules: bool,
}

/// What distinguishes a search from any other that could have used the same folder or the same hosts.
pub struct Identity {
    pub name: String,
    pub rules_version: Option<&'static str>,
    /// See [`Source::unknown_input`](crate::input::Source::unknown_input).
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

/// Where the states of a census are kept, if not in this process.
pub enum Place {
    Disk(Folder),
    #[cfg_attr(not(feature = "cluster"), allow(dead_code))]
    Cluster {
        hosts: Vec<SocketAddr>,
        rank: usize,
        timeout: Duration,
    },
}

impl Options {
    pub fn place(self) -> Result<Option<Place>, Failure> {
        match (self.disk, self.hosts.zip(self.rank)) {
            (_, Some(_)) if !cfg!(feature = "cluster") => Err(no_cluster()),
            (_, Some((file, rank))) => {
                Ok(Some(Place::Cluster { hosts: hosts(&file)?, rank, timeout: self.peer_timeout }))
            }
            (disk, None) => Ok(disk.map(|path| Place::Disk(self.resuming.folder(path)))),
        }
    }
}

fn no_cluster() -> Failure {
    Failure::input(
        "--hosts",
        "this build has no cluster support; build or install it with `--features cluster`",
    )
}

fn hosts(file: &Path) -> Result<Vec<SocketAddr>, Failure> {
    let mut hosts = Vec::new();
    for line in input::lines(file, &Default::default(), None)? {
        let line = line?;
        let text =
            line.text.trim_matches(|mark: char| mark.is_whitespace() || "\",;".contains(mark));
        let fault = |cause: String| {
            Failure::input(format!("{}, line {}", input::name(file), line.number), cause)
        };
        let found = text
            .to_socket_addrs()
            .map_err(|error| fault(format!("{text:?} is not an address:port ({error})")))?;
        // A host's own name often has a loopback address besides the one that its peers know.
        match found.min_by_key(|host| (host.ip().is_loopback(), *host)) {
            Some(host) if host.port() == 0 || host.ip().is_unspecified() => {
                return Err(fault(format!("no peer could call {host}")));
            }
            Some(host) if hosts.contains(&host) => {
                return Err(fault(format!("{host} is listed twice")));
            }
            host => hosts.push(host.ok_or_else(|| fault(format!("{text:?} has no address")))?),
        }
    }
    Ok(hosts)
}

impl Place {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Disk(_) => "disk",
            Self::Cluster { .. } => "cluster",
        }
    }

    /// Whether another process prints the result.
    pub fn is_silent(&self) -> bool {
        matches!(self, Self::Cluster { rank: 1.., .. })
    }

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
            | Error::Unfit(StopReason::FalseDeclaration(..))
            | Error::Peer { .. } => Self::Failed(error.to_string()),
            Error::OtherRules(_) => Self::BadInput(format!("{error} with --same-rules")),
            refusal => Self::BadInput(refusal.to_string()),
        }
    }
}
