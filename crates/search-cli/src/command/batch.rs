//! Works through a batch on all cores, and gives the results in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};

use crate::failure::Failure;
use crate::interrupt::INTERRUPT;

/// How far the workers may get ahead of the output. It bounds the memory of any batch.
const WINDOW: usize = 256;

/// Gives `take` the result of `work` on each item, in order. Ctrl-C ends it early.
///
/// The workers are threads of their own, and not rayon's: they wait for each other's tables, which
/// rayon's threads are building.
pub fn in_order<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    workers: usize,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (offer, jobs) = mpsc::channel::<(T, SyncSender<R>)>();
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    std::thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some((item, reply)) = next_job() {
                    if !INTERRUPT.is_cancelled() {
                        // No one is listening if the output has failed.
                        let _ = reply.send(work(item));
                    }
                }
            });
        }
        let mut items = items.take_while(|_| !INTERRUPT.is_cancelled()).fuse();
        let (offer, mut pending) = (offer, VecDeque::<Receiver<R>>::new());
        loop {
            let result = match pending.front().map(Receiver::try_recv) {
                Some(Ok(result)) => Some(result),
                _ if pending.len() < WINDOW
                    && let Some(item) = items.next() =>
                {
                    let (reply, result) = mpsc::sync_channel(1);
                    pending.extend(offer.send((item, reply)).ok().map(|()| result));
                    continue;
                }
                _ => pending.front().and_then(|result| result.recv().ok()),
            };
            let Some(result) = result else { return Ok(()) };
            pending.pop_front();
            take(result).inspect_err(|_| INTERRUPT.cancel())?;
        }
    })
}
