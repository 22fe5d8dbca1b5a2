//! Turns deadlines and the computer's turns into ordinary commands, and carries reviews on.
//!
//! A commit's notice starts a duty at once. A regular sweep of the store finds whatever no notice announced:
//! after a restart, after a failure, or when a deadline draws near.
//!
//! A server renews a lease on each search that it works on, and a sweep takes over those whose lease has lapsed.
//! Leases only save work: if two servers do one duty, the game's version lets just one of them commit.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::error::until_settled;
use super::{Error, Result, Seated, Service};
use crate::game::{GameId, Millis, Time};
use crate::store::{Access, Mark, Notice, StoreError, Write};

const SWEEP_INTERVAL: Duration = Duration::from_millis(500);

/// A deadline gets a timer of its own once it is this near.
const LOOKAHEAD: Millis = Millis::seconds(2);

const LEASE: Millis = Millis::seconds(2);
const RENEWAL_INTERVAL: Duration = Duration::from_millis(700);

const KEY_PURGE_INTERVAL: Duration = Duration::from_secs(60);

/// How long a failed duty rests before a sweep may start it again.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);
const REST_AFTER_DAMAGE: Duration = Duration::from_secs(600);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    Reply(GameId),
    Review(GameId),
    Expire(GameId, Time),
}

impl Duty {
    pub fn announced_by(notice: &Notice, now: Time) -> impl Iterator<Item = Duty> + use<> {
        let duties = match notice {
            Notice::Game { id, deadline, awaits_computer } => [
                awaits_computer.then(|| Duty::Reply(id.clone())),
                deadline.filter(|&at| at <= now + LOOKAHEAD).map(|at| Duty::Expire(id.clone(), at)),
            ],
            Notice::Review(id) => [Some(Duty::Review(id.clone())), None],
            Notice::Player(_) | Notice::Missed => [None, None],
        };
        duties.into_iter().flatten()
    }
}

pub async fn run(
    service: Arc<Service>,
    duties: mpsc::UnboundedSender<Duty>,
    queue: mpsc::UnboundedReceiver<Duty>,
) {
    let sweep = async {
        // What was under way before a restart need not wait for its lease to lapse.
        _ = service.sweep(&duties, Time(i64::MAX)).await;
        every(SWEEP_INTERVAL, || service.sweep(&duties, service.now() - LEASE)).await;
    };
    let beat = every(SWEEP_INTERVAL, || service.beat());
    let purge = every(KEY_PURGE_INTERVAL, || service.purge_keys());
    let work = async { tokio::join!(dispatch(&service, queue), sweep, beat, purge, service.store.listen()) };
    service.stopping.run_until_cancelled(work).await;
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

/// Runs each duty once at a time. One that is asked for while it runs goes again, since it may have looked
/// at its game just before the change.
async fn dispatch(service: &Arc<Service>, mut queue: mpsc::UnboundedReceiver<Duty>) {
    let mut tasks = JoinSet::new();
    let mut duty_of_task = HashMap::new();
    let mut asked_again = HashMap::new();
    loop {
        let duty = tokio::select! {
            Some(duty) = queue.recv() => duty,
            Some(ended) = tasks.join_next_with_id() => {
                let task = ended.map_or_else(|panic| panic.id(), |(task, ())| task);
                match duty_of_task.remove(&task) {
                    Some(duty) if asked_again.remove(&duty) == Some(true) => duty,
                    _ => continue,
                }
            }
            else => return,
        };
        if !*asked_again.entry(duty.clone()).and_modify(|again| *again = true).or_insert(false) {
            duty_of_task.insert(tasks.spawn(service.clone().perform(duty.clone())).id(), duty);
        }
    }
}

impl Service {
    async fn sweep(&self, duties: &mpsc::UnboundedSender<Duty>, lapsed: Time) -> Result<()> {
        let deadlines = self.store.deadlines_before(self.now() + LOOKAHEAD).await?;
        let replies = self.store.neglected_replies(lapsed).await?.into_iter().map(Duty::Reply);
        let reviews = self.store.neglected_reviews(lapsed).await?.into_iter().map(Duty::Review);
        deadlines
            .into_iter()
            .map(|(id, at)| Duty::Expire(id, at))
            .chain(replies)
            .chain(reviews)
            .for_each(|duty| _ = duties.send(duty));
        Ok(())
    }

    async fn perform(self: Arc<Service>, duty: Duty) {
        let result = match &duty {
            Duty::Reply(id) => self.leased(self.reply(id), |now| Write::default().renew_reply(id, now)).await,
            Duty::Review(id) => {
                self.leased(self.work_on_review(id), |now| Write::default().renew_review(id, now)).await
            }
            Duty::Expire(id, at) => {
                // No longer than a sweep, so that a system clock that jumps is followed.
                sleep(SWEEP_INTERVAL.min((at.since(self.now()) + Millis(1)).into())).await;
                if self.now() >= *at { until_settled(|| self.expire(id)).await } else { Ok(()) }
            }
        };
        if let Err(error) = result {
            tracing::error!(?duty, ?error, "a duty failed and will be tried again");
            sleep(if matches!(error, Error::Damaged(_)) { REST_AFTER_DAMAGE } else { REST_AFTER_FAILURE })
                .await;
        }
    }

    async fn leased(
        &self,
        work: impl Future<Output = Result<()>>,
        renew: impl Fn(Time) -> Write,
    ) -> Result<()> {
        let renewals = async {
            loop {
                sleep(RENEWAL_INTERVAL).await;
                _ = self.store.commit(renew(self.now())).await;
            }
        };
        tokio::select! {
            result = work => result,
            never = renewals => never,
        }
    }

    /// Ends a game whose deadline has passed, unless it passed in an outage.
    pub(super) async fn expire(&self, id: &GameId) -> Result<()> {
        self.beat().await?;
        if let Some(Seated { mut game, .. }) = self.store.game(id, Access::Server).await? {
            let read = Mark::of(&game);
            if game.expire(self.now()) {
                self.store.commit(Write::default().update_game(&game, read)).await?;
            }
        }
        Ok(())
    }

    async fn purge_keys(&self) -> Result<()> {
        self.repeat_until_clash(|| Write::default().forget_old_keys(self.now())).await
    }

    /// For a large deletion, which goes a part at a time so that live games can write in between.
    pub(super) async fn repeat_until_clash(&self, part: impl Fn() -> Write) -> Result<()> {
        loop {
            match self.store.commit(part()).await {
                Err(StoreError::Clash(_)) => return Ok(()),
                other => other?,
            }
        }
    }
}
