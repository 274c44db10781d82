//! The options that move a search to a disk or to a cluster.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::Failure;
use crate::input;
use crate::instance::scale::{Folder, Place, no_cluster};
use crate::limits::parse_time;

#[derive(clap::Args)]
#[command(next_help_heading = "Disk and cluster")]
pub struct Options {
    /// Keep the layers in this folder instead of in memory; run the same command again to resume
    #[arg(long, value_name = "DIR", conflicts_with_all = ["hosts", "store"])]
    disk: Option<PathBuf>,

    #[command(flatten)]
    resuming: Resuming,

    /// Share the work among the hosts in this file, one address:port per line; run the command on each host
    #[arg(long, value_name = "FILE", requires = "rank", conflicts_with = "store")]
    hosts: Option<PathBuf>,

    /// This host's position in the --hosts file, counted from 0; rank 0 prints the result
    #[arg(long, value_name = "N", requires = "hosts")]
    rank: Option<usize>,

    /// Give up on a host that has not connected, or has been silent, for this long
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
        // A host's own name often resolves to a loopback address as well as to the address that its peers use.
        match found.min_by_key(|host| (host.ip().is_loopback(), *host)) {
            Some(host) if host.port() == 0 || host.ip().is_unspecified() => {
                return Err(fault(format!("other hosts cannot connect to {host}")));
            }
            Some(host) if hosts.contains(&host) => {
                return Err(fault(format!("{host} is listed twice")));
            }
            host => hosts.push(host.ok_or_else(|| fault(format!("{text:?} has no address")))?),
        }
    }
    Ok(hosts)
}
