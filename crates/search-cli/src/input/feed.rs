//! Instances as they arrive, read on a thread of their own so that no answer waits for a later line.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Spent;
use crate::failure::Failure;
use crate::instance::{Case, Instances};
use crate::interrupt::INTERRUPT;

/// How long to wait for an instance before looking at Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
/// How many small instances may be read ahead.
const AHEAD: usize = 64;

/// It ends with the input, or at Ctrl-C.
pub struct Feed {
    arriving: Receiver<Result<Case, Failure>>,
    arrived: VecDeque<Result<Case, Failure>>,
}

impl Feed {
    /// `shared` is what reading took before the first instance.
    pub fn new(instances: Instances, shared: Spent) -> Self {
        let (send, arriving) = mpsc::sync_channel(AHEAD);
        std::thread::spawn(move || {
            for mut case in instances {
                // A large instance has the memory to itself, so the next is read when it is dropped.
                let (held, dropped) = mpsc::channel();
                if let Some(case) = case.as_mut().ok().filter(|case| case.spent.bytes > 0) {
                    case.held = Some(held);
                } else {
                    drop(held);
                }
                case.iter_mut().for_each(|case| case.spent = case.spent.and(shared));
                if send.send(case).is_err() {
                    break;
                }
                let _ = dropped.recv();
            }
        });
        Self { arriving, arrived: VecDeque::new() }
    }

    /// Whether `count` instances are waiting, or arrive within `patience`.
    pub fn has(&mut self, count: usize, patience: Duration) -> bool {
        let deadline = Instant::now() + patience;
        while self.arrived.len() < count
            && let Ok(case) =
                self.arriving.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.arrived.push_back(case);
        }
        self.arrived.len() >= count
    }
}

impl Iterator for Feed {
    type Item = Result<Case, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        while !INTERRUPT.is_cancelled() {
            match self.arrived.pop_front().map_or_else(|| self.arriving.recv_timeout(POLL), Ok) {
                Err(RecvTimeoutError::Timeout) => {}
                case => return case.ok(),
            }
        }
        None
    }
}
