//! Breadth-first search across machines, on timely dataflow.

mod handshake;
mod link;
mod shard;
mod worker;

use std::net::SocketAddr;
use std::ops::Deref;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::Duration;

use link::Health;
use search_core::analysis::Census;
use search_core::{Encoded, Search, Stats, StopReason, Unit};
use timely::communication::Hooks;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use worker::{Host, MESSAGE_BYTES, work};

use crate::error::{Error, Halt};
use crate::job::Job;
use crate::key::for_width;
use crate::rules::Rules;
use search_core::SharedMeter;

/// A census that several processes share, each keeping its part of the states in memory.
///
/// Run the same call on each host, with that host's `rank`. Each process listens only on its own
/// address, or on all if that is a loopback address and a peer's is not.
/// **Nothing is authenticated or encrypted**, so use a network that you trust.
///
/// ```
/// # use search_core::{doctest::Reach, prelude::*};
/// let alone = search_scale::Cluster::new("reach 8", ["127.0.0.1:0".parse()?], 0);
/// assert_eq!(alone.census(&Search::new(&Reach(8), 1))?.layers, [1, 1, 2, 3, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Cluster {
    name: String,
    rules: Rules,
    hosts: Vec<SocketAddr>,
    rank: usize,
    timeout: Duration,
}

impl Cluster {
    /// The process at position `rank` among `hosts`. The processes refuse to start unless they have
    /// the same `name`, the same starts and the same build of the program.
    pub fn new(
        name: impl Into<String>,
        hosts: impl IntoIterator<Item = SocketAddr>,
        rank: usize,
    ) -> Self {
        Self {
            name: name.into(),
            rules: Rules::default(),
            hosts: hosts.into_iter().collect(),
            rank,
            timeout: Duration::from_secs(30),
        }
    }

    /// Lets different builds work together, provided that they all give this version of the rules.
    pub fn rules_version(mut self, version: impl Into<String>) -> Self {
        self.rules.version = Some(version.into());
        self
    }

    /// Gives up on a peer that has not come, or has been silent, for this long: 30 seconds unless set.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: timeout.clamp(Duration::from_millis(1), Duration::from_secs(1 << 30)),
            ..self
        }
    }

    /// Counts the reachable states by depth. Every process gets the result.
    ///
    /// Each uses as many threads as the smallest of their rayon pools has. The limits hold for each
    /// process by itself, and one that meets a limit stops them all. In the statistics the memory is
    /// this process's, and the counts are those of all, over the finished layers.
    ///
    /// # Errors
    /// A peer disagrees, never comes, dies or falls silent. This process cannot listen. The encoding
    /// is unfit.
    pub fn census<S, P>(&self, search: &Search<P>) -> Result<Census, Error>
    where
        S: Encoded<Cost = Unit> + Sync,
        P: Deref<Target = S>,
    {
        match self.run(&Job::new(search, &|_| true)?) {
            Ok(census) => Ok(census),
            Err(Halt::Stopped(reason)) => {
                Ok(Census::new(Vec::new(), Some(reason), Stats::default()))
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn run(&self, job: &Job<'_>) -> Result<Census, Halt> {
        let (sockets, threads) = handshake::connect(self, job)?;
        let (health, links) = Health::watch(self, sockets)?;
        let mut hooks = Hooks::default();
        // Timely asks for buffers of 1 MiB, four for each peer, and would keep every one that it has
        // needed. It makes do with any that holds the longest message, and ours are bounded.
        hooks.refill.logic = Arc::new(|_| Box::new(vec![0; MESSAGE_BYTES]));
        hooks.refill.limit = Some(0);
        let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
        let (builders, guard) =
            initialize_networking_from_sockets(local, links, self.rank, threads, hooks)
                .map_err(|_| StopReason::OutOfMemory)?;
        // Dropping it would panic after a failure. `Health` waits for timely's threads instead.
        std::mem::forget(guard);

        let host =
            Host::new(job, SharedMeter::new(job.limits.clone()), &health, threads, self.timeout);
        let results: Vec<_> = std::thread::scope(|scope| {
            let start = |builder| scope.spawn(|| for_width!(job.width, work(&host, builder)));
            let workers: Vec<_> = builders.into_iter().map(start).collect();
            workers.into_iter().map(|worker| worker.join().flatten()).collect()
        });
        let failure = health.close(self.timeout);
        let mut censuses =
            results.into_iter().map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)));
        // A worker with a result has heard from every other, whatever has happened since.
        let census = censuses.by_ref().fold(None, Option::or);
        Ok(census
            .ok_or_else(|| failure.unwrap_or_else(|| self.trouble(self.rank, "has failed")))?)
    }

    fn trouble(&self, rank: usize, trouble: &'static str) -> Error {
        Error::Peer { rank, address: self.hosts[rank].to_string(), trouble }
    }
}
