//! Following a game as it changes. A follower subscribes first and reads afterwards, so it misses nothing.

use std::sync::Arc;
use std::time::Duration;

use super::hub::{Subscription, Topic};
use super::tally::Counted;
use super::{Error, Result, Seated, Service, Viewer};
use crate::game::{Game, GameId};
use crate::rules::message;

const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct Follower {
    service: Arc<Service>,
    viewer: Viewer,
    id: GameId,
    game_changed: Subscription,
    account_changed: Subscription,
    must_confirm_token: bool,
    /// The last read failed, so a change may not have been seen.
    is_behind: bool,
    _counted: Counted,
}

impl Service {
    pub async fn follow(self: &Arc<Service>, viewer: Viewer, id: GameId) -> Result<Follower> {
        let owner = self.game(&viewer, &id).await?.player;
        let (caller, most) = match &viewer {
            Viewer::Player(caller) if caller.player.is_local() => (caller.player.as_str(), usize::MAX),
            Viewer::Player(caller) => (caller.player.as_str(), self.limits.streams_per_player),
            Viewer::Spectator(key) => (key.as_str(), self.limits.streams_per_share_key),
        };
        let counted = self.streams.count(caller);
        if self.streams.of(caller) > most {
            return Err(Error::TooMany(message!(
                "At most {most} streams and long polls can be open at once. Close one first.",
                "最多只能同时打开 {most} 个事件流或长轮询，请先关闭一个。"
            )));
        }
        if self.streams.total() > self.limits.streams {
            return Err(Error::Busy);
        }
        Ok(Follower {
            game_changed: self.hub.subscribe(Topic::Game(id.clone())),
            account_changed: self.hub.subscribe(Topic::Player(owner)),
            service: self.clone(),
            viewer,
            id,
            must_confirm_token: true,
            is_behind: false,
            _counted: counted,
        })
    }
}

impl Follower {
    /// The game as it is now. Fails once the viewer's token, key or game is gone.
    pub async fn read(&mut self) -> Result<Seated<Game>> {
        self.is_behind = true;
        if let (Viewer::Player(caller), true) = (&self.viewer, self.must_confirm_token) {
            self.service.confirm(caller).await?;
        }
        self.must_confirm_token = false;
        let seated = self.service.game(&self.viewer, &self.id).await?;
        self.is_behind = false;
        Ok(seated)
    }

    /// Waits until a new [`read`](Follower::read) may give something else. `false` means that the server is
    /// stopping. Nothing is lost if the wait is given up.
    pub async fn woken(&mut self) -> bool {
        tokio::select! {
            () = self.game_changed.woken() => {}
            () = self.account_changed.woken() => self.must_confirm_token = true,
            () = tokio::time::sleep(REST_AFTER_FAILURE), if self.is_behind => {}
            () = self.service.stopping.cancelled() => return false,
        }
        true
    }
}
