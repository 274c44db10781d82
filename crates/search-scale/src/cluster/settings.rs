//! The settings of one process in a cluster.

use std::net::SocketAddr;
use std::time::Duration;

use crate::error::Error;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub name: String,
    pub rules: Rules,
    pub hosts: Vec<SocketAddr>,
    /// The index of this process in `hosts`.
    pub rank: usize,
    /// How long to wait for a peer that does not connect or does not respond.
    pub timeout: Duration,
}

impl Settings {
    /// Builds the error for a failure of the process with this rank.
    pub fn peer_error(&self, rank: usize, cause: &'static str) -> Error {
        Error::Peer { rank, address: self.hosts[rank].to_string(), cause }
    }
}
