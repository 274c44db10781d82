//! Reads instances on a separate thread, so that an answer never has to wait for a later line of input.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::file::Stream;
use crate::error::Failure;
use crate::instance::{Instance, Spent};
use crate::limits::interrupt::INTERRUPT;

/// How long to wait for an instance before checking for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
/// How many small instances may be read ahead.
const READ_AHEAD: usize = 64;

/// An iterator over instances as they arrive. It ends at the end of the input, or when Ctrl-C is pressed.
pub struct Feed {
    arriving: Receiver<Result<Instance, Failure>>,
    arrived: VecDeque<Result<Instance, Failure>>,
    reader: Option<JoinHandle<()>>,
}

impl Feed {
    /// Starts the thread. `shared` is the time and memory that reading took before the first instance.
    pub fn new(instances: Stream<Instance>, shared: Spent) -> Self {
        let (send, arriving) = mpsc::sync_channel(READ_AHEAD);
        let reader = std::thread::spawn(move || {
            for mut instance in instances {
                // A large instance may need all the memory, so the next one is not read until it has been dropped.
                let (held, dropped) = mpsc::channel();
                if let Some(instance) =
                    instance.as_mut().ok().filter(|instance| instance.spent.bytes > 0)
                {
                    instance.held = Some(held);
                } else {
                    drop(held);
                }
                instance
                    .iter_mut()
                    .for_each(|instance| instance.spent = instance.spent.and(shared));
                if send.send(instance).is_err() {
                    break;
                }
                let _ = dropped.recv();
            }
        });
        Self { arriving, arrived: VecDeque::new(), reader: Some(reader) }
    }

    /// Returns whether `count` instances are waiting or arrive within `timeout`.
    pub fn has(&mut self, count: usize, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        while self.arrived.len() < count
            && let Ok(instance) =
                self.arriving.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.arrived.push_back(instance);
        }
        self.arrived.len() >= count
    }
}

impl Iterator for Feed {
    type Item = Result<Instance, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        while !INTERRUPT.is_cancelled() {
            match self.arrived.pop_front().map_or_else(|| self.arriving.recv_timeout(POLL), Ok) {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(instance) => return Some(instance),
                Err(RecvTimeoutError::Disconnected) => {
                    // A panic in a puzzle's reader must not look like the end of the input.
                    self.reader
                        .take()?
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    return None;
                }
            }
        }
        None
    }
}
