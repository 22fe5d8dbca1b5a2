//! Wake-ups. They carry no news: whoever is woken reads the store, so a slow reader holds no backlog.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OnceCell, broadcast, watch};

use super::lock;
use crate::game::{GameId, PlayerId, SeekId, TournamentId};
use crate::store::{Notice, StoredGame};

/// When everything has to be read again, so many topics are woken at a time, which leaves room for other reads.
const TOPICS_AT_ONCE: usize = 20;
const PAUSE_BETWEEN_TOPICS: Duration = Duration::from_millis(10);

/// A stream of many things that falls further behind reads everything again.
const SUBJECTS_KEPT: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Game(GameId),
    Account(PlayerId),
}

/// Whose many things a stream follows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Player(PlayerId),
    Tournament(TournamentId),
}

/// Something of an owner's that may have changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Game(GameId),
    Seek(SeekId),
    /// The entrants, rounds and results of a tournament.
    Table,
}

/// Each wake-up brings an empty one, which the first watcher to get there fills for all.
pub type SharedLoad = Arc<OnceCell<Option<StoredGame>>>;

#[derive(Default)]
pub struct Hub {
    topics: Mutex<HashMap<Topic, watch::Sender<SharedLoad>>>,
    /// `None` stands for any subject.
    owners: Mutex<HashMap<Owner, broadcast::Sender<Option<Subject>>>>,
}

pub struct Subscription {
    hub: Arc<Hub>,
    topic: Topic,
    receiver: watch::Receiver<SharedLoad>,
}

/// Hears which of one owner's things have changed.
pub struct Inbox {
    hub: Arc<Hub>,
    owner: Owner,
    receiver: Option<broadcast::Receiver<Option<Subject>>>,
}

impl Hub {
    pub fn inbox(self: &Arc<Hub>, owner: Owner) -> Inbox {
        let channel = || broadcast::Sender::new(SUBJECTS_KEPT);
        let receiver = lock(&self.owners).entry(owner.clone()).or_insert_with(channel).subscribe();
        Inbox { hub: self.clone(), owner, receiver: Some(receiver) }
    }

    pub fn subscribe(self: &Arc<Hub>, topic: Topic) -> Subscription {
        let receiver = lock(&self.topics).entry(topic.clone()).or_default().subscribe();
        Subscription { hub: self.clone(), topic, receiver }
    }

    pub fn publish(self: &Arc<Hub>, notice: Notice) {
        match notice {
            Notice::Game { id, players } => {
                self.tell(players.into_iter().map(Owner::Player), Some(&Subject::Game(id.clone())));
                self.wake([Topic::Game(id)]);
            }
            Notice::Seek { id, players } => {
                self.tell(players.into_iter().map(Owner::Player), Some(&Subject::Seek(id)))
            }
            Notice::Tournament { id, game } => {
                self.tell([Owner::Tournament(id)], Some(&game.map_or(Subject::Table, Subject::Game)))
            }
            Notice::Account(player) => self.wake([Topic::Account(player)]),
            Notice::Missed => drop(tokio::spawn(self.clone().wake_all())),
            Notice::ComputersTurn(_) | Notice::Deadline(..) | Notice::Job(_) | Notice::Webhook => {}
        }
    }

    fn tell(&self, owners: impl IntoIterator<Item = Owner>, subject: Option<&Subject>) {
        for owner in owners {
            _ = lock(&self.owners).get(&owner).map(|inboxes| inboxes.send(subject.cloned()));
        }
    }

    fn wake(&self, woken: impl IntoIterator<Item = Topic>) {
        let topics = lock(&self.topics);
        for sender in woken.into_iter().filter_map(|topic| topics.get(&topic)) {
            sender.send_replace(SharedLoad::default());
        }
    }

    async fn wake_all(self: Arc<Hub>) {
        let topics: Vec<Topic> = lock(&self.topics).keys().cloned().collect();
        for some in topics.chunks(TOPICS_AT_ONCE) {
            self.wake(some.iter().cloned());
            tokio::time::sleep(PAUSE_BETWEEN_TOPICS).await;
        }
        let owners: Vec<Owner> = lock(&self.owners).keys().cloned().collect();
        for some in owners.chunks(TOPICS_AT_ONCE) {
            self.tell(some.iter().cloned(), None);
            tokio::time::sleep(PAUSE_BETWEEN_TOPICS).await;
        }
    }
}

impl Inbox {
    /// `None` means that anything may have changed. Nothing is lost if the wait is given up.
    pub async fn next(&mut self) -> Option<Subject> {
        self.receiver.as_mut()?.recv().await.ok()?
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        let mut owners = lock(&self.hub.owners);
        self.receiver = None;
        if owners.get(&self.owner).is_some_and(|sender| sender.receiver_count() == 0) {
            owners.remove(&self.owner);
        }
    }
}

impl Subscription {
    /// Returns once something was published since the last return.
    pub async fn woken(&mut self) -> SharedLoad {
        // The sender lives as long as any receiver.
        _ = self.receiver.changed().await;
        self.receiver.borrow_and_update().clone()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = lock(&self.hub.topics);
        // The receiver must go under the lock, or the last two could each leave the topic to the other.
        drop(std::mem::replace(&mut self.receiver, watch::channel(SharedLoad::default()).1));
        if topics.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            topics.remove(&self.topic);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_change_wakes_its_games_watchers_with_one_load_and_its_players() {
        let (hub, id, player) = (Arc::<Hub>::default(), "game".parse::<GameId>().unwrap(), PlayerId::local());
        let mut subscriptions =
            [Topic::Game(id.clone()), Topic::Game(id.clone()), Topic::Account(player.clone())]
                .map(|topic| hub.subscribe(topic));
        let mut inbox = hub.inbox(Owner::Player(player.clone()));
        hub.publish(Notice::Game { id: id.clone(), players: vec![player] });
        let [first, second, account] = subscriptions.each_mut().map(|one| one.woken().now_or_never());
        assert!(Arc::ptr_eq(&first.unwrap(), &second.unwrap()));
        assert!(account.is_none());
        assert_eq!(inbox.next().now_or_never(), Some(Some(Subject::Game(id))));
        drop((inbox, subscriptions));
        assert!(lock(&hub.owners).is_empty() && lock(&hub.topics).is_empty());
    }
}
