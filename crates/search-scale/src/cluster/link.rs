//! Wraps the sockets that the `timely` crate uses, in order to detect failed peers.
//!
//! Timely panics when a socket fails, and waits forever when a peer stops responding. A [`Link`] reports both failures
//! to [`Health`] instead, and the workers poll `Health`.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use timely::communication::allocator::zero_copy::stream::Stream;

use super::settings::Settings;
use crate::error::Error;

/// Timely ends a stream with a header of this many zero bytes.
const END_MARKER_LEN: usize = 48;

/// The state of the connections of one process.
pub(super) struct Health {
    settings: Settings,
    sockets: Vec<TcpStream>,
    failure: OnceLock<Error>,
    /// Set after all workers have finished.
    closed: OnceLock<()>,
}

impl Health {
    pub fn watch(
        settings: &Settings,
        sockets: Vec<Option<TcpStream>>,
    ) -> Result<(Arc<Self>, Vec<Option<Link>>), Error> {
        let copy = |socket: &TcpStream| {
            socket.set_read_timeout(Some(settings.timeout))?;
            socket.try_clone()
        };
        let copies = sockets.iter().flatten().map(copy).collect::<io::Result<_>>();
        let copies =
            copies.map_err(|_| settings.peer_error(settings.rank, "cannot open enough sockets"))?;
        let health = Arc::new(Self {
            settings: settings.clone(),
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

    /// Records the first failure, and closes every connection so that the peers learn of the failure immediately.
    pub fn fail(&self, rank: Option<usize>, cause: &'static str) {
        self.failure
            .get_or_init(|| self.settings.peer_error(rank.unwrap_or(self.settings.rank), cause));
        self.sockets.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }

    /// Waits for timely's threads to send their remaining data. Returns the failure, if there was one.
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
    /// The number of consecutive zero bytes at the end of the data that was read so far.
    zeros: usize,
    health: Arc<Health>,
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let cause = loop {
            match self.socket.read(buffer) {
                Ok(0) if self.zeros >= END_MARKER_LEN => return Ok(0),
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
                    break "stopped responding";
                }
                _ => break "has disconnected",
            }
        };
        self.health.fail(Some(self.rank), cause);
        // Unwinding ends timely's thread without printing a message. It must wait until the workers have finished,
        // because it would make a running worker panic.
        self.health.closed.wait();
        std::panic::resume_unwind(Box::new(()))
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.socket.write_all(bytes).is_err() {
            self.health.fail(Some(self.rank), "has disconnected");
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
