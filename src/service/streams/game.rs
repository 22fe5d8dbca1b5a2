//! Following one game.

use std::sync::Arc;

use tokio::time::sleep;

use super::{Admission, REST_AFTER_FAILURE, Streams};
use crate::game::{Game, GameId, Time};
use crate::service::games::access;
use crate::service::hub::{SharedLoad, Subscription, Topic};
use crate::service::{Error, Result, Seated, Viewer};
use crate::store::StoredGame;

pub struct Watcher {
    streams: Arc<Streams>,
    admission: Admission,
    id: GameId,
    game_changed: Subscription,
    /// Given by the last wake-up of the game.
    shared_load: Option<SharedLoad>,
    /// Of the newest that it has read. A turn's beginning moves without a new version when clocks get back the time
    /// of an outage.
    version_and_turn: (u64, Time),
    /// The last read failed, so a change may not have been seen.
    is_behind: bool,
}

impl Streams {
    pub async fn watch(self: &Arc<Streams>, viewer: Viewer, id: GameId) -> Result<Watcher> {
        let sharer = self.seen_by(self.load(&id).await?, &viewer).await?.player;
        Ok(Watcher {
            admission: self.admit(viewer, sharer)?,
            game_changed: self.hub.subscribe(Topic::Game(id.clone())),
            streams: self.clone(),
            id,
            shared_load: None,
            version_and_turn: Default::default(),
            is_behind: false,
        })
    }

    async fn seen_by(&self, stored: Option<StoredGame>, viewer: &Viewer) -> Result<Seated<Game>> {
        let _turn = self.reads.acquire().await;
        access::seen_by(&self.store, stored, viewer).await
    }

    pub(super) async fn load(&self, id: &GameId) -> Result<Option<StoredGame>> {
        let _turn = self.reads.acquire().await;
        access::stored(&self.store, id).await
    }
}

impl Watcher {
    /// The game as it is now. Fails once the viewer's token, key or game is gone.
    pub async fn read(&mut self) -> Result<Seated<Game>> {
        self.is_behind = true;
        self.admission.confirm(&self.streams).await?;
        let (load, viewer) = (self.shared_load.take().unwrap_or_default(), &self.admission.viewer);
        let stored = load.get_or_try_init(|| self.streams.load(&self.id)).await?.clone();
        let mut seated = self.streams.seen_by(stored, viewer).await?;
        // A load that others share can be older than the last.
        if seated.game.state.version < self.version_and_turn.0 {
            seated = self.streams.seen_by(self.streams.load(&self.id).await?, viewer).await?;
        }
        self.version_and_turn = (seated.game.state.version, seated.game.state.stopwatch.since);
        self.is_behind = false;
        Ok(seated)
    }

    /// Waits until a new [`read`](Watcher::read) may give something else. `false` means that the server is
    /// stopping. Nothing is lost if the wait is given up.
    pub async fn woken(&mut self) -> bool {
        tokio::select! {
            load = self.game_changed.woken() => self.shared_load = Some(load),
            () = self.admission.doubted() => {}
            () = sleep(REST_AFTER_FAILURE), if self.is_behind => {}
            () = self.streams.draining() => return false,
        }
        true
    }

    /// The game, once it is no longer as it was last read. It outlasts a database that is unavailable.
    pub async fn changed(&mut self) -> Result<Seated<Game>> {
        let known = self.version_and_turn;
        while self.woken().await {
            match self.read().await {
                Ok(_) if self.version_and_turn == known => {}
                Err(Error::Storage(_)) => {}
                changed => return changed,
            }
        }
        Err(Error::Stopping)
    }
}
