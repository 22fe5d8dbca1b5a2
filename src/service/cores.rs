//! Lends the cores that no job is using to the searches that can use more than one.
//!
//! The shares are worked out anew whenever a job begins or ends, so a newcomer has its core at once.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::lock;

#[derive(Clone)]
pub struct Cores {
    count: usize,
    jobs: Arc<Mutex<Vec<Job>>>,
}

struct Job {
    holder: String,
    wants_helpers: bool,
    helpers: Arc<AtomicUsize>,
}

/// One job's use of a core. It lasts until it is dropped.
pub struct Occupation {
    cores: Cores,
    /// How many more threads the job may run just now.
    pub helpers: Arc<AtomicUsize>,
}

impl Cores {
    pub fn new(count: usize) -> Cores {
        Cores { count, jobs: Arc::default() }
    }

    pub fn occupy(&self, holder: &str, wants_helpers: bool) -> Occupation {
        let helpers = Arc::<AtomicUsize>::default();
        self.change(|jobs| {
            jobs.push(Job { holder: holder.to_owned(), wants_helpers, helpers: helpers.clone() })
        });
        Occupation { cores: self.clone(), helpers }
    }

    /// Each idle core goes to the holder with the fewest, up to an equal share of all, and there to the job with the fewest.
    fn change(&self, change: impl FnOnce(&mut Vec<Job>)) {
        let jobs = &mut *lock(&self.jobs);
        change(jobs);
        let (mut held, mut helpers) = (HashMap::<&str, usize>::new(), vec![0; jobs.len()]);
        jobs.iter().for_each(|job| *held.entry(&job.holder).or_default() += 1);
        let share = self.count.div_ceil(held.len().max(1));
        for _ in jobs.len()..self.count {
            let wanting = (0..jobs.len()).filter(|&job| jobs[job].wants_helpers);
            let needs = wanting.map(|job| (held[jobs[job].holder.as_str()], helpers[job], job));
            let Some((.., job)) = needs.min().filter(|&(held, ..)| held < share) else { break };
            helpers[job] += 1;
            *held.entry(&jobs[job].holder).or_default() += 1;
        }
        jobs.iter().zip(helpers).for_each(|(job, helpers)| job.helpers.store(helpers, Ordering::Relaxed));
    }
}

impl Drop for Occupation {
    fn drop(&mut self) {
        self.cores.change(|jobs| jobs.retain(|job| !Arc::ptr_eq(&job.helpers, &self.helpers)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn helpers<const N: usize>(jobs: [&Occupation; N]) -> [usize; N] {
        jobs.map(|job| job.helpers.load(Ordering::Relaxed))
    }

    #[test]
    fn idle_cores_are_lent_within_a_fair_share_and_given_back() {
        let cores = Cores::new(8);
        let first = cores.occupy("greedy", true);
        assert_eq!(helpers([&first]), [7]);
        let second = cores.occupy("greedy", true);
        assert_eq!(helpers([&first, &second]), [3, 3]);

        let picture = cores.occupy("other", false);
        assert_eq!(helpers([&first, &second, &picture]), [1, 1, 0]);
        let analysis = cores.occupy("other", true);
        assert_eq!(helpers([&first, &second, &analysis]), [1, 1, 2]);
        drop((picture, second));
        assert_eq!(helpers([&first, &analysis]), [3, 3]);

        let crowd: Vec<_> = (0..6).map(|number| cores.occupy(&number.to_string(), true)).collect();
        assert_eq!(helpers([&first, &analysis, &crowd[0]]), [0, 0, 0]);
        drop((crowd, analysis));
        assert_eq!(helpers([&first]), [7]);
    }
}
