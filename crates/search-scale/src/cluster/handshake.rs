//! Connects every pair of processes, and checks that they are running the same search.
//!
//! The connector in the `timely` crate retries forever and prints messages, so this module replaces it. Each process
//! connects to the processes of lower rank, and accepts connections from the processes of higher rank. Both ends then
//! send a [`Hello`].

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use search_core::{Cancel, StopReason};

use super::settings::Settings;
use crate::error::{Error, Halt};
use crate::job::Job;

/// The first word of a `Hello` in every version. It distinguishes a peer with another version from an unrelated
/// program.
const MAGIC: u32 = u32::from_le_bytes(*b"SSCL");
/// Increase this number if the messages change within one version of the crate.
const PROTOCOL: u32 = 1;
const RETRY_DELAY: Duration = Duration::from_millis(20);
/// How long to wait for one connection attempt, or for the `Hello` of an accepted connection, before trying again.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
struct Hello {
    rank: u32,
    version: u32,
    hosts: u32,
    problem: u32,
    threads: u32,
}

impl Hello {
    fn exchange(self, socket: &mut TcpStream, read_timeout: Duration) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(read_timeout))?;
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

    /// Returns the first subject on which the two processes disagree.
    fn disagreement(self, other: Self) -> Option<&'static str> {
        [
            (self.version != other.version, "the version or the build of the program"),
            (self.hosts != other.hosts, "the number of hosts"),
            (self.problem != other.problem, "the problem"),
        ]
        .into_iter()
        .find_map(|(differs, subject)| differs.then_some(subject))
    }
}

/// Connects to every peer. Returns a socket for each rank except this process's rank, and the smallest number of
/// threads that any process has.
pub(super) fn connect(
    settings: &Settings,
    job: &Job<'_>,
) -> Result<(Vec<Option<TcpStream>>, usize), Halt> {
    let Settings { name, rules, hosts, rank, timeout } = settings;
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

    let (began, mut threads, mut disagreement) = (Instant::now(), mine.threads, None);
    let mut sockets: Vec<Option<TcpStream>> = hosts.iter().map(|_| None).collect();
    // A disagreement is reported only after all processes have connected, so that each process detects it for itself.
    while let Some(missing) = (0..hosts.len()).find(|peer| peer != rank && sockets[*peer].is_none())
    {
        let left = timeout.saturating_sub(began.elapsed());
        if left.is_zero() {
            return Err(disagreement
                .unwrap_or_else(|| settings.peer_error(missing, "did not connect in time"))
                .into());
        } else if job.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(StopReason::Cancelled.into());
        } else if job.limits.time.is_some_and(|time| began.elapsed() >= time) {
            return Err(StopReason::TimeLimit.into());
        }
        let (socket, read_timeout) = if missing < *rank {
            (TcpStream::connect_timeout(&hosts[missing], left.min(ATTEMPT_TIMEOUT)), left)
        } else {
            (listener.accept().map(|(socket, _)| socket), left.min(ATTEMPT_TIMEOUT))
        };
        // TCP can connect a socket to itself if nothing is listening on a local port yet. Discard such a connection.
        let socket =
            socket.ok().filter(|socket| socket.local_addr().ok() != socket.peer_addr().ok());
        let Some((theirs, socket)) = socket
            .and_then(|mut socket| Some((mine.exchange(&mut socket, read_timeout).ok()?, socket)))
        else {
            std::thread::sleep(RETRY_DELAY);
            continue;
        };
        let peer = theirs.rank as usize;
        let is_expected = if missing < *rank {
            peer == missing
        } else {
            peer > *rank && matches!(sockets.get(peer), Some(None))
        };
        let subject = mine.disagreement(theirs).or((!is_expected).then_some("the ranks"));
        disagreement =
            disagreement.or(subject.map(|subject| Error::Disagreement { rank: peer, subject }));
        if !is_expected {
            break;
        }
        (sockets[peer], threads) = (Some(socket), threads.min(theirs.threads.max(1)));
    }
    disagreement.map_or(Ok((sockets, threads as usize)), |disagreement| Err(disagreement.into()))
}

/// Returns the address to listen on.
///
/// Many hosts resolve their own name to a loopback address, which other hosts cannot reach. If a process has a loopback
/// address and a peer does not, the process listens on all of its addresses.
fn listening_address(own: SocketAddr, hosts: &[SocketAddr]) -> SocketAddr {
    match hosts.iter().find(|peer| own.ip().is_loopback() && !peer.ip().is_loopback()) {
        Some(SocketAddr::V4(_)) => (Ipv4Addr::UNSPECIFIED, own.port()).into(),
        Some(SocketAddr::V6(_)) => (Ipv6Addr::UNSPECIFIED, own.port()).into(),
        None => own,
    }
}

#[test]
fn a_process_listens_on_all_addresses_only_if_it_has_a_loopback_address_and_a_remote_peer() {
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
