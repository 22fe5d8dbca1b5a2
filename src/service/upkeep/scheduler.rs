//! Turns deadlines and the computer's turns into ordinary changes, and runs the stored jobs.
//!
//! A commit's notice starts the work at once. A regular sweep of the store finds whatever no notice announced:
//! after a restart, after a failure, or when a deadline draws near.
//!
//! A server renews a lease on each reply and job that it works on, and a sweep takes over those whose lease has
//! lapsed. Leases only save work: if two servers find one reply, the game's version lets just one of them commit.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::Timekeeper;
use crate::game::{GameId, Millis, Time};
use crate::service::error::until_settled;
use crate::service::games::Computer;
use crate::service::{Catalog, Error, Result, Study, WallClock};
use crate::store::{Job, Notice, Store};

const SWEEP_INTERVAL: Duration = Duration::from_millis(500);

/// A sweep that takes longer is started again, since its connection may have gone silent.
const LONGEST_SWEEP: Duration = Duration::from_secs(2);

/// A deadline gets a timer of its own once it is this near.
const LOOKAHEAD: Millis = Millis::seconds(2);

const LEASE: Millis = Millis::seconds(2);
const RENEWAL_INTERVAL: Duration = Duration::from_millis(700);

const PURGE_INTERVAL: Duration = Duration::from_secs(60);

/// How long work that has failed rests before a sweep may start it again.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);
const REST_AFTER_DAMAGE: Duration = Duration::from_secs(600);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    Reply(GameId),
    Expire(GameId, Time),
    Job(Job),
}

impl Work {
    pub fn called_for(notice: &Notice, now: Time) -> Option<Work> {
        match notice {
            Notice::ComputersTurn(id) => Some(Work::Reply(id.clone())),
            Notice::Deadline(id, at) => (*at <= now + LOOKAHEAD).then(|| Work::Expire(id.clone(), *at)),
            Notice::Job(job) => Some(Work::Job(job.clone())),
            Notice::Game { .. }
            | Notice::Seek { .. }
            | Notice::Tournament { .. }
            | Notice::Account(_)
            | Notice::Missed
            | Notice::Webhook => None,
        }
    }
}

pub struct Scheduler {
    worker: Arc<Worker>,
    found: UnboundedSender<Work>,
    waiting: UnboundedReceiver<Work>,
}

struct Worker {
    store: Store,
    clock: WallClock,
    timekeeper: Arc<Timekeeper>,
    computer: Arc<Computer>,
    study: Arc<Study>,
    catalog: Arc<Catalog>,
}

impl Scheduler {
    pub fn new(
        store: Store,
        clock: WallClock,
        timekeeper: Arc<Timekeeper>,
        computer: Arc<Computer>,
        study: Arc<Study>,
        catalog: Arc<Catalog>,
        (found, waiting): (UnboundedSender<Work>, UnboundedReceiver<Work>),
    ) -> Scheduler {
        Scheduler {
            worker: Arc::new(Worker { store, clock, timekeeper, computer, study, catalog }),
            found,
            waiting,
        }
    }

    /// It runs until it is dropped.
    pub async fn run(self) {
        let Scheduler { worker, found, waiting } = self;
        let sweep = async {
            // What was under way before a restart need not wait for its lease to lapse.
            _ = worker.sweep(&found, Time(i64::MAX)).await;
            every(SWEEP_INTERVAL, || worker.sweep(&found, (worker.clock)() - LEASE)).await;
        };
        let beat = every(SWEEP_INTERVAL, || worker.timekeeper.beat());
        let close_seeks = every(SWEEP_INTERVAL, || worker.close_lapsed_seeks());
        let purge = every(PURGE_INTERVAL, || worker.purge());
        tokio::join!(dispatch(&worker, waiting), sweep, beat, close_seeks, purge);
    }
}

async fn every<F: Future<Output = Result<()>>>(period: Duration, chore: impl Fn() -> F) {
    let mut ticks = interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut is_failing = false;
    loop {
        ticks.tick().await;
        let result = chore().await;
        if let (Err(error), false) = (&result, is_failing) {
            tracing::warn!(?error, "upkeep failed, and is tried again until it works");
        }
        is_failing = result.is_err();
    }
}

/// Runs each piece of work once at a time. One that is asked for while it runs goes again, since it may have looked
/// at its game just before the change.
async fn dispatch(worker: &Arc<Worker>, mut waiting: UnboundedReceiver<Work>) {
    let mut tasks = JoinSet::new();
    let mut work_of_task = HashMap::new();
    let mut asked_again = HashMap::new();
    loop {
        let work = tokio::select! {
            Some(work) = waiting.recv() => work,
            Some(ended) = tasks.join_next_with_id() => {
                let task = ended.map_or_else(|panic| panic.id(), |(task, ())| task);
                match work_of_task.remove(&task) {
                    Some(work) if asked_again.remove(&work) == Some(true) => work,
                    _ => continue,
                }
            }
            else => return,
        };
        if !*asked_again.entry(work.clone()).and_modify(|again| *again = true).or_insert(false) {
            work_of_task.insert(tasks.spawn(worker.clone().perform(work.clone())).id(), work);
        }
    }
}

