//! Counts what each caller has running, so that it can be capped.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{Error, Result, lock};
use crate::rules::Message;

pub struct Quota {
    counts: Arc<Mutex<Counts>>,
    most_in_all: usize,
}

#[derive(Default)]
struct Counts {
    by_holder: HashMap<String, usize>,
    total: usize,
}

/// It counts until it is dropped.
pub struct Permit {
    counts: Arc<Mutex<Counts>>,
    holder: String,
}

impl Quota {
    pub fn new(most_in_all: usize) -> Quota {
        Quota { counts: Arc::default(), most_in_all }
    }

    pub fn total(&self) -> usize {
        lock(&self.counts).total
    }

    /// Refuses with `too_many` if the holder has `most` already.
    pub fn take(&self, holder: &str, most: usize, too_many: impl FnOnce() -> Message) -> Result<Permit> {
        let mut counts = lock(&self.counts);
        if counts.by_holder.get(holder).copied().unwrap_or(0) >= most {
            return Err(Error::TooMany(too_many()));
        }
        if counts.total >= self.most_in_all {
            return Err(Error::Busy);
        }
        Ok(self.grant(&mut counts, holder))
    }

    /// For work that was admitted earlier, and can no longer be refused.
    pub fn take_regardless(&self, holder: &str) -> Permit {
        self.grant(&mut lock(&self.counts), holder)
    }

    fn grant(&self, counts: &mut Counts, holder: &str) -> Permit {
        *counts.by_holder.entry(holder.to_owned()).or_default() += 1;
        counts.total += 1;
        Permit { counts: self.counts.clone(), holder: holder.to_owned() }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.total -= 1;
        match counts.by_holder.get_mut(&self.holder) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(counts.by_holder.remove(&self.holder)),
        }
    }
}
