//! The threads and engines that think, and each caller's allowance of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::endgames::Endgames;
use super::engines::{Engines, OutsideEngine};
use super::pool::CpuPool;
use super::quota::{Permit, Quota};
use super::upkeep::Work;
use super::{Caller, Limits, Result, Viewer, lock};
use crate::rules::message;

pub struct Searches {
    pub pool: CpuPool,
    pub engines: Arc<Engines>,
    pub endgames: Arc<Endgames>,
    pub running: Quota,
    most_per_player: usize,
    /// From the request that admits a search until the scheduler starts on it.
    reserved: Mutex<HashMap<Work, Permit>>,
}

/// A place for work that the scheduler is to do. It is given up again unless it is [kept](Reservation::keep).
pub struct Reservation<'a> {
    searches: &'a Searches,
    work: Option<Work>,
}

impl Reservation<'_> {
    /// Once the change that calls for the work is committed.
    pub fn keep(mut self) {
        self.work = None;
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        drop(self.work.as_ref().and_then(|work| self.searches.claim(work)));
    }
}

impl Searches {
    pub fn new(engines: Vec<OutsideEngine>, endgames: Endgames, limits: Limits) -> Searches {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Searches {
            pool: CpuPool::new(cores, limits.queued_jobs),
            engines: Arc::new(Engines::new(engines, endgames.tables.clone(), limits)),
            endgames: Arc::new(endgames),
            running: Quota::new(usize::MAX),
            most_per_player: limits.searches_per_player,
            reserved: Mutex::default(),
        }
    }

    pub fn admit(&self, caller: &Caller) -> Result<Permit> {
        self.take(caller.player.as_str(), caller.allowance(self.most_per_player))
    }

    pub fn reserve(&self, caller: &Caller, work: Work) -> Result<Reservation<'_>> {
        let permit = self.admit(caller)?;
        lock(&self.reserved).insert(work.clone(), permit);
        Ok(Reservation { searches: self, work: Some(work) })
    }

    /// There is none for work that another server admitted, or this one before a restart.
    pub fn claim(&self, work: &Work) -> Option<Permit> {
        lock(&self.reserved).remove(work)
    }

    pub fn admit_viewer(&self, viewer: &Viewer) -> Result<Permit> {
        match viewer {
            Viewer::Player(caller) => self.admit(caller),
            Viewer::Spectator(key) => self.take(key.as_str(), self.most_per_player),
        }
    }

    fn take(&self, holder: &str, most: usize) -> Result<Permit> {
        self.running.take(holder, most, || {
            message!(
                "The computer is already thinking about {most} positions of yours. Wait for one of them.",
                "电脑已在为你思考 {most} 个局面，请等其中一个结束。"
            )
        })
    }
}