impl Worker {
    async fn sweep(&self, found: &UnboundedSender<Work>, lapsed: Time) -> Result<()> {
        let sweep = async {
            let mut db = self.store.read().await?;
            let deadlines = db.deadlines_before((self.clock)() + LOOKAHEAD).await?;
            let deadlines = deadlines.into_iter().map(|(id, at)| Work::Expire(id, at));
            let replies = db.neglected_replies(lapsed).await?.into_iter().map(Work::Reply);
            let jobs = db.neglected_jobs(lapsed).await?.into_iter().map(Work::Job);
            deadlines.chain(replies).chain(jobs).for_each(|work| _ = found.send(work));
            Ok(())
        };
        timeout(LONGEST_SWEEP, sweep)
            .await
            .unwrap_or(Err(Error::Storage("a sweep is taking too long".into())))
    }

    async fn perform(self: Arc<Worker>, work: Work) {
        let result = tokio::select! {
            result = self.carry_out(&work) => result,
            never = self.renew_lease(&work) => match never {},
        };
        if let Err(error) = result {
            tracing::error!(?work, ?error, "scheduled work failed and will be tried again");
            sleep(if matches!(error, Error::Damaged(_)) { REST_AFTER_DAMAGE } else { REST_AFTER_FAILURE })
                .await;
        }
    }

    async fn carry_out(&self, work: &Work) -> Result<()> {
        match work {
            Work::Reply(id) => self.computer.reply(id).await,
            Work::Expire(id, at) => {
                // No longer than a sweep, so that a system clock that jumps is followed.
                sleep(SWEEP_INTERVAL.min((at.since((self.clock)()) + Millis(1)).into())).await;
                if (self.clock)() >= *at {
                    until_settled(|| self.timekeeper.expire(id)).await
                } else {
                    Ok(())
                }
            }
            Work::Job(job @ Job::Review(id)) => match self.study.work_on_review(id).await {
                // It would only fail again, and stand in the way of other jobs. A new request starts it afresh.
                Err(Error::Damaged(part)) => {
                    tracing::error!(%id, part, "damaged, so its review is given up");
                    let job = job.clone();
                    Ok(self.store.transact(async move |mut tx| tx.finish_job(&job).await).await?)
                }
                result => result,
            },
            Work::Job(job @ Job::Index(player)) => {
                self.catalog.index(player).await?;
                let job = job.clone();
                Ok(self.store.transact(async move |mut tx| tx.finish_job(&job).await).await?)
            }
            Work::Job(Job::Relay(word)) => {
                let word = word.clone();
                Ok(self.store.transact(async move |mut tx| tx.relay(word).await).await?)
            }
            &Work::Job(Job::FoldSearchText(table)) => {
                while self.store.transact(async move |mut tx| tx.fold_search_text(table).await).await? {}
                Ok(())
            }
        }
    }

    async fn renew_lease(&self, work: &Work) -> std::convert::Infallible {
        loop {
            sleep(RENEWAL_INTERVAL).await;
            let now = (self.clock)();
            _ = match work.clone() {
                Work::Reply(id) => {
                    self.store.transact(async move |mut tx| tx.renew_reply(&id, now).await).await
                }
                Work::Job(job) => {
                    self.store.transact(async move |mut tx| tx.renew_job(&job, now).await).await
                }
                Work::Expire(..) => Ok(()),
            };
        }
    }

    async fn close_lapsed_seeks(&self) -> Result<()> {
        let now = (self.clock)();
        if self.store.read().await?.has_lapsed_seeks(now).await? {
            self.store.transact(async move |mut tx| tx.close_lapsed_seeks(now).await).await?;
        }
        Ok(())
    }

    /// A part at a time, so that live games can write in between.
    async fn purge(&self) -> Result<()> {
        let now = (self.clock)();
        while self.store.transact(async move |mut tx| tx.forget_old_keys(now).await).await? > 0 {}
        while self.store.transact(async move |mut tx| tx.forget_old_seeks(now).await).await? > 0 {}
        while self.store.transact(async move |mut tx| tx.unsettle_ratings(now).await).await? > 0 {}
        while let count @ 1.. =
            self.store.transact(async move |mut tx| tx.forget_old_webhooks(now).await).await?
        {
            tracing::warn!(count, "webhooks that could not be delivered for a day are given up");
        }
        Ok(())
    }
}
