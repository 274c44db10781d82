//! Connects every pair of processes, and checks that they mean the same search.
//!
//! Timely's own connector never gives up, and prints. Here each process calls those of lower rank
//! and answers those of higher, and both ends send a [`Hello`].

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use search_core::{Cancel, StopReason};

use super::Cluster;
use crate::error::{Error, Halt};
use crate::job::Job;

/// What every version begins with, so that each can tell another from a stranger.
const MAGIC: u32 = u32::from_le_bytes(*b"SSCL");
/// Raised when the messages change within a version of the crate.
const PROTOCOL: u32 = 1;
const RETRY: Duration = Duration::from_millis(20);
/// How long a call may take to connect, and a caller to speak, before others get their turn.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
struct Hello {
    rank: u32,
    version: u32,
    hosts: u32,
    problem: u32,
    threads: u32,
}

impl Hello {
    fn exchange(self, socket: &mut TcpStream, patience: Duration) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(patience))?;
        let Self { rank, version, hosts, problem, threads } = self;
        let mut words = [MAGIC, rank, version, hosts, problem, threads].map(u32::to_le_bytes);
        socket.write_all(words.as_flattened())?;
        socket.read_exact(words.as_flattened_mut())?;
        match words.map(u32::from_le_bytes) {
            [MAGIC, rank, version, hosts, problem, threads] => {
                Ok(Self { rank, version, hosts, problem, threads })
            }
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn dispute(self, other: Self) -> Option<&'static str> {
        [
            (self.version != other.version, "the version or the build of the program"),
            (self.hosts != other.hosts, "the number of hosts"),
            (self.problem != other.problem, "the problem"),
        ]
        .into_iter()
        .find_map(|(differs, subject)| differs.then_some(subject))
    }
}

/// A socket for each other process, and the number of threads that all can run.
pub(super) fn connect(
    cluster: &Cluster,
    job: &Job<'_>,
) -> Result<(Vec<Option<TcpStream>>, usize), Halt> {
    let Cluster { name, rules, hosts, rank, timeout } = cluster;
    let address = hosts.get(*rank).ok_or(Error::NoSuchRank { rank: *rank, hosts: hosts.len() })?;
    let listener = TcpListener::bind(listening_address(*address, hosts))
        .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|error| Error::CannotListen {
        address: address.to_string(),
        cause: error.to_string(),
    })?;
    let checksum = |text: String| crc32fast::hash(text.as_bytes());
    let mine = Hello {
        rank: *rank as u32,
        version: checksum(format!("{} {PROTOCOL}{}", env!("CARGO_PKG_VERSION"), rules.stamp())),
        hosts: hosts.len() as u32,
        problem: checksum(format!(
            "{name} {} {} {}",
            job.fingerprint, job.width, job.is_reversible
        )),
        threads: rayon::current_num_threads() as u32,
    };

    let (began, mut threads, mut dispute) = (Instant::now(), mine.threads, None);
    let mut sockets: Vec<Option<TcpStream>> = hosts.iter().map(|_| None).collect();
    // A disagreement waits until all have met, so that each process learns of it at first hand.
    while let Some(missing) = (0..hosts.len()).find(|peer| peer != rank && sockets[*peer].is_none())
    {
        let left = timeout.saturating_sub(began.elapsed());
        if left.is_zero() {
            return Err(dispute
                .unwrap_or_else(|| cluster.trouble(missing, "did not come in time"))
                .into());
        } else if job.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(StopReason::Cancelled.into());
        } else if job.limits.time.is_some_and(|time| began.elapsed() >= time) {
            return Err(StopReason::TimeLimit.into());
        }
        let (socket, patience) = if missing < *rank {
            (TcpStream::connect_timeout(&hosts[missing], left.min(PATIENCE)), left)
        } else {
            (listener.accept().map(|(socket, _)| socket), left.min(PATIENCE))
        };
        // A call to a local port that no one has yet can be connected to itself.
        let socket =
            socket.ok().filter(|socket| socket.local_addr().ok() != socket.peer_addr().ok());
        let Some((theirs, socket)) = socket
            .and_then(|mut socket| Some((mine.exchange(&mut socket, patience).ok()?, socket)))
        else {
            std::thread::sleep(RETRY);
            continue;
        };
        let peer = theirs.rank as usize;
        let is_expected = if missing < *rank {
            peer == missing
        } else {
            peer > *rank && matches!(sockets.get(peer), Some(None))
        };
        let subject = mine.dispute(theirs).or((!is_expected).then_some("the ranks"));
        dispute = dispute.or(subject.map(|subject| Error::Disagreement { rank: peer, subject }));
        if !is_expected {
            break;
        }
        (sockets[peer], threads) = (Some(socket), threads.min(theirs.threads.max(1)));
    }
    dispute.map_or(Ok((sockets, threads as usize)), |dispute| Err(dispute.into()))
}

/// Where to listen. Many hosts resolve their own name to a loopback address, which no other host can
/// call. A process with such an address and peers elsewhere listens on all that it has.
fn listening_address(own: SocketAddr, hosts: &[SocketAddr]) -> SocketAddr {
    match hosts.iter().find(|peer| own.ip().is_loopback() && !peer.ip().is_loopback()) {
        Some(SocketAddr::V4(_)) => (Ipv4Addr::UNSPECIFIED, own.port()).into(),
        Some(SocketAddr::V6(_)) => (Ipv6Addr::UNSPECIFIED, own.port()).into(),
        None => own,
    }
}

#[test]
fn a_loopback_address_is_widened_only_for_peers_elsewhere() {
    for (hosts, expected) in [
        (["127.0.1.1:7000", "192.0.2.7:7001"], "0.0.0.0:7000"),
        (["127.0.1.1:7000", "[2001:db8::7]:7001"], "[::]:7000"),
        (["127.0.1.1:7000", "127.0.0.1:7001"], "127.0.1.1:7000"),
        (["192.0.2.6:7000", "192.0.2.7:7001"], "192.0.2.6:7000"),
    ] {
        let hosts = hosts.map(|host| host.parse().unwrap());
        assert_eq!(listening_address(hosts[0], &hosts).to_string(), expected);
    }
}
