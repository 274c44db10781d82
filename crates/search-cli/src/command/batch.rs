//! Works through a batch on all cores, and returns the results in input order.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};

use crate::limits::interrupt::INTERRUPT;

/// The number of results by which the workers may get ahead of the output. It bounds the memory that a batch uses.
const WINDOW: usize = 256;

/// Runs `work` on `items` in parallel, and passes the results to `take` in the order of the items.
///
/// When `take` returns, any remaining work is cancelled through the Ctrl-C flag. `items` must end when that flag is raised.
///
/// The workers are dedicated threads and not rayon's. A worker may block until a table is ready, and rayon's threads
/// must stay free to build that table.
pub fn in_order<T, R: Send, Output>(
    items: impl Iterator<Item = T> + Send,
    workers: usize,
    work: impl Fn(T) -> R + Sync,
    take: impl FnOnce(&mut dyn Iterator<Item = R>) -> Output,
) -> Output {
    let items = Mutex::new(items.fuse());
    // A worker takes an item and reserves its place in the queue under the same lock, which preserves the order.
    let next = |queue: &SyncSender<Receiver<R>>| {
        let mut items = items.lock().unwrap_or_else(PoisonError::into_inner);
        let (item, (reply, result)) = (items.next()?, mpsc::sync_channel(1));
        queue.send(result).ok().map(|()| (item, reply))
    };
    std::thread::scope(|scope| {
        let (queue, places) = mpsc::sync_channel(WINDOW);
        for queue in vec![queue; workers] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                while let Some((item, reply)) = next(&queue) {
                    // Sending fails if the output has failed, and the result is then not needed.
                    let _ = reply.send(work(item));
                }
            });
        }
        let output = take(&mut places.into_iter().map_while(|place| place.recv().ok()));
        INTERRUPT.cancel();
        output
    })
}
