//! The threads that share a piece of work, and the way to stop them.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::TableError;

/// With fewer tasks than this for each, starting a thread costs more than it saves.
const TASKS_PER_THREAD: usize = 4;

#[derive(Clone, Copy)]
pub struct Crew<'a> {
    /// The caller's thread is one of them.
    pub threads: NonZeroUsize,
    /// Asked before every task, so it has to be cheap.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Crew<'_> {
    /// A crew that is never cancelled.
    pub fn of(threads: NonZeroUsize) -> Crew<'static> {
        Crew { threads, is_cancelled: &|| false }
    }

    /// Does every task, in no particular order.
    pub(super) fn each<T>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) -> Result<(), TableError> {
        self.try_each(tasks, |task| {
            work(task);
            Ok(())
        })
    }

    /// The same, until one fails.
    pub(super) fn try_each<T>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), TableError> + Sync,
    ) -> Result<(), TableError> {
        let threads = self.threads.get().min(tasks.size_hint().0 / TASKS_PER_THREAD);
        // The first failure takes the place of the tasks that are left.
        let queue = Mutex::new(Ok(tasks));
        let take = || lock(&queue).as_mut().ok()?.next();
        let drain = || {
            while let Some(task) = take() {
                let done = if (self.is_cancelled)() { Err(TableError::Cancelled) } else { work(task) };
                if let (Err(error), queue @ Ok(_)) = (done, &mut *lock(&queue)) {
                    *queue = Err(error);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no thread to give, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, drain);
            }
            drain();
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }
}

/// Nothing that this module keeps under a lock can be left half changed, so poison means nothing.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
