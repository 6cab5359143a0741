//! Works on several threads, and gives the results in order.

use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// How much goes on at once.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) threads: usize,
    /// How many results a thread may be ahead by, which bounds the memory that they take.
    pub(crate) lead: usize,
}

/// Does `work` on each item and hands the results to `take`, in order, until it fails.
pub(crate) fn for_each<T, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    pace: Pace,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = pace.threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    if threads <= 1 {
        return items.map(work).try_for_each(take);
    }
    // Each item has a channel for its result, and these channels queue up in the items' order.
    let (queue, replies) = sync_channel(threads * pace.lead);
    let feed = Mutex::new((items, Some(queue)));
    let next_task = || {
        let (items, queue) = &mut *feed.lock().ok()?;
        let open_queue = queue.take()?;
        let (reply, result) = sync_channel(1);
        let item = items.next()?;
        open_queue.send(result).ok()?;
        *queue = Some(open_queue);
        Some((item, reply))
    };
    thread::scope(|scope| {
        let replies = replies;
        let worker = || {
            while let Some((item, reply)) = next_task() {
                // If nobody waits for this result, the next task will not come either.
                let _ = reply.send(work(item));
            }
        };
        // If the system refuses a thread, the others do its work, or else this one does.
        if (0..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, worker).ok()).count() == 0 {
            let (items, _) = &mut *feed.lock().unwrap_or_else(PoisonError::into_inner);
            return items.map(&work).try_for_each(take);
        }
        // A result is missing only if its thread panicked, which the scope passes on.
        let mut results = replies.into_iter().map_while(|result| result.recv().ok());
        results.try_for_each(take)
    })
}
