//! Breadth-first search on several machines, built on the `timely` dataflow crate.

mod handshake;
mod link;
mod settings;
mod shard;
mod worker;

use std::net::SocketAddr;
use std::ops::Deref;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::Duration;

use link::Health;
use search_core::analysis::Census;
use search_core::{Encoded, Search, SharedMeter, Stats, StopReason, Unit};
use settings::Settings;
use timely::communication::Hooks;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use worker::{Host, MESSAGE_BYTES, work};

use crate::error::{Error, Halt};
use crate::job::Job;
use crate::key::for_width;
use crate::rules::Rules;

/// A census that is divided among several processes. Each process keeps its share of the states in memory.
///
/// Make the same call on every host, and pass the `rank` of that host. Each process listens only on its own address. If
/// that is a loopback address and a peer's address is not, the process listens on all of its addresses.
///
/// **The connections are not authenticated or encrypted**, so use a network that you trust.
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
    settings: Settings,
}

impl Cluster {
    /// Creates the process whose address is `hosts[rank]`. The processes refuse to start unless they all have the same
    /// `name`, the same starts and the same build of the program.
    pub fn new(
        name: impl Into<String>,
        hosts: impl IntoIterator<Item = SocketAddr>,
        rank: usize,
    ) -> Self {
        let settings = Settings {
            name: name.into(),
            rules: Rules::default(),
            hosts: hosts.into_iter().collect(),
            rank,
            timeout: Duration::from_secs(30),
        };
        Self { settings }
    }

    /// Lets different builds of the program work together, provided that they all set the same version of the rules.
    pub fn rules_version(mut self, version: impl Into<String>) -> Self {
        self.settings.rules.version = Some(version.into());
        self
    }

    /// Sets how long to wait for a peer that does not connect or does not respond. The default is 30 seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout =
            timeout.clamp(Duration::from_millis(1), Duration::from_secs(1 << 30));
        self
    }

    /// Counts the reachable states at each depth. Every process receives the result.
    ///
    /// Every process uses as many threads as the smallest rayon pool among the processes. Limits apply to each process
    /// separately, and a process that reaches a limit stops all the others.
    ///
    /// In the statistics, the memory is that of this process. The counts are the totals of all processes for the
    /// completed layers.
    ///
    /// # Errors
    /// Returns an error if:
    ///
    /// - a peer runs a different search, never connects, disconnects or stops responding;
    /// - this process cannot listen on its address;
    /// - the space's encoding or one of its declarations is invalid.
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
        let settings = &self.settings;
        let (sockets, threads) = handshake::connect(settings, job)?;
        let (health, links) = Health::watch(settings, sockets)?;
        let mut hooks = Hooks::default();
        // By default, timely allocates four buffers of 1 MiB for each peer, and keeps every buffer that it has ever
        // needed. Any buffer that holds the longest message works, and our messages have a bounded size.
        hooks.refill.logic = Arc::new(|_| Box::new(vec![0; MESSAGE_BYTES]));
        hooks.refill.limit = Some(0);
        let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
        let (builders, guard) =
            initialize_networking_from_sockets(local, links, settings.rank, threads, hooks)
                .map_err(|_| StopReason::OutOfMemory)?;
        // Dropping the guard would panic after a failure. `Health::close` waits for timely's threads instead.
        std::mem::forget(guard);

        let host = Host::new(
            job,
            SharedMeter::new(job.limits.clone()),
            &health,
            threads,
            settings.timeout,
        );
        let results: Vec<_> = std::thread::scope(|scope| {
            let start = |builder| scope.spawn(|| for_width!(job.width, work(&host, builder)));
            let workers: Vec<_> = builders.into_iter().map(start).collect();
            workers.into_iter().map(|worker| worker.join().flatten()).collect()
        });
        let failure = health.close(settings.timeout);
        let mut censuses =
            results.into_iter().map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)));
        // A worker has a result only if it received the counts of every other worker, so a later failure does not
        // invalidate that result.
        let census = censuses.by_ref().fold(None, Option::or);
        Ok(census.ok_or_else(|| {
            failure.unwrap_or_else(|| settings.peer_error(settings.rank, "has failed"))
        })?)
    }
}
