//! A move waits until there is a core for each of its threads, so that games which run at once do not slow each other.

use std::sync::{Condvar, LazyLock, Mutex};

static ALL: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
static TAKEN: Mutex<usize> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

/// Whoever holds this is next, so that a move which needs many cores is not passed by those that need one.
static TURN: Mutex<()> = Mutex::new(());

const UNPOISONED: &str = "no thread panics with the lock";

pub fn on_cores<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    let wanted = threads.min(*ALL);
    let turn = TURN.lock().expect(UNPOISONED);
    *FREED.wait_while(TAKEN.lock().expect(UNPOISONED), |taken| *taken + wanted > *ALL).expect(UNPOISONED) +=
        wanted;
    drop(turn);
    let result = work();
    *TAKEN.lock().expect(UNPOISONED) -= wanted;
    FREED.notify_one();
    result
}
