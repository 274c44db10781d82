//! Works through a batch on all cores, and gives the results in order.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};

use crate::limits::interrupt::INTERRUPT;

/// How far the workers may get ahead of the output. It bounds the memory of any batch.
const WINDOW: usize = 256;

/// Gives `take` the results of `work` on `items`, each as soon as those before it are there. If `take`
/// returns before their end, the work is cancelled as by Ctrl-C, at which `items` must end.
///
/// The workers are threads of their own, and not rayon's: they wait for each other's tables, which
/// rayon's threads are building.
pub fn in_order<T, R: Send, Output>(
    items: impl Iterator<Item = T> + Send,
    workers: usize,
    work: impl Fn(T) -> R + Sync,
    take: impl FnOnce(&mut dyn Iterator<Item = R>) -> Output,
) -> Output {
    let items = Mutex::new(items.fuse());
    // The place in the queue is taken under the same lock as the item, which keeps the order.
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
                    // No one is listening if the output has failed.
                    let _ = reply.send(work(item));
                }
            });
        }
        let output = take(&mut places.into_iter().map_while(|place| place.recv().ok()));
        INTERRUPT.cancel();
        output
    })
}
