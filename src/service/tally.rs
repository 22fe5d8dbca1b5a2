//! Counts what each caller has running, so that it can be capped.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lock;

#[derive(Default)]
pub struct Tally(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    by_caller: HashMap<String, usize>,
    total: usize,
}

/// Counts until it is dropped.
pub struct Counted {
    counts: Arc<Mutex<Counts>>,
    caller: String,
}

impl Tally {
    pub fn of(&self, caller: &str) -> usize {
        lock(&self.0).by_caller.get(caller).copied().unwrap_or(0)
    }

    pub fn total(&self) -> usize {
        lock(&self.0).total
    }

    pub fn count(&self, caller: &str) -> Counted {
        let mut counts = lock(&self.0);
        *counts.by_caller.entry(caller.to_owned()).or_default() += 1;
        counts.total += 1;
        Counted { counts: self.0.clone(), caller: caller.to_owned() }
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.total -= 1;
        match counts.by_caller.get_mut(&self.caller) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(counts.by_caller.remove(&self.caller)),
        }
    }
}
