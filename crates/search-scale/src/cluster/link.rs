//! The sockets as timely gets them.
//!
//! Timely panics when a socket fails, and waits for ever when a peer falls silent. A [`Link`] reports
//! either to [`Health`] instead, which the workers watch.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use timely::communication::allocator::zero_copy::stream::Stream;

use super::Cluster;
use crate::error::Error;

/// Timely ends a stream with a header of this many zeros.
const FAREWELL: usize = 48;

pub(super) struct Health {
    cluster: Cluster,
    sockets: Vec<TcpStream>,
    failure: OnceLock<Error>,
    /// Set once the workers have gone.
    closed: OnceLock<()>,
}

impl Health {
    pub fn watch(
        cluster: &Cluster,
        sockets: Vec<Option<TcpStream>>,
    ) -> Result<(Arc<Self>, Vec<Option<Link>>), Error> {
        let copy = |socket: &TcpStream| {
            socket.set_read_timeout(Some(cluster.timeout))?;
            socket.try_clone()
        };
        let copies = sockets.iter().flatten().map(copy).collect::<io::Result<_>>();
        let copies =
            copies.map_err(|_| cluster.trouble(cluster.rank, "cannot open enough sockets"))?;
        let health = Arc::new(Self {
            cluster: cluster.clone(),
            sockets: copies,
            failure: OnceLock::new(),
            closed: OnceLock::new(),
        });
        let link = |(rank, socket): (usize, Option<_>)| {
            Some(Link { socket: socket?, rank, zeros: 0, health: health.clone() })
        };
        let links = sockets.into_iter().enumerate().map(link).collect();
        Ok((health, links))
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Records the first failure, and cuts every connection, so that the peers learn of it at once.
    pub fn fail(&self, rank: Option<usize>, trouble: &'static str) {
        self.failure
            .get_or_init(|| self.cluster.trouble(rank.unwrap_or(self.cluster.rank), trouble));
        self.sockets.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }

    /// Waits for timely's threads to send what is left, and returns the failure if there was one.
    pub fn close(self: Arc<Self>, timeout: Duration) -> Option<Error> {
        self.closed.get_or_init(|| ());
        let began = Instant::now();
        while Arc::strong_count(&self) > 1 && began.elapsed() < timeout {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.failure.get().cloned()
    }
}

pub(super) struct Link {
    socket: TcpStream,
    rank: usize,
    /// How many of the last bytes read were zeros.
    zeros: usize,
    health: Arc<Health>,
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let trouble = loop {
            match self.socket.read(buffer) {
                Ok(0) if self.zeros >= FAREWELL => return Ok(0),
                Ok(length @ 1..) => {
                    let zeros =
                        buffer[..length].iter().rev().take_while(|&&byte| byte == 0).count();
                    self.zeros = if zeros == length { self.zeros + zeros } else { zeros };
                    return Ok(length);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    break "has fallen silent";
                }
                _ => break "is gone",
            }
        };
        self.health.fail(Some(self.rank), trouble);
        // This ends timely's thread with no message. Done while a worker lives, it would panic that.
        self.health.closed.wait();
        std::panic::resume_unwind(Box::new(()))
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.socket.write_all(bytes).is_err() {
            self.health.fail(Some(self.rank), "is gone");
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { socket: self.socket.try_clone()?, health: self.health.clone(), ..*self })
    }

    fn set_nonblocking(&self, is_nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(is_nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.socket.shutdown(how).or(Ok(()))
    }
}
