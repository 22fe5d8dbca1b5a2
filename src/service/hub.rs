//! Wake-ups. They carry nothing: whoever is woken reads the store, so a slow reader holds no backlog.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

use super::lock;
use crate::game::{GameId, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Game(GameId),
    Player(PlayerId),
}

#[derive(Default)]
pub struct Hub {
    topics: Mutex<HashMap<Topic, watch::Sender<()>>>,
}

pub struct Subscription {
    hub: Arc<Hub>,
    topic: Topic,
    receiver: watch::Receiver<()>,
}

impl Hub {
    pub fn subscribe(self: &Arc<Hub>, topic: Topic) -> Subscription {
        let receiver = lock(&self.topics).entry(topic.clone()).or_default().subscribe();
        Subscription { hub: self.clone(), topic, receiver }
    }

    pub fn publish(&self, topic: &Topic) {
        if let Some(sender) = lock(&self.topics).get(topic) {
            sender.send_replace(());
        }
    }

    pub fn publish_all(&self) {
        lock(&self.topics).values().for_each(|sender| sender.send_replace(()));
    }
}

impl Subscription {
    /// Returns once something was published since the last return.
    pub async fn woken(&mut self) {
        // The sender lives as long as any receiver.
        _ = self.receiver.changed().await;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = lock(&self.hub.topics);
        // The receiver must go under the lock, or the last two could each leave the topic to the other.
        drop(std::mem::replace(&mut self.receiver, watch::channel(()).1));
        if topics.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            topics.remove(&self.topic);
        }
    }
}
